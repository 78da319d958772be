import { pathIn } from '../../code';
import type { Change, ChangeKind, Episode } from '../../history';
import { bareKey, covers, symbolTarget, type SymbolTarget, type Target } from './targets';

interface EditSite {
  symbol: SymbolTarget;
  /** Where it was before a rename or a move. */
  previous?: SymbolTarget;
  /** It is defined inside a function, so nothing outside that can call it. */
  isLocal: boolean;
}

/** What one save did to one symbol. */
export interface Save extends EditSite {
  /** Tells it from all others. */
  key: string;
  episodeId: number;
  root: string;
  time: number;
  change: Change;
}

/** What a run of saves did to one symbol, all told. Its sources stay in history. */
export interface Edit extends EditSite {
  change: ChangeKind;
  signatureChanged: boolean;
  astHash: string | null;
  versions: [before: number | null, after: number | null];
  startLine: number;
  /** The keys of its saves. */
  saves: string[];
}

type SourceOf = (version: number | null) => string | undefined;

/** Their signature holds their value, and a new value breaks no caller. */
const VALUE_KINDS = ['constant', 'variable'];

export function isEditOf(targets: readonly Target[], { symbol, previous }: EditSite): boolean {
  return covers(targets, symbol) || (previous !== undefined && covers(targets, previous));
}

export function savesIn({ episode_id, root, timestamp, changes, enclosing }: Episode): Save[] {
  const functions = new Set(
    [...changes, ...enclosing]
      .filter(({ kind }) => kind === 'function' || kind === 'method')
      .map(({ symbol_id }) => symbol_id),
  );
  return changes.map((change) => {
    const { symbol_id, previous_id, file_path } = change;
    return {
      key: `${episode_id} ${symbol_id}`,
      episodeId: episode_id,
      root: root ?? '',
      time: Date.parse(timestamp),
      symbol: targetOfId(symbol_id, file_path),
      previous: previous_id === undefined ? undefined : targetOfId(previous_id, file_path),
      isLocal: functions.has(symbol_id.slice(0, symbol_id.lastIndexOf('.'))),
      change,
    };
  });
}

/** The saves of each symbol in each worktree, in order, through its renames and moves. */
export function runsOf(saves: readonly Save[]): Save[][] {
  const runs: Save[][] = [];
  const byPlace = new Map<string, Save[]>();
  for (const save of saves) {
    const from = `${save.root}\n${(save.previous ?? save.symbol).name}`;
    const run = byPlace.get(from) ?? [];
    if (run.length === 0) runs.push(run);
    run.push(save);
    byPlace.delete(from);
    byPlace.set(`${save.root}\n${save.symbol.name}`, run);
  }
  return runs;
}

/** Undefined for a run that ends where it began: it was tried and taken back. */
export function editOf(run: readonly Save[], sourceOf: SourceOf): Edit | undefined {
  const [first, last] = [run[0], run.at(-1)];
  if (!first || !last) return undefined;
  const origin = first.previous ?? first.symbol;
  const change = netChange(first.change, last.change, origin, last.symbol);
  if (!change) return undefined;
  const isKept = change !== 'added' && change !== 'removed';
  return {
    symbol: change === 'removed' ? origin : last.symbol,
    previous: isKept && origin.name !== last.symbol.name ? origin : undefined,
    isLocal: last.isLocal,
    change,
    signatureChanged: isKept && hasNewSignature(run, origin, sourceOf),
    astHash: last.change.ast_hash,
    versions: [first.change.previous_version, last.change.version],
    startLine: last.change.start_line,
    saves: run.map(({ key }) => key),
  };
}

function netChange(
  first: Change,
  last: Change,
  origin: SymbolTarget,
  end: SymbolTarget,
): ChangeKind | undefined {
  if (first.change === 'added') return last.change === 'removed' ? undefined : 'added';
  if (last.change === 'removed') return 'removed';
  if (origin.path !== end.path) return 'moved';
  if (bareKey(origin) !== bareKey(end)) return 'renamed';
  return first.previous_ast_hash === last.ast_hash ? undefined : 'changed';
}

/** History flags each step. But a new name alone is a rename, and two steps may cancel out. */
function hasNewSignature(run: readonly Save[], origin: SymbolTarget, sourceOf: SourceOf): boolean {
  const steps = run.filter(({ change }) => change.signature_changed).length;
  const after = run.at(-1)?.change;
  if (steps === 0 || !after || VALUE_KINDS.includes(after.kind)) return false;
  const oldName = bareKey(origin).split('.').at(-1);
  if (steps === 1 && oldName === after.name) return true;

  const spelled = (text = ''): string => {
    const words = text.match(/[\p{L}\p{N}_$]+|\S/gu) ?? [];
    return words.map((word) => (word === oldName ? after.name : word)).join(' ');
  };
  const framed = (version: number | null): string => `^ ${spelled(sourceOf(version))} $`;
  // With a character from either side, so that `f(a)` does not pass for `async f(a) -> int`.
  const [now, signature] = [framed(after.version), spelled(after.signature)];
  const start = now.indexOf(signature);
  const whole = now.slice(start - 2, start + signature.length + 2);
  return start < 0 || !framed(run[0]?.change.previous_version ?? null).includes(whole);
}

function targetOfId(id: string, likelyPath: string): SymbolTarget {
  const path = `${id}:`.startsWith(`${likelyPath}:`) ? likelyPath : (pathIn(id) ?? id);
  return symbolTarget(path, id.slice(path.length + 1));
}
