import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isoNow, type Clock } from '../../platform/clock';
import { sumOf } from '../../platform/collections';
import type { Home } from '../../platform/home';
import {
  databaseOf,
  manifestAt,
  manifestIn,
  USER_FILES,
  type Holds,
  type Manifest,
} from './contents';
import { filesOf, sourcesIn } from './user-files';

/** Begins the name of a folder that holds what a restore replaced. */
export const SET_ASIDE = 'before-restore-';

export interface StoredBackup {
  name: string;
  path: string;
  bytes: number;
  created_at: string;
  /** Who made it: the user, Cairn by itself, or a restore, of what it replaced. */
  kind: 'archive' | 'automatic' | 'set_aside';
  holds: Holds;
}

/** All that can be restored from the home's backups folder, newest first. */
export function storedBackups({ backups }: Home): StoredBackup[] {
  const names = existsSync(backups) ? readdirSync(backups) : [];
  const found = names
    // The former are still being written, and the latter are known to be of no use.
    .filter((name) => !name.startsWith('.') && !name.startsWith('damaged-'))
    .flatMap((name) => storedAt(join(backups, name)) ?? []);
  return found
    .filter(({ name }) => !found.some((each) => `${each.name}.db` === name))
    .sort((a, b) => b.created_at.localeCompare(a.created_at));
}

/** Undefined for a folder that is no backup. */
export function folderBackupAt(folder: string): (Manifest & { holds: Holds }) | undefined {
  const [manifest, database] = [manifestIn(folder), databaseOf(folder)];
  if (!manifest && !database) return undefined;
  const hasNotes = manifest
    ? manifest.holds !== 'database'
    : USER_FILES.some((name) => existsSync(join(folder, name)));
  const withNotes = database ? 'everything' : 'notes';
  return {
    ...(manifest ?? manifestAt(statSync(folder).mtimeMs, filesOf(sourcesIn(folder)).size + 1)),
    holds: hasNotes ? withNotes : 'database',
  };
}

/** The time, as every system allows it in a file's name. */
export function timeForName(clock: Clock): string {
  return isoNow(clock).replace(/[:.]/g, '-');
}

function storedAt(path: string): StoredBackup | undefined {
  const name = basename(path);
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return storedFolder(path);
    const file = { name, path, bytes: stats.size, created_at: stats.mtime.toISOString() };
    if (name.endsWith('.db')) return { ...file, kind: 'automatic', holds: 'database' };
    return name.endsWith('.tar.gz') ? { ...file, kind: 'archive', holds: 'everything' } : undefined;
  } catch {
    // One that cannot be read must not hide the others.
    return undefined;
  }
}

function storedFolder(path: string): StoredBackup | undefined {
  const [name, backup, database] = [basename(path), folderBackupAt(path), databaseOf(path)];
  if (!backup) return undefined;
  const files = filesOf([...sourcesIn(path), ...(database ? [{ name, path: database }] : [])]);
  return {
    name,
    path,
    bytes: sumOf([...files.values()], ({ stats }) => stats.size),
    created_at: backup.created_at,
    kind: name.startsWith(SET_ASIDE) ? 'set_aside' : 'automatic',
    holds: backup.holds,
  };
}
