import type { Hunk } from '../../platform/merge';
import type { SymbolFact } from '../extraction/facts';
import type { Query } from '../graph/reading/query';
import { languageOf } from '../languages';
import { symbolId } from '../model';
import type { Meeting, MergedFile } from './merged-files';
import type { MergeOverlap } from './results';

const outlines = new WeakMap<Meeting, SymbolFact[]>();

/** The places at which git will stop, and the functions that both sides have changed. */
export async function overlapsIn(query: Query, file: MergedFile): Promise<MergeOverlap[]> {
  const { path, meeting } = file;
  if (!meeting) return [];
  const { base, hunks, conflicts } = meeting;
  if (languageOf(path) && !outlines.has(meeting)) {
    outlines.set(meeting, await query.services.checkouts.symbolsOf(path, base, query.signal));
  }
  const symbols = outlines.get(meeting) ?? [];
  const touches = ({ startLine, endLine }: SymbolFact, { start, end }: Hunk): boolean =>
    start < endLine && startLine <= end;
  const stopped = new Set(conflicts.map((line) => holderAt(symbols, line + 1)));
  const shared = symbols
    .filter(({ kind }) => kind === 'function' || kind === 'method')
    .filter((symbol) =>
      Object.values(hunks).every((own) => own.some((each) => touches(symbol, each))),
    );
  return Array.from(new Set([...stopped, ...shared.map(({ key }) => key)]), (key) => ({
    file_path: path,
    symbol_id: symbolId(path, key),
    conflict: stopped.has(key),
  }));
}

/** The key of the innermost symbol. */
export function holderAt(symbols: readonly SymbolFact[], line: number): string {
  return symbols.findLast((each) => each.startLine <= line && line <= each.endLine)?.key ?? '';
}
