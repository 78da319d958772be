/** What is asked of the differ, on the main thread or in its own. All of it is plain data. */
import type { IndexedText, RuleSources } from '../../code';
import type { Baseline } from '../store/baselines';
import type { DraftChange } from '../store/writer';
import type { PackedContent } from '../store/writes';

export interface Source {
  root: string;
  maxFileBytes: number;
  parseTimeoutMs: number;
  fileLanguages: string[];
}

/** A file's content: as the index read it, or a blob. */
export type Content = Omit<IndexedText, 'path'> | { blob: string };

export interface FilePair {
  path: string;
  before: Baseline | undefined;
  /** Undefined when it is deleted. */
  after: Content | undefined;
}

export interface Comparison {
  changes: DraftChange[];
  /** For the files that still exist. */
  baselines: Baseline[];
}

export interface WholeFile {
  /** The hash that it had, as a write holds it. */
  before: string | null;
  contents: PackedContent[];
}

export interface CommitChanges {
  changes: DraftChange[];
  /** A partial clone lacks some of its blobs. */
  isPartial: boolean;
}

export interface Calls {
  /** The first baselines of these files. One with no text is read from the disk. */
  baselines: {
    input: Source & { commit: string | null; files: { path: string; content?: Content }[] };
    /** `contents` are those whose bytes neither git nor the baseline would give back. */
    output: { baseline: Baseline; contents: PackedContent[] }[];
  };
  /** `stored` are the hashes whose bytes history has already. */
  wholeFiles: {
    input: Source & { files: FilePair[]; commit: string | null; stored: string[] };
    output: WholeFile[];
  };
  compare: { input: Source & { files: FilePair[]; isSave: boolean }; output: Comparison };
  /** The changes of each commit. */
  commits: {
    input: Source & { ids: string[]; rules: RuleSources; isPartialClone: boolean };
    output: CommitChanges[];
  };
  /** The same baseline without the source of these symbols, or of all. */
  redact: { input: Source & { baseline: Baseline; symbolIds?: string[] }; output: Baseline };
  /** Ends its processes, and gives back its memory. */
  rest: { input: object; output: void };
}
