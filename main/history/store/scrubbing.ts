import { existsSync, readdirSync } from 'node:fs';
import { mkdtemp, open, rename, rm, stat, utimes } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { parentPort } from 'node:worker_threads';
import { cancelled } from '../../code';
import { connect, prepared, vacuum, type Database } from '../../platform/database/connection';
import { CairnError, messageOf } from '../../platform/errors';
import { serveCalls } from '../../platform/workers/serve-calls';
import { erase, eraseRepository, pathsErasedBy, type EraseCopies, type Erasure } from './erasing';

export interface EraserCalls {
  /** `paths` are the files that the erasure touches in today's database. */
  erase: { input: { backup: string; erasure: Erasure; paths: string[] }; output: void };
  eraseRepository: { input: { backup: string; repoId: string }; output: void };
}

export type Erase = (database: Database) => unknown;

const DATABASE = 'cairn.db';

export function serveErasures(eraseCopies: EraseCopies): void {
  if (!parentPort) throw new Error('The eraser runs as a worker thread.');
  serveCalls<EraserCalls>(
    parentPort,
    {
      erase: ({ backup, erasure, paths }) =>
        eraseInBackup(backup, (copy) => {
          const sql = `UPDATE history_files SET text = NULL, outline = NULL
            WHERE path IN (SELECT value FROM json_each(?))`;
          prepared(copy, sql).run(JSON.stringify([...paths, ...pathsErasedBy(copy, erasure)]));
          erase(copy, erasure, eraseCopies);
        }),
      eraseRepository: ({ backup, repoId }) =>
        eraseInBackup(backup, (copy) => [...eraseRepository(copy, repoId)]),
    },
    cancelled,
  );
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

/** A damaged backup is no fault of the thread's, nor a sign that today's database is damaged. */
async function eraseInBackup(path: string, erase: Erase): Promise<void> {
  try {
    if (path.endsWith('.db')) eraseInCopy(path, erase);
    else await eraseInArchive(path, erase);
  } catch (error) {
    throw new CairnError('unwritable', messageOf(error), 'Delete that backup.');
  }
}

export function eraseInCopy(path: string, erase: Erase): void {
  const copy = connect(path);
  try {
    if (!prepared(copy, "SELECT 1 FROM sqlite_schema WHERE name = 'history_versions'").get())
      return;
    copy.transaction(erase)(copy);
    vacuum(copy);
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
