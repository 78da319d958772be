import { CairnError } from '../../platform/errors';
import type { Head } from '../../platform/git/refs';
import type * as threads from '../../platform/workers/protocol';
import type { Breaks, FileTexts, StepBreaks } from '../breaks/broken-use';
import type { Threat } from '../breaks/threats';
import type { HashedSymbol } from '../checkout';
import type { RuleSources } from '../files/rule-sources';
import type { FileActivity } from '../model';

/** What the main thread and the indexer's thread say to each other. */

/** A checkout, with all that decides how its files are read. */
export interface Target {
  id: number;
  root: string;
  sources: RuleSources;
  maxFileBytes: number;
  fileLanguages: string[];
  parseTimeoutMs: number;
}

/** Which files to index again although they look unchanged. */
export type Redo = 'none' | 'failed' | 'all';

export interface PlanRequest {
  target: Target;
  /** Files and folders to compare with the disk. */
  scopes: string[];
  redo: Redo;
}

export interface FileChange {
  path: string;
  /** Deleted or ignored, rather than new or changed. */
  isGone: boolean;
}

export interface Plan {
  changes: FileChange[];
  /** How many files an interrupted run left to be resolved. */
  unresolved: number;
}

export interface ApplyRequest {
  target: Target;
  changes: FileChange[];
  redo: Redo;
  /** Given when the plan covered the whole checkout, which is then complete at this HEAD. */
  head?: Head;
  time: string;
}

export interface OutlineRequest {
  path: string;
  text: string;
  language?: string;
  parseTimeoutMs: number;
}

export interface CompareRequest {
  target: Target;
  files: FileTexts[];
  /** The files whose uses are judged. By default, all that the change can reach. */
  only?: string[];
}

export interface Applied {
  /** In a large run, only the first files list their symbols. */
  files: FileActivity[];
  nodesChanged: number;
  /** Files that went through a parser, as no checkout had their facts. */
  parsed: number;
  /** What was read, as the disk may hold something newer by now. A very large run gives a part. */
  texts: IndexedText[];
  /** The graph has no lock files, but history follows them. Their texts are among the others. */
  removedLockFiles: string[];
}

export interface IndexedText {
  path: string;
  /** As in the ledger. */
  hash: string;
  text: string;
  bytes: Uint8Array;
  writtenAt: number;
  /** It is not new, but was skipped until now. */
  wasUnread?: boolean;
}

export const GRAPH_STAGES = ['scan', 'parse', 'resolve'] as const;

export type GraphStage = (typeof GRAPH_STAGES)[number];
export type Progress = threads.Progress<GraphStage>;
export type Control = threads.Control<GraphStage>;

export interface Calls {
  /** Returns the id of the checkout's row, which it adds if need be. */
  attach: { input: { repoId: string; root: string }; output: number };
  plan: { input: PlanRequest; output: Plan };
  apply: { input: ApplyRequest; output: Applied };
  clear: { input: { id: number }; output: void };
  drop: { input: { id: number }; output: void };
  /** Parses a text that is not, or no longer, on disk. It writes nothing. */
  outline: { input: OutlineRequest; output: HashedSymbol[] };
  /** Finds what a change to these files breaks. It writes nothing. */
  compare: { input: CompareRequest; output: Breaks };
  /** Says of each file's change what it could break elsewhere. It writes nothing. */
  threats: { input: CompareRequest; output: Threat[] };
  /** Compares the saves in the baselines, whose open step it ends. */
  compareSteps: { input: { target: Target; time: number }; output: StepBreaks[] };
  /** Forgets all but these paths of each step. */
  keepSteps: { input: { target: Target; kept: [step: number, paths: string[]][] }; output: void };
  /** Starts a parser ahead of its work. */
  warm: { input: object; output: void };
  /** Gives back memory and disk space after a spell of work. */
  tidy: { input: object; output: void };
  /** Leaves no trace in the database's files of text that is no longer indexed. */
  scrub: { input: object; output: void };
  close: { input: object; output: void };
}

export type Handlers = threads.Handlers<Calls, GraphStage>;

export function wasCancelled(): CairnError {
  return new CairnError('cancelled', 'Indexing was cancelled.', {
    agent: 'Call index_directory to go on.',
    window: 'Re-index it on Home to go on.',
  });
}
