import { existsSync, readdirSync } from 'node:fs';
import { mkdtemp, open, rename, rm, stat, utimes } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { connect, prepared, type Database } from '../../platform/database/connection';

export type Erase = (database: Database) => unknown;

const DATABASE = 'cairn.db';

/** Rewrites a database and empties its log, as deleted rows stay readable in both until then. */
export function scrub(database: Database): void {
  database.exec('VACUUM');
  database.pragma('wal_checkpoint(TRUNCATE)');
}

/** The copies of the database in the backups folder, also those that a restore or a repair set aside. */
export function copiesIn(folder: string): string[] {
  return entriesOf(folder)
    .map((path) => (path.endsWith('.db') ? path : join(path, DATABASE)))
    .filter((path) => existsSync(path));
}

export function archivesIn(folder: string): string[] {
  return entriesOf(folder).filter((path) => path.endsWith('.tar.gz'));
}

export function eraseInCopy(path: string, erase: Erase): void {
  const copy = connect(path);
  try {
    if (!prepared(copy, "SELECT 1 FROM sqlite_schema WHERE name = 'history_versions'").get())
      return;
    copy.transaction(erase)(copy);
    scrub(copy);
  } finally {
    copy.close();
  }
}

/** The archive keeps its name and its date, and is replaced only by one that is whole. */
export async function eraseInArchive(path: string, erase: Erase): Promise<void> {
  const { create, extract } = await import('tar');
  const { atime, mtime } = await stat(path);
  const staging = await mkdtemp(join(dirname(path), '.draft-'));
  try {
    await extract({ file: path, cwd: staging, strict: true, preserveOwner: false });
    if (!existsSync(join(staging, DATABASE))) return;
    eraseInCopy(join(staging, DATABASE), erase);
    const [names, draft] = [readdirSync(staging), join(staging, basename(path))];
    await create({ cwd: staging, file: draft, gzip: true, mode: 0o600 }, names);
    const file = await open(draft, 'r+');
    await file.sync().finally(() => file.close());
    await utimes(draft, atime, mtime);
    await rename(draft, path);
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

/** Without the drafts of backups that are being written. */
function entriesOf(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => !name.startsWith('.')).map((name) => join(folder, name));
}
