import { Tally } from '../../../platform/collections';
import { clipped } from '../../../platform/wording';
import type { SymbolFact } from '../../extraction/facts';
import { textFormatOf } from './formats';
import type { Entry } from './headings';

const MAX_NAME_LENGTH = 120;
/** A file with more entries is outlined less deeply. */
const MAX_ENTRIES = 1000;
const MAX_KEY_DEPTH = 4;

/** A text file as a module, and its headings or keys as the symbols in that. */
export function textSymbols(path: string, text: string): SymbolFact[] {
  const lines = text.split('\n');
  const name = path.slice(path.lastIndexOf('/') + 1);
  const end = Math.max(1, lines.length - Number(text.endsWith('\n')));
  const module = symbolOf({ name, kind: 'module', line: 1 }, '', -1, end);
  const symbols = [module];
  const seen = new Tally<string>();
  const open: { level: number; index: number; symbol: SymbolFact }[] = [];
  const closeBefore = (line: number, level: number): void => {
    for (let last = open.at(-1); last && last.level >= level; last = open.at(-1)) {
      const { symbol } = last;
      symbol.endLine = Math.max(symbol.startLine, line - 1);
      while (symbol.endLine > symbol.startLine && isBlank(lines[symbol.endLine - 1]))
        symbol.endLine--;
      open.pop();
    }
  };

  for (const entry of shallowEnough(textFormatOf(path).outline?.(text) ?? [])) {
    closeBefore(entry.line, entry.level);
    const parent = open.at(-1);
    const own = clipped(entry.name, MAX_NAME_LENGTH);
    // A heading keeps its id when the one above it is reworded.
    const qualified = entry.kind === 'key' && parent ? `${parent.symbol.key}.${own}` : own;
    seen.add(qualified);
    const symbol = symbolOf({ ...entry, name: own }, qualified, parent?.index ?? 0, end);
    if (seen.of(qualified) > 1) symbol.key += `#${seen.of(qualified)}`;
    open.push({ level: entry.level, index: symbols.push(symbol) - 1, symbol });
  }
  closeBefore(end + 1, -1);
  // Two names can still give one key, as "a#2" and the second "a" do.
  return new Set(symbols.map(({ key }) => key)).size === symbols.length ? symbols : [module];
}

function shallowEnough(all: Entry[]): Entry[] {
  const levels: number[] = [];
  const entries = all.filter(({ name }) => name !== '');
  const depths = entries.map(({ level }) => {
    while ((levels.at(-1) ?? -1) >= level) levels.pop();
    return levels.push(level);
  });
  let depth = entries[0]?.kind === 'key' ? MAX_KEY_DEPTH : 6;
  while (depth > 1 && depths.filter((each) => each <= depth).length > MAX_ENTRIES) depth--;
  return entries.filter((_, index) => (depths[index] ?? 0) <= depth).slice(0, MAX_ENTRIES);
}

function isBlank(line = ''): boolean {
  return line.trim() === '';
}

/** It has no signature, so that no value of a setting is stored. */
function symbolOf(
  { name, kind, line }: Pick<SymbolFact, 'name' | 'kind'> & { line: number },
  key: string,
  parent: number,
  endLine: number,
): SymbolFact {
  const place = { parent, startLine: line, docLine: line, endLine };
  const blank = { signature: '', doc: '', exported: false };
  return { key, name, qualifiedName: key || name, kind, ...place, ...blank };
}
