import { stripVTControlCharacters } from 'node:util';
import { clipped } from '../../../../platform/wording';

const SUMMARY_LENGTH = 200;
const HEADING = /^ {0,3}#{1,6}[ \t]+(.*)$/gm;
const FENCED_CODE = /^ {0,3}(`{3,}|~{3,})[^]*?^ {0,3}\1/gm;

/** One line: the start of the first paragraph, after any heading above it. */
export function summaryOf(body: string): string {
  const title = /^\s*#/.test(body) ? headingsOf(body)[0] : undefined;
  const paragraph = firstParagraphOf(body).slice(0, 2 * SUMMARY_LENGTH);
  const line = [title, paragraph].filter(Boolean).join(': ') || body.slice(0, 2 * SUMMARY_LENGTH);
  return clipped(
    stripVTControlCharacters(line)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim(),
    SUMMARY_LENGTH,
  );
}

export function firstParagraphOf(body: string): string {
  const prose = withoutFencedCode(body).replace(HEADING, '').trim();
  return prose.split(/\n[ \t]*\n/, 1)[0]!;
}

export function headingsOf(body: string): string[] {
  return Array.from(withoutFencedCode(body).matchAll(HEADING), ([, text]) => text!.trim());
}

export function withoutFencedCode(body: string): string {
  return body.replace(FENCED_CODE, '');
}
