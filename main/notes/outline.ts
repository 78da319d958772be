import { stripVTControlCharacters } from 'node:util';
import { blocksOf, headingsOf, withCodeAsSpans, withoutCodeBlocks } from '../platform/markdown';
import { clipped } from '../platform/wording';

const SUMMARY_LENGTH = 200;

/** One line: the start of the first paragraph, after any heading above it. */
export function summaryOf(body: string): string {
  const title = /^\s*#/.test(body) ? headingsOf(body)[0] : undefined;
  const first = firstParagraphOf(body);
  // A lead-in such as "To release:" says nothing without what follows it.
  const isLeadIn = first.endsWith(':') && body.includes(first);
  const paragraph = (isLeadIn ? withCodeAsSpans(body.slice(body.indexOf(first))) : first).slice(
    0,
    2 * SUMMARY_LENGTH,
  );
  const line = [title, paragraph].filter(Boolean).join(': ') || body.slice(0, 2 * SUMMARY_LENGTH);
  return clipped(
    stripVTControlCharacters(line)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim(),
    SUMMARY_LENGTH,
  );
}

export function firstParagraphOf(body: string): string {
  if (!/[\n#]/.test(body)) return body.trim();
  const blocks = blocksOf(withoutCodeBlocks(body));
  return blocks.find(({ heading }) => !heading)?.text.trim() ?? '';
}
