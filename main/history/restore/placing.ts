/** Where in a file an earlier version of a symbol goes. */
import type { SymbolFact } from '../../code';
import type { Splice } from './saved-text';

export interface Version {
  /** It begins with `docLines` of comment. */
  source: string;
  /** Undefined when its comment is not known. */
  docLines: number | undefined;
  startLine: number;
  astHash: string;
}

const CLOSING_LINE = /^\s*([})]|end\b)/;

export function inPlaceOf(symbol: SymbolFact, lines: readonly string[], version: Version): Splice {
  const { docLine, startLine, endLine } = symbol;
  const from = version.docLines === undefined ? startLine : docLine;
  const indent = indentOf(lines[startLine - 1]);
  return { from, count: endLine - from + 1, lines: indented(version.source, indent) };
}

/** For a deleted symbol: next to one that stood above it or below it. */
export function beside(
  neighbour: SymbolFact,
  { isAbove, blankLines }: { isAbove: boolean; blankLines: number },
  lines: readonly string[],
  { source, docLines = 0 }: Version,
): Splice {
  const own = indented(source, indentOf(lines[neighbour.startLine - 1]));
  const gap = Array<string>(blankLines).fill('');
  const from = isAbove ? neighbour.endLine + 1 : neighbour.docLine;
  const orphanEnd = endOfOrphan(own.slice(0, docLines), lines, from);
  if (orphanEnd !== undefined) return { from: orphanEnd + 1, count: 0, lines: own.slice(docLines) };
  return { from, count: 0, lines: isAbove ? [...gap, ...own] : [...own, ...gap] };
}

/** The last line of its comment, if that was left behind on its own just above or below `from`. */
function endOfOrphan(doc: string[], lines: readonly string[], from: number): number | undefined {
  const isBlank = (line = ''): boolean => line.trim() === '';
  const lastAbove = lines.findLastIndex((line, index) => index < from - 1 && !isBlank(line));
  const firstBelow = lines.findIndex((line, index) => index >= from - 1 && !isBlank(line));
  return [lastAbove + 1, firstBelow + doc.length].find(
    (end) =>
      doc.length > 0 &&
      isBlank(lines[end]) &&
      doc.every((line, index) => lines[end - doc.length + index] === line),
  );
}

/** For a deleted symbol whose neighbours are gone or unknown: near the line where it stood. */
export function amongMembers(
  siblings: readonly SymbolFact[],
  holder: SymbolFact | undefined,
  lines: readonly string[],
  version: Version,
): Splice {
  const { source, startLine, docLines = 0 } = version;
  const earlier = siblings.findLast((sibling) => sibling.endLine < startLine - docLines);
  const neighbour = earlier ?? siblings[0];
  if (neighbour)
    return beside(neighbour, { isAbove: neighbour === earlier, blankLines: 1 }, lines, version);
  const last = holder?.endLine ?? lines.findLastIndex((line) => line.trim() !== '') + 1;
  const isClosed = holder && CLOSING_LINE.test(lines[last - 1] ?? '');
  const gap = isClosed || last === 0 ? [] : [''];
  return { from: isClosed ? last : last + 1, count: 0, lines: [...gap, ...source.split('\n')] };
}

/** A symbol that has moved into or out of a class stands at another depth than it did. */
function indented(source: string, indent: string): string[] {
  const lines = source.split('\n');
  const own = indentOf(lines[0]);
  return lines.map((line) =>
    line !== '' && line.startsWith(own) ? indent + line.slice(own.length) : line,
  );
}

function indentOf(line = ''): string {
  return /^[ \t]*/.exec(line)?.[0] ?? '';
}
