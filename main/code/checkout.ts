import { z } from 'zod';
import type { Caller } from '../platform/registry/operation';
import type { Breaks, FileTexts, StepBreaks } from './breaks/broken-use';
import type { Threat } from './breaks/threats';
import type { SymbolFact } from './extraction/facts';
import type { RuleSources } from './files/rule-sources';
import type { SymbolHashes } from './parsing/hashing/hash-symbols';

/** One working folder of a repository, which has a graph of its own. */
export interface Checkout {
  /** Its row in the index database. */
  id: number;
  repoId: string;
  /** Absolute, with symlinks resolved. */
  root: string;
  isGit: boolean;
  /** False while the graph is partial, which an answer from it must say. */
  complete: boolean;
  /** Why the files may be newer than the graph, which an answer must say too. */
  outdated?: 'paused' | 'stale';
}

/** Names a checkout, whether or not its graph is built. */
export type CheckoutRef = Pick<Checkout, 'repoId' | 'root'>;

/** The argument that every code operation adds to `repo_id`. */
export const checkoutInput = {
  branch: z.string().min(1).optional().describe('Ask the worktree that has this branch.'),
};

export interface CheckoutChoice {
  repo_id?: string;
  branch?: string;
}

/** What queries need from the index. */
export interface Checkouts {
  /** Picks the checkout that a call means, once its pending saves are in the graph. */
  open(choice: CheckoutChoice, caller: Caller): Promise<Checkout>;
  /** The repository and worktree that a call means, without waiting for any graph. */
  refOf(repoId: string | undefined, caller: Caller): CheckoutRef;
  repositoryIds(): string[];
  /** The worktrees of a repository that are followed. */
  rootsOf(repoId: string): string[];
  /** For a question about all repositories: the caller's own or, if it gives no folder, any on disk. */
  anyReadable(caller: Caller): string | undefined;
  /** For a folder that is not watched: whether any file differs from the graph. It scans them all. */
  hasDrifted(checkout: Checkout): Promise<boolean>;
  /** Brings these files up to date with the disk, whether or not a watcher saw them change. */
  refresh(checkout: Checkout, paths: readonly string[]): Promise<void>;
  /** As `open` does for saves, and also for a commit or a switch of branch. */
  caughtUpWithHead(checkout: Checkout): Promise<void>;
  /** What decides which of its files are indexed. */
  ruleSources(checkout: Checkout): Promise<RuleSources>;
  /** The file's text as it is now. Refuses a file that is not indexed, and says why. */
  readSource(checkout: Checkout, path: string): Promise<string>;
  /** The symbols that `text` would have at `path`, without indexing it. */
  symbolsAndFieldsOf(path: string, text: string, signal: AbortSignal): Promise<HashedSymbol[]>;
  /** The same without the fields, whose changes are those of the symbols around them. */
  symbolsOf(path: string, text: string, signal: AbortSignal): Promise<HashedSymbol[]>;
  /** What a change to these files breaks, with all the others as they are now. */
  compare(
    checkout: Checkout,
    files: FileTexts[],
    signal: AbortSignal,
    only?: string[],
  ): Promise<Breaks>;
  /** What the change to each of these files could break, by name. */
  threats(checkout: Checkout, files: FileTexts[], signal: AbortSignal): Promise<Threat[]>;
  /** Compares each step of recent saves, the newest first. The saves since the last call are one. */
  compareSteps(checkout: Checkout): Promise<StepBreaks[]>;
  /** Forgets all but these paths of each step. */
  keepSteps(checkout: Checkout, kept: [step: number, paths: string[]][]): Promise<void>;
}

export interface HashedSymbol extends SymbolFact, SymbolHashes {
  /** Of its own lines, without those of the symbols in it. */
  textHash: number;
}
