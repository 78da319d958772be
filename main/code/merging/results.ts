/** What a merge forecast gives. Outside programs rely on these names. */
import type { BrokenUse } from '../breaks/broken-use';

export type Side = 'ours' | 'theirs';

/** A use that is sound on its own side, and not once the two are merged. Its line is the merged file's. */
export interface MergeBreak extends BrokenUse {
  /** The side that has the use. The other has the change that breaks it. */
  side: Side;
}

/** Something that both sides have changed. */
export interface MergeOverlap {
  file_path: string;
  /** The file's path, for lines outside any symbol. */
  symbol_id: string;
  /** Whether git will stop at it. */
  conflict: boolean;
}

export interface MergeForecast {
  /** Null for a detached worktree. */
  branch: string | null;
  /** The worktree whose files were compared, committed or not. Null for a branch that has none. */
  root: string | null;
  broken: MergeBreak[];
  overlaps: MergeOverlap[];
  /** Files that conflict or do not parse, from which nothing is concluded. */
  unchecked: string[];
  /** Why there is no forecast, if there is none. */
  skipped?: string;
}
