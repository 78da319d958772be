import type { SkipReason } from '../files/source-file';
import type { FileActivity } from '../model';
import type { Details } from '../store/summaries';

/** What the operations on repositories answer, and the events that they announce. */

declare module '../../platform/events' {
  interface EventMap {
    /** A save, or a few that came together, is in the graph. */
    labels_updated: {
      repo_id: string;
      /** The checkout's folder. */
      root: string;
      /** Symbols added, changed or removed. */
      nodes_changed: number;
      persist_ms: number;
      /** The first hundred. */
      files: string[];
    };
    /** What list_indexed_repositories or list_watched_paths says of this repository has changed. */
    repository_changed: {
      repo_id: string;
      change: 'added' | 'updated' | 'removed';
      /** With `removed`: every feature is to erase what it keeps about the repository. */
      forget?: boolean;
    };
    /** Its main checkout has another folder. Features rewrite what they keep by the old one. */
    repository_moved: { repo_id: string; from: string; to: string };
  }
}

/**
 * - `fresh`: complete, and followed as it changes
 * - `indexing`: a run is queued or under way
 * - `partial`: a run was cut short
 * - `stale`: HEAD has moved since it was indexed
 * - `unwatched`: complete when last indexed, but changes are not followed
 * - `missing`: its folder is gone
 * - `error`: the last update failed
 */
export type Freshness =
  'fresh' | 'indexing' | 'partial' | 'stale' | 'unwatched' | 'missing' | 'error';

/** `polling` is the fallback where the system gives no events. */
export type WatchState = 'watching' | 'polling' | 'paused' | 'off';

export interface CheckoutReport {
  root: string;
  /** Null outside git and on a detached HEAD. */
  branch: string | null;
  indexed_commit: string | null;
  indexed_at: string | null;
  freshness: Freshness;
  watch: WatchState;
  /** What the user should know or do about its state. */
  notice?: string;
  /** The job that is indexing it. */
  job_id?: string;
  files: number;
  symbols: number;
}

export interface RepositoryReport extends CheckoutReport, Details {
  repo_id: string;
  is_git: boolean;
  /** The share of its symbols' words that have a vector, from 0 to 1. */
  embedding_coverage: number;
  embed: boolean;
  history: boolean;
  skipped_total: number;
  problems_total: number;
  /** Linked worktrees that have been indexed. The other fields describe the main checkout. */
  worktrees: CheckoutReport[];
}

export interface IndexStarted {
  repo_id: string;
  job_id: string;
  root: string;
  /** Other clones or forks, whose notes the Inbox offers to copy. */
  notes_offered_from?: string[];
  /** These three come with `wait`. */
  files?: number;
  symbols?: number;
  skipped_total?: number;
}

export interface WatchedPath {
  path: string;
  repo_id: string;
  watch: WatchState;
  /** How long the last save took to reach the graph. Null before the first. */
  persist_ms: number | null;
  notice?: string;
}

export type ExclusionReason =
  SkipReason | 'ignored' | 'unsupported' | 'missing' | 'folder' | 'pending';

export interface FileExplanation {
  repo_id: string;
  file_path: string;
  indexed: boolean;
  /** Why it is not indexed. */
  reason?: ExclusionReason;
  /** The ignore rule that left it out. */
  rule?: { source: string; line?: number; pattern: string };
  message: string;
  language?: string;
  symbols?: number;
  problems?: { line: number; message: string }[];
}

export interface Activity {
  id: number;
  kind: 'save' | 'index';
  repo_id: string;
  root: string;
  timestamp: string;
  duration_ms: number;
  nodes_changed: number;
  /** The first twenty, each with its first twenty symbols. */
  files: FileActivity[];
  files_total: number;
  /** Those that went through a parser, as no checkout had their facts yet. */
  files_parsed: number;
}

export interface SlowFile {
  repo_id: string;
  file_path: string;
  persist_ms: number;
  advice: string;
}
