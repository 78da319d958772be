import { readSourceFile } from '../../code';
import { CairnError } from '../../platform/errors';
import { gitLocationAt, linkedRootsOf } from '../../platform/git/location';
import { statInPlace } from '../../platform/paths';
import { isGlob } from './path-overlap';
import type { ClaimServices } from './declaring';
import type { Declaration } from './work';

const MAX_FILES = 20;

/**
 * An agent whose calls point to no worktree may have saved in one that Cairn does not follow yet.
 * This opens those in which a declared file was lately written, and differs from the one in `asked`.
 */
export async function followUnseenWorktrees(
  { checkouts, conflicts, settings }: ClaimServices,
  { repoId, root, targets }: Declaration,
  asked: string,
): Promise<void> {
  const location = root === null ? gitLocationAt(asked) : undefined;
  if (!location) return;
  const followed = checkouts.rootsOf(repoId);
  const named = targets.flatMap((target) => {
    if (target.kind === 'symbol') return target.path;
    return target.kind === 'path' && !isGlob(target.name) ? target.name : [];
  });
  const paths = [...new Set(named)].slice(0, MAX_FILES);
  const hashOf = (folder: string, path: string) =>
    readSourceFile(folder, path, settings.current.max_file_bytes)?.hash;
  const isEdited = (folder: string, path: string): boolean =>
    (statInPlace(folder, path)?.mtimeMs ?? 0) >= conflicts.work.horizon &&
    hashOf(folder, path) !== hashOf(asked, path);

  for (const folder of linkedRootsOf(location)) {
    if (followed.includes(folder) || !paths.some((path) => isEdited(folder, path))) continue;
    try {
      await checkouts.open({ repo_id: folder }, { transport: 'internal' });
    } catch (error) {
      // Another agent's worktree may be deleted at any time, which must not fail this call.
      if (!(error instanceof CairnError)) throw error;
    }
    await conflicts.saves.caughtUp(repoId, [folder]);
  }
}
