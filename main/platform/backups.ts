import { closeSync, existsSync, fsyncSync, mkdtempSync, openSync, readdirSync } from 'node:fs';
import { rmSync, statSync, utimesSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type * as Tar from 'tar';
import { renamePatiently } from './rename';
import { connect, vacuum, type Database } from './database/connection';

/** How to take something out of a backup, which may be of any earlier format. */
export interface Rewrite {
  /** Is given a folder that is laid out like a home. It runs first. */
  files?(folder: string): void;
  database(database: Database): unknown;
}

const DATABASE = 'cairn.db';

/** Archives, databases, and the folders that a restore or a repair set aside. No drafts. */
export function backupsIn(folder: string): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries
    .filter(({ name }) => !name.startsWith('.'))
    .filter((entry) => entry.isDirectory() || /\.(db|tar\.gz)$/.test(entry.name))
    .map(({ name }) => join(folder, name));
}

export function isArchive(backup: string): boolean {
  return backup.endsWith('.tar.gz');
}

/** The backup keeps its name and its date, and none of its old bytes. */
export function rewriteBackup(backup: string, rewrite: Rewrite): void {
  const { atime, mtime } = statSync(backup);
  if (isArchive(backup)) rewriteArchive(backup, rewrite);
  else if (backup.endsWith('.db')) rewriteCopy(backup, rewrite);
  else rewriteFolder(backup, rewrite);
  utimesSync(backup, atime, mtime);
}

function rewriteFolder(folder: string, rewrite: Rewrite): void {
  rewrite.files?.(folder);
  if (existsSync(join(folder, DATABASE))) rewriteCopy(join(folder, DATABASE), rewrite);
}

function rewriteCopy(path: string, rewrite: Rewrite): void {
  const copy = connect(path);
  try {
    copy.transaction(() => void rewrite.database(copy))();
    vacuum(copy);
  } finally {
    copy.close();
  }
}

/** It is replaced only by an archive that is whole. */
function rewriteArchive(path: string, rewrite: Rewrite): void {
  // A migration cannot await an import, and loading it up front would slow every start.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { create, extract } = require('tar') as typeof Tar;
  const staging = mkdtempSync(join(dirname(path), '.draft-'));
  try {
    extract({ file: path, cwd: staging, strict: true, preserveOwner: false, sync: true });
    rewriteFolder(staging, rewrite);
    const [names, draft] = [readdirSync(staging), join(staging, basename(path))];
    create({ cwd: staging, file: draft, gzip: true, mode: 0o600, sync: true }, names);
    const file = openSync(draft, 'r+');
    try {
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renamePatiently(draft, path);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
