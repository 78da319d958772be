import {
  checkoutAt,
  currentGraph,
  Ledger,
  readSourceFile,
  type Checkout,
  type Graph,
  type QueryServices,
} from '../../code';
import { Baselines } from '../../history';
import type { Database } from '../../platform/database/connection';
import { nothingIfRefused } from '../../platform/errors';
import { gitLocationAt } from '../../platform/git/location';
import type { Conflicts } from '../conflicts';
import type { Target } from './targets';
import type { Workplace } from './workplaces';

export type FreshnessServices = QueryServices & { conflicts: Conflicts; userDb: Database };

/** From this many live intents on, someone is nearly always saving. */
const CROWD = 8;
const MAX_FILES = 10;

/**
 * The checkout, if a call in a crowded fleet need not wait for the saves that are being indexed:
 * its own files are in the graph and in history just as they are on disk. The class depends on
 * nothing else. Only a caller that another agent wrote this instant can be missing.
 */
export function checkoutIfCurrent(
  services: FreshnessServices,
  { repoId, folder, root }: Workplace,
  resolve: (graph: Graph) => Target[],
): Checkout | undefined {
  const { indexDb, userDb, settings, conflicts } = services;
  if (conflicts.work.intents.filter((each) => each.repoId === repoId).length < CROWD) return;
  // An agent of no known worktree may have saved in any.
  if (root === null && conflicts.saves.rootsOf(repoId).length > 1) return;
  const row = checkoutAt(indexDb, folder);
  if (!row?.complete) return;

  const isGit = gitLocationAt(folder) !== undefined;
  const checkout = { id: row.id, repoId, root: folder, isGit, complete: true };
  const isCurrent = (path: string): boolean => {
    const hash = readSourceFile(folder, path, settings.current.max_file_bytes)?.hash;
    const copies = [new Ledger(indexDb, row.id), new Baselines(userDb, repoId, folder)];
    return hash !== undefined && copies.every((copy) => copy.get(path)?.hash === hash);
  };
  try {
    const targets = resolve(currentGraph(indexDb, checkout));
    const paths = new Set(targets.map((each) => (each.kind === 'symbol' ? each.path : each.name)));
    return paths.size <= MAX_FILES && [...paths].every(isCurrent) ? checkout : undefined;
  } catch (error) {
    // A name may be ambiguous only until a pending save is in.
    return nothingIfRefused(error);
  }
}
