import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { writeAtomically } from '../../platform/atomic-write';
import type { Clock } from '../../platform/clock';
import { SQLITE_SUFFIXES } from '../../platform/database/connection';
import type { Home } from '../../platform/home';
import { renamePatiently } from '../../platform/rename';
import { storedBackups, timeForName } from '../backup/stored';

/** What became of a damaged user database. */
export interface SetAside {
  kept_at: string;
  /** The newest that has a database, if there is any. */
  backup?: { path: string; created_at: string };
}

export function databasesIn(home: Home): string[] {
  const indexes = existsSync(home.brainIndexes) ? readdirSync(home.brainIndexes) : [];
  return [
    home.userDatabase,
    home.indexDatabase,
    home.vectorDatabase,
    ...indexes.filter((name) => name.endsWith('.db')).map((name) => join(home.brainIndexes, name)),
  ];
}

/** A database cannot be replaced while it is open, so that waits for `repairHome`. */
export function markDamaged(home: Home, paths: string[]): void {
  writeAtomically(home.damageMarks, paths.map((path) => basename(path)).join('\n'));
}

/** Deletes the marked databases that can be rebuilt, and moves aside the one that cannot. */
export function repairHome(home: Home, clock: Clock): SetAside | undefined {
  const marker = home.damageMarks;
  const names = existsSync(marker) ? readFileSync(marker, 'utf8').split('\n') : [];
  const marked = names.length > 0 ? databasesIn(home) : [];
  let isUserDbDamaged = hasBeenEmptied(home);
  for (const path of marked.filter((each) => names.includes(basename(each)))) {
    if (path === home.userDatabase) isUserDbDamaged = existsSync(path);
    else for (const suffix of SQLITE_SUFFIXES) rmSync(path + suffix, { force: true });
  }
  const setAside = isUserDbDamaged ? setUserDbAside(home, clock) : undefined;
  rmSync(marker, { force: true });
  return setAside;
}

/** SQLite takes an empty file for a new database, whose copy would then replace the good one. */
function hasBeenEmptied({ userDatabase, rollingCopy }: Home): boolean {
  const size = statSync(userDatabase, { throwIfNoEntry: false })?.size;
  return size === 0 && existsSync(rollingCopy);
}

function setUserDbAside(home: Home, clock: Clock): SetAside {
  const stamp = timeForName(clock);
  const folder = join(home.backups, `damaged-${stamp}`);
  mkdirSync(folder, { recursive: true });
  // Under a name of its own, no later copy replaces it.
  if (existsSync(home.rollingCopy)) {
    renamePatiently(home.rollingCopy, join(home.backups, `cairn-before-damage-${stamp}.db`));
  }
  const kept_at = join(folder, basename(home.userDatabase));
  // The log goes first, as a new database must never meet it.
  for (const suffix of SQLITE_SUFFIXES.toReversed()) {
    const path = home.userDatabase + suffix;
    if (existsSync(path)) renamePatiently(path, kept_at + suffix);
  }
  return { kept_at, backup: storedBackups(home).find(({ holds }) => holds !== 'notes') };
}
