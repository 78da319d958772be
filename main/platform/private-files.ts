import { chmodSync, lstatSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { systemCodeOf } from './errors';
import type { Home } from './home';

const OTHERS = 0o077;
const STICKY = 0o1000;

/** Closes a home that was made beforehand to other users, with what Cairn has in it. */
export function keepPrivate(home: Home): void {
  const { mode, uid } = statSync(home.root);
  // Windows has no such modes, and no `getuid`.
  if (uid !== process.getuid?.()) return;
  const { root, models, log, isDemo, ...own } = home;
  const close = (path: string): void => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats || stats.isSymbolicLink() || stats.uid !== uid || !(stats.mode & OTHERS)) return;
    if (stats.isDirectory()) for (const name of readdirSync(path)) close(join(path, name));
    try {
      chmodSync(path, stats.mode & ~OTHERS);
    } catch (error) {
      // A folder that is mounted read-only is still behind the closed home.
      if (systemCodeOf(error) !== 'EROFS') throw error;
    }
  };
  for (const path of [...Object.values(own), dirname(log)]) close(path);
  // A folder like /tmp is everybody's.
  if (mode & OTHERS && !(mode & STICKY)) chmodSync(root, mode & ~OTHERS);
}
