import type { CheckoutRef } from '../../code';
import { recordsOf, tryGit } from '../../platform/git/run-git';
import { statInPlace } from '../../platform/paths';
import type { History } from '../history';
import type { Span } from '../model';
import { Baselines } from '../store/baselines';

/** Uncommitted files that history does not follow, such as pictures, last written in one of these spans. */
export async function unfollowedFiles(
  { records }: History,
  { repoId, root }: CheckoutRef,
  spans: readonly Span[],
): Promise<string[]> {
  if (spans.length === 0) return [];
  const listed = await tryGit(root, [
    'ls-files',
    '-z',
    '--modified',
    '--others',
    '--exclude-standard',
  ]);
  const baselines = new Baselines(records.database, repoId, root);
  return recordsOf(listed).filter((path) => {
    const stats = baselines.get(path) ? undefined : statInPlace(root, path);
    const at = stats && !stats.isDirectory() ? stats.ctimeMs : NaN;
    return spans.some(({ since, until }) => since <= at && at <= until);
  });
}
