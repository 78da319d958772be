import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomically } from '../../platform/atomic-write';
import type { Clock } from '../../platform/clock';
import { connect, SQLITE_SUFFIXES, type Database } from '../../platform/database/connection';
import { CairnError, messageOf } from '../../platform/errors';
import type { Home } from '../../platform/home';
import { continueItemIds } from '../../platform/inbox/store';
import { renamePatiently } from '../../platform/rename';
import {
  DATABASE,
  HOLDS,
  MANIFEST,
  manifestAt,
  manifestIn,
  USER_FILES,
  type Holds,
} from './contents';
import { SET_ASIDE, timeForName } from './stored';
import { unpack, type Unpacked } from './unpack';
import { filesOf, sourcesIn } from './user-files';

/** A checked backup waits in this folder of the home for the next start. */
const WAITING = 'restoring';
/** In that folder: the name under `backups` that the present data moves to. */
const ASIDE = 'aside.txt';
/** In that folder: made once the present data has all been moved. */
const CLEARED = 'cleared';
/** In the home: the restore that has been done, until the person has been told. */
const RESTORED = 'restored.json';

export interface Restoration extends Unpacked {
  /** Where the data that it replaces is kept. */
  kept_at: string;
}

/** Unpacks and checks a backup, and leaves it for `finishRestore`. A bad one changes nothing. */
export async function prepareRestore(
  home: Home,
  path: string,
  clock: Clock,
  { databaseOnly = false } = {},
): Promise<Restoration> {
  if (!existsSync(path)) {
    throw new CairnError('not_found', `There is no file ${path}.`, 'Give the path of a backup.');
  }
  await mkdir(home.root, { recursive: true, mode: 0o700 });
  const staging = await mkdtemp(join(home.root, '.restore-'));
  try {
    const backup = await unpack(path, staging);
    if (databaseOnly && backup.holds === 'notes') throw new Error('it has no sound database');
    await writeFile(join(staging, MANIFEST), JSON.stringify(backup));
    await writeFile(join(staging, markOf(databaseOnly ? 'database' : backup.holds)), '');
    await writeFile(join(staging, ASIDE), freeNameForAside(home, clock));
    cancelRestore(home);
    renamePatiently(staging, join(home.root, WAITING));
    return waitingRestore(home)!;
  } catch (error) {
    await rm(staging, { recursive: true, force: true });
    if (error instanceof CairnError) throw error;
    throw new CairnError(
      'unreadable',
      `${path} is damaged, or is not a backup of Cairn's: ${messageOf(error)}.`,
      'Try another copy. Your data has not been changed.',
    );
  }
}

/** The restore that the next start will finish, if there is one. */
export function waitingRestore(home: Home): Restoration | undefined {
  const waiting = join(home.root, WAITING);
  const manifest = existsSync(join(waiting, ASIDE)) && manifestIn(waiting);
  if (!manifest) return undefined;
  return {
    ...manifest,
    holds: HOLDS.find((holds) => existsSync(join(waiting, markOf(holds)))) ?? 'everything',
    kept_at: join(home.backups, readFileSync(join(waiting, ASIDE), 'utf8')),
  };
}

/** Gives the restore that was waiting. */
export function cancelRestore(home: Home): Restoration | undefined {
  const [waiting, restoration] = [join(home.root, WAITING), waitingRestore(home)];
  if (restoration && existsSync(restoration.kept_at)) {
    throw new CairnError(
      'conflict',
      'A restore was interrupted after it had begun to move the present data.',
      'Start Cairn, which finishes it. `cairn restore --undo` then takes it back.',
    );
  }
  rmSync(join(waiting, ASIDE), { force: true });
  rmSync(waiting, { recursive: true, force: true });
  return restoration;
}

/** Puts a waiting backup in place. The caller holds the home's lock. After a crash it carries on. */
export function finishRestore(home: Home, clock: Clock): void {
  const [waiting, restoration] = [join(home.root, WAITING), waitingRestore(home)];
  if (!restoration) return;
  const { holds, kept_at } = restoration;
  const names = [
    ...(holds === 'notes' ? [] : SQLITE_SUFFIXES.map((suffix) => DATABASE + suffix)),
    ...(holds === 'database' ? [] : USER_FILES),
  ];
  const moveAll = (from: string, to: string): void => {
    mkdirSync(to, { recursive: true });
    for (const name of names.filter((each) => existsSync(join(from, each)))) {
      renamePatiently(join(from, name), join(to, name));
    }
  };
  if (!existsSync(join(waiting, CLEARED))) {
    carryIds(home.userDatabase, join(waiting, DATABASE));
    moveAll(home.root, kept_at);
    const files = filesOf(sourcesIn(kept_at, [DATABASE, ...USER_FILES])).size;
    const manifest = manifestAt(clock.now(), files, { holds });
    if (files > 0) writeFileSync(join(kept_at, MANIFEST), JSON.stringify(manifest));
    if (holds !== 'notes') {
      for (const suffix of SQLITE_SUFFIXES) rmSync(home.indexDatabase + suffix, { force: true });
      rmSync(home.damageMarks, { force: true });
    }
    mkdirSync(join(waiting, CLEARED));
  }
  moveAll(waiting, home.root);
  writeAtomically(join(home.root, RESTORED), JSON.stringify(restoration));
  rmSync(join(waiting, ASIDE));
  rmSync(waiting, { recursive: true });
}

/** Hands `tell` the restore that was finished since Cairn last ran, if there was one. */
export function reportRestore(home: Home, tell: (restoration: Restoration) => void): void {
  const path = join(home.root, RESTORED);
  if (!existsSync(path)) return;
  tell(JSON.parse(readFileSync(path, 'utf8')) as Restoration);
  rmSync(path);
}

function carryIds(from: string, to: string): void {
  if (!existsSync(from) || !existsSync(to)) return;
  let replaced: Database | undefined;
  let restored: Database | undefined;
  try {
    continueItemIds((replaced = connect(from)), (restored = connect(to)));
  } catch {
    // A restore also replaces a database that is ruined.
  } finally {
    replaced?.close();
    restored?.close();
  }
}

/** In the waiting folder: says what the backup replaces. */
function markOf(holds: Holds): string {
  return `${holds}-only`;
}

function freeNameForAside(home: Home, clock: Clock): string {
  let name = SET_ASIDE + timeForName(clock);
  while (existsSync(join(home.backups, name))) name += '+';
  return name;
}
