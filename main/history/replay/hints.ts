import type { EpisodeKind } from '../model';

export type NarrativeHint =
  | 'committed'
  | 'checkout'
  | 'no_change'
  | 'attempted_and_reverted'
  | 'pre_commit_finalization'
  | 'iterative_refinement'
  | 'working_tree_save';

/** One episode, as one symbol lived it. */
export interface Beat {
  kind: EpisodeKind;
  root: string | null;
  hash: string | null;
  previousHash: string | null;
  hasChanged: boolean;
  isPassing: boolean;
}

/** A run of this many changing saves is a refinement. */
const REFINING_SAVES = 3;

/** A hint for each beat. Saves in another worktree are another line of work. */
export function hintsFor(beats: readonly Beat[]): NarrativeHint[] {
  const hints = beats.map(({ kind, hasChanged }): NarrativeHint => {
    if (kind !== 'working_tree') return kind === 'commit' ? 'committed' : 'checkout';
    return hasChanged ? 'working_tree_save' : 'no_change';
  });
  const saves = beats.filter(({ kind }) => kind === 'working_tree');
  for (const root of new Set(saves.map((save) => save.root))) hintSaves(beats, root, hints);
  return hints;
}

/** Drops the saves that changed nothing, and the middle of each run with one hash. */
export function compressed<Item extends Beat>(beats: readonly Item[]): Item[] {
  const changing = beats.filter(({ hasChanged }) => hasChanged);
  return changing.filter(
    ({ hash }, index) => changing[index - 1]?.hash !== hash || changing[index + 1]?.hash !== hash,
  );
}

function hintSaves(beats: readonly Beat[], root: string | null, hints: NarrativeHint[]): void {
  const seen = new Set<string | null>();
  let run: { index: number; isReturn: boolean }[] = [];
  const endRun = (isCommitted: boolean): void => {
    run.forEach(({ index, isReturn }, place) => {
      if (isReturn) hints[index] = 'attempted_and_reverted';
      else if (isCommitted && place === run.length - 1) hints[index] = 'pre_commit_finalization';
      else if (place > 0 && run.length >= REFINING_SAVES) hints[index] = 'iterative_refinement';
    });
    run = [];
  };

  beats.forEach(({ kind, hash, previousHash, hasChanged, isPassing, root: where }, index) => {
    const isHere = where === root;
    if (!hasChanged || (!isHere && kind !== 'commit')) return;
    seen.add(previousHash);
    // A move keeps the hash, and goes back to nothing.
    const isReturn = hash !== null && hash !== previousHash && seen.has(hash);
    if (kind === 'working_tree' && !isPassing) run.push({ index, isReturn });
    else if (isHere && !isPassing) endRun(kind === 'commit');
    seen.add(hash);
  });
  endRun(false);
}
