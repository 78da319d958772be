/** The words of history, as other features and outside programs use them. */
import type { SymbolKind } from '../code';

export type EpisodeKind = 'commit' | 'working_tree' | 'checkout';

/** Marks a checkout that put files back and left HEAD alone, as `git restore` does. */
export const RESTORE_MESSAGE = 'restore';

/** Marks what was written while git ran a hook, which may have been the hook's own doing. */
export const PASSING_MESSAGE = 'while git was running';

/** Such an episode is nobody's attempt, unless an agent has reported it as its edit. */
export function isPassing(episode: { message: string | null; agent_id: string | null }): boolean {
  return episode.message === PASSING_MESSAGE && episode.agent_id === null;
}

export type ChangeKind = 'added' | 'changed' | 'removed' | 'renamed' | 'moved';

export interface EpisodeHeader {
  episode_id: number;
  repo_id: string;
  /** The checkout in which it happened. Null for a commit that was made elsewhere, or earlier. */
  root: string | null;
  kind: EpisodeKind;
  timestamp: string;
  branch: string | null;
  /** A commit's own id, or where a checkout led. */
  commit?: string;
  author?: string;
  agent_id?: string;
  /** The session that made a save, and its turn. */
  session_id?: string;
  turn?: number;
  /** The start of what it was asked in that turn. */
  prompt?: string;
  /** A commit's message, or what git said that it was doing. */
  message?: string;
  /** An amend, a rebase or a reset has taken this commit off every branch. */
  rewritten?: true;
  reason?: string;
}

export interface Episode extends EpisodeHeader {
  changes: Change[];
  /** The classes and the like in which only an inner symbol changed. */
  enclosing: Change[];
}

/** A module stands for its file's top-level code alone, without the symbols in it. */
export interface Change {
  change: ChangeKind;
  symbol_id: string;
  /** Its id before a rename or a move. */
  previous_id?: string;
  /** The same for all changes of one symbol. It may differ once older commits have been read. */
  lineage: string;
  file_path: string;
  name: string;
  qualified_name: string;
  kind: SymbolKind;
  start_line: number;
  end_line: number;
  signature: string;
  signature_changed: boolean;
  /** Null once it is removed. */
  ast_hash: string | null;
  previous_ast_hash: string | null;
  /** For `History.sourceOf`. Null where there was no source, or it has been forgotten. */
  version: number | null;
  previous_version: number | null;
  reason?: string;
}

/** A version that was written and then backed out. */
export interface DeadEnd {
  symbol_id: string;
  /** The episode that wrote it. */
  episode_id: number;
  timestamp: string;
  ast_hash: string;
  author?: string;
  agent_id?: string;
  /** From the version that was gone back to. */
  diff: string;
  reason?: string;
  backed_out_by: number;
  times_tried: number;
}

/** A dead end that has a reason. */
export interface ExplainedDeadEnd {
  /** Unique in the home, and the same after a restart. */
  id: string;
  /** The episode that wrote it. */
  episode_id: number;
  /** Where the symbol was last seen. */
  symbol_id: string;
  file_path: string;
  reason: string;
  /** When it was written, in ISO 8601. */
  at: string;
}

/** Milliseconds since the epoch. Both ends are included. */
export interface Span {
  since: number;
  until: number;
  /** Where a revision stands in the order of episodes, as many commits can share a second. */
  firstPosition?: number;
  lastPosition?: number;
}

/** What an answer from history lacks. It is empty when nothing is missing. */
export interface Coverage {
  /** Older commits exist, and have not been read. */
  truncated?: true;
  shallow?: boolean;
  /** Commits that have been read lack changes, as the clone lacks their files. */
  partial?: true;
  notice?: string;
  /** What the window shows in place of `notice`. */
  window_notice?: string;
}

declare module '../platform/events' {
  interface EventMap {
    /** A save, a checkout or a new commit is in history. Past commits come as job progress. */
    episode_recorded: {
      repo_id: string;
      root: string | null;
      episode_id: number;
      kind: EpisodeKind;
      /** The first hundred. */
      symbol_ids: string[];
    };
    /** A save has arrived at a version that was backed out before. */
    dead_end_reached: {
      repo_id: string;
      root: string | null;
      symbol_id: string;
      episode_id: number;
      /** The episode that wrote it first. */
      dead_end_episode_id: number;
      ast_hash: string;
      reason?: string;
    };
    /** A session has been named as the author of saves. */
    saves_claimed: { repo_id: string; session_id: string };
    /** Episodes were annotated, attributed or erased, or past commits were read. */
    history_changed: { repo_id: string };
  }
}
