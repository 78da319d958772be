import { diffArrays } from 'diff';
import { symbolId } from '../../code';
import { topLevelLinesOf, type ParsedSymbol } from '../diffing/outline';
import type { Surroundings } from '../store/records';

export interface Draft {
  path: string;
  text: string;
  symbols: ParsedSymbol[];
}

export interface EarlierSymbol {
  id: string;
  startLine: number;
  source: string;
  /** The comment above it, where that was kept. */
  doc?: string[];
  /** If it has been removed since. */
  surroundings?: Surroundings;
}

/** What takes the place of each line of the draft. */
type Slots = (readonly string[])[];

/**
 * A file with some symbols as they were. `changed` has their ids in the draft, and `earlier` those
 * that the file held then. Saves are kept by symbol, so blank lines, and the comments of symbols
 * whose code has not changed, are the draft's.
 */
export function rebuilt(
  draft: Draft,
  changed: ReadonlySet<string>,
  earlier: EarlierSymbol[],
): string {
  const { path, text, symbols } = draft;
  const lines = text.split('\n');
  const slots: Slots = lines.map((line) => [line]);
  const unplaced = new Map(earlier.map((symbol) => [symbol.id, symbol]));

  for (const { key, parent, docLine, startLine, endLine } of symbols) {
    const id = symbolId(path, key);
    if (parent !== 0 || !changed.has(id)) continue;
    const then = unplaced.get(id);
    unplaced.delete(id);
    let end = endLine;
    // A symbol that was not there yet takes its comment and its gap along.
    while (!then && end < lines.length - 1 && lines[end]?.trim() === '') end++;
    slots.fill([], (then && !then.doc ? startLine : docLine) - 1, end);
    if (then) slots[startLine - 1] = linesOf(then);
  }

  const topLevel = unplaced.get(path)?.source;
  if (changed.has(path)) putTopLevel(slots, topLevelLinesOf(lines, symbols), topLevel);
  unplaced.delete(path);

  const inOrder = [...unplaced.values()].sort(
    (a, b) => a.startLine - b.startLine || b.source.length - a.source.length,
  );
  for (const symbol of inOrder) {
    // A member has come back with its class.
    const isHeld = earlier.some(
      ({ id, source }) => symbol.id.startsWith(`${id}.`) && source.includes(symbol.source),
    );
    if (!isHeld && !putBeside(slots, draft, symbol)) putBack(slots, draft, symbol);
  }
  return slots.flat().join('\n').replace(/\n+$/, '\n');
}

/** `places` are the indexes of the lines that belong to no symbol. */
function putTopLevel(slots: Slots, places: number[], source = ''): void {
  const now = places.map((place) => slots[place]?.[0] ?? '');
  const then = source === '' ? [] : source.split('\n');
  let passed = 0;
  for (const { added, removed, value } of diffArrays(now, then)) {
    if (added) {
      const above = places[passed - 1];
      if (above === undefined) slots[0] = [...value, ...(slots[0] ?? [])];
      else slots[above] = [...(slots[above] ?? []), ...value];
      continue;
    }
    const own = places.slice(passed, passed + value.length);
    passed += value.length;
    if (removed) for (const place of own) slots[place] = [];
  }
}

/** Next to a symbol that stood beside it, if the file has one. */
function putBeside(slots: Slots, { path, symbols }: Draft, symbol: EarlierSymbol): boolean {
  const { neighbours = [], blankLines = 0 } = symbol.surroundings ?? {};
  const [own, gap] = [linesOf(symbol), Array<string>(blankLines).fill('')];
  for (const { id, isAbove } of neighbours) {
    const other = symbols.find(({ key, parent }) => parent === 0 && symbolId(path, key) === id);
    if (!other || slots[other.startLine - 1]?.length === 0) continue;
    // The first line has no slot above it to add to, so several would come out in reverse.
    if (!isAbove && other.docLine === 1) continue;
    if (isAbove) insertAt(slots, other.endLine, [...gap, ...own]);
    else insertAt(slots, other.docLine - 1, [...own, ...gap]);
    return true;
  }
  return false;
}

/** Between two symbols, as near as can be to the line on which it began. */
function putBack(slots: Slots, { text, symbols }: Draft, symbol: EarlierSymbol): void {
  const isInside = (index: number): boolean =>
    symbols.some((each) => each.parent === 0 && each.docLine <= index && index < each.endLine);
  let nearest = { index: 0, missing: symbol.startLine - 1 - (symbol.doc?.length ?? 0) };
  let { missing } = nearest;
  for (const [index, slot] of [...slots, []].entries()) {
    if (!isInside(index) && Math.abs(missing) < Math.abs(nearest.missing))
      nearest = { index, missing };
    missing -= slot.length;
  }
  const usualGap = text.includes('\n\n\n') ? ['', ''] : [''];
  const gap = usualGap.slice(0, Math.max(0, nearest.missing));
  insertAt(slots, nearest.index, [...gap, ...linesOf(symbol), ...usualGap]);
}

function insertAt(slots: Slots, index: number, lines: string[]): void {
  if (index === 0) slots[0] = [...lines, ...(slots[0] ?? [])];
  else slots[index - 1] = [...(slots[index - 1] ?? []), ...lines];
}

function linesOf({ doc = [], source }: EarlierSymbol): string[] {
  return [...doc, ...source.split('\n')];
}
