import { createReadStream, existsSync, rmSync, statSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { connect, formatVersionOf, SQLITE_SUFFIXES } from '../../platform/database/connection';
import { isDamaged } from '../../platform/database/damage';
import { CairnError } from '../../platform/errors';
import { USER_DB_MIGRATIONS } from '../formats';
import {
  ATTACHED,
  BACKUP_FORMAT,
  BRAINS,
  DATABASE,
  databaseOf,
  MANIFEST,
  manifestAt,
  manifestIn,
  USER_FILES,
  type Holds,
  type Manifest,
} from './contents';
import { folderBackupAt } from './stored';
import { copyInto, filesOf, sourcesIn } from './user-files';

export type Unpacked = Manifest & { holds: Holds };

/** Lays out an archive, a folder or a copy of the database in `staging` as in a home, and checks it. */
export async function unpack(path: string, staging: string): Promise<Unpacked> {
  const takeFile = path.endsWith('.db') ? takeDatabase : takeArchive;
  const backup = await (statSync(path).isDirectory() ? takeFolder : takeFile)(path, staging);
  if (backup.format > BACKUP_FORMAT) throw newerFormat(path, backup);
  if (backup.holds !== 'notes') checkDatabase(path, backup, join(staging, DATABASE));
  takeBackAttached(backup, staging);
  return backup;
}

async function takeArchive(file: string, staging: string): Promise<Unpacked> {
  // The checksum is at the very end, and tar stops reading before it.
  const discard = new Writable({ write: (_chunk, _encoding, next) => next() });
  await pipeline(createReadStream(file), createGunzip(), discard);
  const { extract } = await import('tar');
  const known = [MANIFEST, DATABASE, ATTACHED, ...USER_FILES];
  await extract({
    file,
    cwd: staging,
    strict: true,
    preserveOwner: false,
    filter: (path, entry) =>
      known.includes(path.split('/')[0] ?? '') &&
      'type' in entry &&
      (entry.type === 'File' || entry.type === 'Directory'),
  });
  const manifest = manifestIn(staging);
  if (!manifest || !existsSync(join(staging, DATABASE))) {
    throw new Error(`it lacks ${MANIFEST} or ${DATABASE}`);
  }
  return { ...manifest, holds: 'everything' };
}

async function takeDatabase(file: string, staging: string): Promise<Unpacked> {
  const { mtimeMs, size } = statSync(file);
  if (size === 0) throw new Error('it is empty');
  await copyDatabase(file, staging);
  return { ...manifestAt(mtimeMs, 1), holds: 'database' };
}

async function takeFolder(folder: string, staging: string): Promise<Unpacked> {
  const backup = folderBackupAt(folder);
  if (!backup) throw new Error(`it has neither ${MANIFEST} nor ${DATABASE}`);
  copyInto(staging, filesOf(sourcesIn(folder)));
  const [source, copy] = [databaseOf(folder), join(staging, DATABASE)];
  if (source) await copyDatabase(source, staging);
  if (backup.holds !== 'everything' || (statSync(copy).size > 0 && !isDamaged(copy))) return backup;
  // A ruined database is a common reason to restore, and the notes set aside with it are sound.
  for (const suffix of SQLITE_SUFFIXES) rmSync(copy + suffix, { force: true });
  return { ...backup, holds: 'notes' };
}

/** After a kill, the last writes are still in the log. */
async function copyDatabase(file: string, staging: string): Promise<void> {
  await copyFile(file, join(staging, DATABASE));
  if (existsSync(`${file}-wal`)) await copyFile(`${file}-wal`, join(staging, `${DATABASE}-wal`));
}

function checkDatabase(path: string, backup: Manifest, copy: string): void {
  const database = connect(copy);
  try {
    if (formatVersionOf(database) > USER_DB_MIGRATIONS.length) throw newerFormat(path, backup);
    const verdict = database.pragma('integrity_check', { simple: true }) as string;
    if (verdict !== 'ok') throw new Error(verdict);
  } finally {
    database.close();
  }
}

/** An attached folder is the user's, and is not written to. What it has lost joins the home's brain. */
function takeBackAttached({ attached = [] }: Manifest, staging: string): void {
  for (const brain of new Set(attached.map((each) => each.brain))) {
    if (/[/\\]|^\.*$/.test(brain)) throw new Error(`it names a brain ${JSON.stringify(brain)}`);
    const folders = attached.filter((each) => each.brain === brain).map(({ folder }) => folder);
    const files = filesOf([{ name: '', path: join(staging, ATTACHED, brain) }]);
    const isLost = (name: string) => !folders.some((folder) => existsSync(join(folder, name)));
    copyInto(join(staging, BRAINS, brain), new Map([...files].filter(([name]) => isLost(name))));
  }
  rmSync(join(staging, ATTACHED), { recursive: true, force: true });
}

function newerFormat(path: string, { cairn_version }: Manifest): CairnError {
  return new CairnError(
    'newer_format',
    `${path} was made by Cairn ${cairn_version}, in a format that this one cannot read.`,
    'Update Cairn. Your data has not been changed.',
  );
}
