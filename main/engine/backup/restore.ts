import { createReadStream, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import type { Clock } from '../../platform/clock';
import { connect, formatVersionOf, SQLITE_SUFFIXES } from '../../platform/database/connection';
import { CairnError, messageOf } from '../../platform/errors';
import type { Home } from '../../platform/home';
import { VERSION } from '../../platform/installation';
import { USER_DB_MIGRATIONS } from '../formats';
import { clearDamageMarks } from '../recovery/repair';
import { BACKUP_FORMAT, DATABASE, MANIFEST, manifestSchema, USER_FILES } from './contents';
import type { Manifest } from './contents';
import { timeForName } from './stored';

/** A checked backup waits in this folder of the home for the next start. */
const WAITING = 'restoring';
/** In that folder: the name under `backups` that the present data moves to. */
const ASIDE = 'aside.txt';
/** In that folder: made once the present data has all been moved. */
const CLEARED = 'cleared';
/** In that folder: made when the backup is a copy of the database, which replaces nothing else. */
const DATABASE_ONLY = 'database-only';

export interface Restoration extends Manifest {
  /** Where the data that it replaces is kept. */
  kept_at: string;
}

/** Unpacks and checks a backup, and leaves it for `finishRestore`. A bad one changes nothing. */
export async function prepareRestore(home: Home, file: string, clock: Clock): Promise<Restoration> {
  if (!existsSync(file)) {
    throw new CairnError('not_found', `There is no file ${file}.`, 'Give the path of a backup.');
  }
  await mkdir(home.root, { recursive: true, mode: 0o700 });
  const staging = await mkdtemp(join(home.root, '.restore-'));
  try {
    await (file.endsWith('.db') ? takeDatabase : unpack)(file, staging);
    const manifest = check(file, staging);
    const aside = `before-restore-${timeForName(clock)}`;
    await writeFile(join(staging, ASIDE), aside);
    await rm(join(home.root, WAITING), { recursive: true, force: true });
    await rename(staging, join(home.root, WAITING));
    return { ...manifest, kept_at: join(home.backups, aside) };
  } catch (error) {
    await rm(staging, { recursive: true, force: true });
    if (error instanceof CairnError) throw error;
    throw new CairnError(
      'unreadable',
      `${file} is damaged, or is not a backup of Cairn's: ${messageOf(error)}.`,
      'Try another copy. Your data has not been changed.',
    );
  }
}

/** Puts a waiting backup in place. The caller holds the home's lock. After a crash it carries on. */
export function finishRestore(home: Home): void {
  const waiting = join(home.root, WAITING);
  if (!existsSync(join(waiting, ASIDE))) return;
  const files = existsSync(join(waiting, DATABASE_ONLY)) ? [] : USER_FILES;
  const names = [...SQLITE_SUFFIXES.map((suffix) => DATABASE + suffix), ...files];
  const moveAll = (from: string, to: string): void => {
    mkdirSync(to, { recursive: true });
    for (const name of names.filter((each) => existsSync(join(from, each)))) {
      renameSync(join(from, name), join(to, name));
    }
  };
  if (!existsSync(join(waiting, CLEARED))) {
    moveAll(home.root, join(home.backups, readFileSync(join(waiting, ASIDE), 'utf8')));
    for (const suffix of SQLITE_SUFFIXES) rmSync(home.indexDatabase + suffix, { force: true });
    clearDamageMarks(home);
    mkdirSync(join(waiting, CLEARED));
  }
  moveAll(waiting, home.root);
  rmSync(join(waiting, ASIDE));
  rmSync(waiting, { recursive: true });
}

async function takeDatabase(file: string, folder: string): Promise<void> {
  const { mtime, size } = await stat(file);
  if (size === 0) throw new Error('it is empty');
  const created_at = mtime.toISOString();
  const manifest = { format: BACKUP_FORMAT, cairn_version: VERSION, created_at, files: 1 };
  await copyFile(file, join(folder, DATABASE));
  await writeFile(join(folder, MANIFEST), JSON.stringify(manifest));
  await writeFile(join(folder, DATABASE_ONLY), '');
}

async function unpack(file: string, folder: string): Promise<void> {
  // The checksum is at the very end, and tar stops reading before it.
  const discard = new Writable({ write: (_chunk, _encoding, next) => next() });
  await pipeline(createReadStream(file), createGunzip(), discard);
  const { extract } = await import('tar');
  const known = [MANIFEST, DATABASE, ...USER_FILES];
  await extract({
    file,
    cwd: folder,
    strict: true,
    preserveOwner: false,
    filter: (path, entry) =>
      known.includes(path.split('/')[0] ?? '') &&
      'type' in entry &&
      (entry.type === 'File' || entry.type === 'Directory'),
  });
}

function check(file: string, folder: string): Manifest {
  if (![MANIFEST, DATABASE].every((name) => existsSync(join(folder, name)))) {
    throw new Error(`it lacks ${MANIFEST} or ${DATABASE}`);
  }
  const manifest = manifestSchema.parse(JSON.parse(readFileSync(join(folder, MANIFEST), 'utf8')));
  const database = connect(join(folder, DATABASE));
  try {
    if (manifest.format > BACKUP_FORMAT || formatVersionOf(database) > USER_DB_MIGRATIONS.length) {
      throw new CairnError(
        'newer_format',
        `${file} was made by Cairn ${manifest.cairn_version}, in a format that this one cannot read.`,
        'Update Cairn. Your data has not been changed.',
      );
    }
    const verdict = database.pragma('integrity_check', { simple: true }) as string;
    if (verdict !== 'ok') throw new Error(verdict);
    return manifest;
  } finally {
    database.close();
  }
}
