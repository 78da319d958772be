import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isoNow, type Clock } from '../../platform/clock';
import type { Home } from '../../platform/home';

export interface StoredBackup {
  name: string;
  path: string;
  bytes: number;
  created_at: string;
}

/** The archives and the copies of the database in the home's backups folder, newest first. */
export function storedBackups({ backups }: Home): StoredBackup[] {
  const names = existsSync(backups) ? readdirSync(backups) : [];
  return names
    .filter((name) => /\.(tar\.gz|db)$/.test(name))
    .map((name) => {
      const path = join(backups, name);
      const { size, mtime } = statSync(path);
      return { name, path, bytes: size, created_at: mtime.toISOString() };
    })
    .sort((a, b) => b.created_at.localeCompare(a.created_at));
}

/** The time, as every system allows it in a file's name. */
export function timeForName(clock: Clock): string {
  return isoNow(clock).replace(/[:.]/g, '-');
}
