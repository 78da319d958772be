import type { CheckoutRef } from '../../code';
import { recordsOf, tryGit } from '../../platform/git/run-git';
import { statInPlace } from '../../platform/paths';
import type { History } from '../history';
import type { Span } from '../model';
import { deletedAt } from '../recording/seen-files';
import { Baselines } from '../store/baselines';

/** Uncommitted files that history does not follow, such as pictures, last written in one of these spans. */
export async function unfollowedFiles(
  { records }: History,
  { repoId, root }: CheckoutRef,
  spans: readonly Span[],
): Promise<string[]> {
  if (spans.length === 0) return [];
  const listings = await Promise.all([
    tryGit(root, ['ls-files', '-z', '--modified', '--others', '--exclude-standard']),
    tryGit(root, ['diff-index', '-z', '--cached', '--name-only', '--relative', 'HEAD']),
  ]);
  const baselines = new Baselines(records.database, repoId, root);
  return [...new Set(listings.flatMap((listing) => recordsOf(listing)))].filter((path) => {
    if (baselines.get(path) ?? records.writes.ofFile(root, path).length > 0) return false;
    const stats = statInPlace(root, path);
    const at = stats?.ctimeMs ?? deletedAt(root, path);
    return !stats?.isDirectory() && spans.some(({ since, until }) => since <= at && at <= until);
  });
}
