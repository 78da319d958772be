import { maskSecrets } from '../platform/secrets';
import { stemPrefixOf } from './analyser/stems';
import type { SearchQuery } from './query';

const MAX_LINE_LENGTH = 240;

/** The index of the first line that holds the literal, or -1. */
export function lineWithLiteral(lines: readonly string[], { literal }: SearchQuery): number {
  const [first = '', ...rest] = literal.split(/\r?\n/).map((line) => line.trim());
  return lines.findIndex(
    (line, index) =>
      line.includes(first) && rest.every((next, step) => lines[index + step + 1]?.includes(next)),
  );
}

/** The index of the first line that holds the most terms, or -1 if none holds any. */
export function lineWithMostTerms(lines: readonly string[], { terms }: SearchQuery): number {
  const roots = terms.map((term) => stemPrefixOf(term).replace(' ', ''));
  let best = { index: -1, count: 0 };
  for (const [index, line] of lines.entries()) {
    const lower = line.toLowerCase();
    const count = roots.filter((root) => lower.includes(root)).length;
    if (count > best.count) best = { index, count };
    if (count === roots.length) break;
  }
  return best.index;
}

/** The line itself or, of a very long one, the part around the match. */
export function excerptOf(written: string, { literal, words }: SearchQuery): string {
  if (written.length <= MAX_LINE_LENGTH) return written;
  // Part of a credential would not be known for one later.
  const line = maskSecrets(written);
  const exact = line.indexOf(literal);
  const match = exact >= 0 ? exact : line.toLowerCase().indexOf(words[0] ?? '');
  const start = Math.max(0, match - MAX_LINE_LENGTH / 4);
  return line.slice(start, start + MAX_LINE_LENGTH);
}
