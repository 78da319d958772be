/** A clone that was made with `--filter` fetches blobs as it needs them. Cairn never has it fetch. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gitLocationAt } from '../../platform/git/location';
import type { Records } from '../store/records';

export function isPartialClone(root: string): boolean {
  const location = gitLocationAt(root);
  const folder = location && join(location.commonDir, 'objects', 'pack');
  const names = folder && existsSync(folder) ? readdirSync(folder) : [];
  return names.some((name) => name.endsWith('.promisor'));
}

/** When objects last arrived, by a fetch or because git needed them. */
export function fetchedAt(root: string): number {
  const location = gitLocationAt(root);
  if (!location) return 0;
  const paths = [join(location.gitDir, 'FETCH_HEAD'), join(location.commonDir, 'objects', 'pack')];
  return Math.max(...paths.map((path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0));
}

export function partialCommitsOf(
  records: Records,
  { repoId, root }: { repoId: string; root: string },
): { id: number; commit_id: string }[] {
  return records.partialCommits(repoId, isPartialClone(root));
}
