/** Where in a file an earlier version of a symbol goes. */
import type { SymbolFact } from '../../code';
import type { Splice } from './saved-text';

const CLOSING_LINE = /^\s*([})]|end\b)/;

export function inPlaceOf(symbol: SymbolFact, lines: readonly string[], source: string): Splice {
  const { startLine, endLine } = symbol;
  const indent = indentOf(lines[startLine - 1]);
  return { from: startLine, count: endLine - startLine + 1, lines: indented(source, indent) };
}

/** For a deleted symbol: among its siblings, as near as can be to the line where it stood. */
export function amongMembers(
  siblings: readonly SymbolFact[],
  holder: SymbolFact | undefined,
  lines: readonly string[],
  { source, startLine }: { source: string; startLine: number },
): Splice {
  const earlier = siblings.findLast((sibling) => sibling.endLine < startLine);
  const neighbour = earlier ?? siblings[0];
  if (neighbour) {
    const own = indented(source, indentOf(lines[neighbour.startLine - 1]));
    return earlier
      ? { from: earlier.endLine + 1, count: 0, lines: ['', ...own] }
      : { from: neighbour.docLine, count: 0, lines: [...own, ''] };
  }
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
