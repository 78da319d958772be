import { sumOf } from '../../../platform/collections';
import { maskAcrossLines } from '../../../platform/secrets';
import { clipped } from '../../../platform/wording';
import { stemPrefixOf } from '../../../search';
import type { Query } from '../../graph/reading/query';
import type { CodeSymbol } from '../../model';
import { indexedText } from '../indexed-text';
import type { Report } from './report';

export interface Excerpt {
  source: string;
  /** Of the file. They are the symbol's own unless it was too long. */
  source_start_line: number;
  source_end_line: number;
}

const MAX_LINE_LENGTH = 300;
const MAX_TERMS = 40;
const LEAST_LINES = 3;

/**
 * A symbol's source or, where that is longer than `characters`, the lines most like the report.
 * Undefined if too little fits, or the file has changed since it was indexed.
 */
export function excerptOf(
  { services, checkout }: Query,
  symbol: CodeSymbol,
  { terms }: Report,
  characters: number,
): Excerpt | undefined {
  const text = indexedText(services, checkout, symbol.file_path);
  if (text === undefined) return undefined;
  const lines = maskAcrossLines(text)
    .split('\n')
    .slice(symbol.start_line - 1, symbol.end_line)
    .map((line) => clipped(line, MAX_LINE_LENGTH));
  const roots = terms
    .slice(0, MAX_TERMS)
    .map(({ text, weight }) => ({ parts: text.split(' ').map(stemPrefixOf), weight }));
  const worths = lines.map((line) => {
    const lower = line.toLowerCase();
    const held = roots.filter(({ parts }) => parts.every((part) => lower.includes(part)));
    return sumOf(held, ({ weight }) => weight) ** 2;
  });

  let best = { from: 0, to: 0, worth: -1 };
  let [to, size, worth] = [0, 0, 0];
  for (let from = 0; to < lines.length; from++) {
    if (to < from) [to, size, worth] = [from, 0, 0];
    for (; to < lines.length && size + lines[to]!.length < characters; to++) {
      size += lines[to]!.length + 1;
      worth += worths[to]!;
    }
    // The middle of a window counts twice, so that the best lines come with those around them.
    const quarter = (to - from) >> 2;
    const centred = worth + sumOf(worths.slice(from + quarter, to - quarter), (each) => each);
    if (centred > best.worth) best = { from, to, worth: centred };
    size -= (lines[from]?.length ?? 0) + 1;
    worth -= worths[from] ?? 0;
  }
  if (best.to - best.from < Math.min(LEAST_LINES, lines.length)) return undefined;
  return {
    source: lines.slice(best.from, best.to).join('\n'),
    source_start_line: symbol.start_line + best.from,
    source_end_line: symbol.start_line + best.to - 1,
  };
}
