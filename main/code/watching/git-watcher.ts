import { watch } from 'chokidar';
import type { GitLocation } from '../../platform/git/location';

/** A commit, a switch, a reset or an `add` writes at least one of these. */
const TELLTALE = /^(HEAD|HEAD\.lock|index)$/;

/** Calls `onActivity` when HEAD or the set of tracked files may have changed. */
export function watchGit(
  { gitDir }: GitLocation,
  onActivity: () => void,
): { close(): Promise<void> } {
  return (
    watch(gitDir, { depth: 0, ignoreInitial: true, ignored: (path) => !isSame(path, gitDir) })
      .on('raw', (_event, name) => void (TELLTALE.test(name ?? 'HEAD') && onActivity()))
      .on('ready', onActivity)
      // Without this watch, the periodic check still finds what git did.
      .on('error', onActivity)
  );
}

/** chokidar spells paths with `/` on every system. */
function isSame(first: string, second: string): boolean {
  return first.replaceAll('\\', '/') === second.replaceAll('\\', '/');
}
