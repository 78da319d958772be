import { CairnError } from '../../platform/errors';
import type { Caller } from '../../platform/operations/operation';
import type { CheckoutChoice, Checkouts } from '../checkout';
import type {
  Activity,
  FileExplanation,
  IndexStarted,
  RepositoryReport,
  SlowFile,
  WatchedPath,
} from './reports';

export interface CodeIndex extends Checkouts {
  readonly paused: boolean;
  add(request: { path: string }, caller: Caller): Promise<IndexStarted>;
  remove(id: string, forget: boolean, caller: Caller): Promise<{ repo_id: string }>;
  reports(): Promise<RepositoryReport[]>;
  watch(path: string, caller: Caller): Promise<WatchedPath>;
  unwatch(path: string, caller: Caller): Promise<{ path: string; was_watched: boolean }>;
  watchedPaths(): WatchedPath[];
  explain(path: string, choice: CheckoutChoice, caller: Caller): Promise<FileExplanation>;
  recentActivity(id: string | undefined, caller: Caller): Activity[];
  slowFiles(): SlowFile[];
  setPaused(paused: boolean): Promise<{ paused: boolean }>;
}

export function emptyIndex(): CodeIndex {
  const refuse = (): never => {
    throw new CairnError('unavailable', 'This build has no indexer.', 'Update Cairn.');
  };
  return {
    paused: false,
    reports: () => Promise.resolve([]),
    watchedPaths: () => [],
    recentActivity: () => [],
    slowFiles: () => [],
    ...{ open: refuse, refresh: refuse, readSource: refuse, add: refuse, remove: refuse },
    ...{ watch: refuse, unwatch: refuse, explain: refuse, setPaused: refuse },
  };
}
