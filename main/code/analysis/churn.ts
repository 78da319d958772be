import { Tally } from '../../platform/collections';
import { recordsOf, runGit } from '../../platform/git/run-git';
import type { Checkout } from '../checkout';

/** How far back churn is counted. */
export const CHURN_COMMITS = 2000;

/** How many recent commits changed each file, by its path in the checkout. Merges do not count. */
export async function churnOf(
  { root, isGit }: Checkout,
  signal: AbortSignal,
): Promise<Tally<string>> {
  const churn = new Tally<string>();
  if (!isGit) return churn;
  const recent = [`--max-count=${CHURN_COMMITS}`, '--no-merges', '--ignore-missing', 'HEAD', '--'];
  const paths = ['--format=', '--name-only', '--no-renames', '--relative', '-z'];
  const log = await runGit(root, ['log', ...paths, ...recent], signal);
  for (const path of recordsOf(log)) churn.add(path);
  return churn;
}
