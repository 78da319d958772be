import { setImmediate as nextTurn } from 'node:timers/promises';
import { prepared, type Database } from '../platform/database/connection';
import { messageOf } from '../platform/errors';
import type { RecorderDeps } from './recording/recorder-deps';
import { Baselines } from './store/baselines';
import { erase, eraseRepository, pathsErasedBy, type Erased, type Erasure } from './store/erasing';
import {
  archivesIn,
  copiesIn,
  eraseInArchive,
  eraseInCopy,
  scrub,
  type Erase,
} from './store/scrubbing';

type Tools = Pick<RecorderDeps, 'platform' | 'readers'>;

export interface Forgotten extends Erased {
  /** Backups that could not be rewritten, and may still hold it. */
  not_erased_in: string[];
}

/** Erases for good: the rows, what they leave in the database's files, and the backups. */
export async function forget(deps: Tools, erasure: Erasure): Promise<Forgotten> {
  const { platform } = deps;
  const { userDb, home } = platform;
  const paths = pathsErasedBy(userDb, erasure);
  await redactBaselines(deps, erasure, paths);
  const erased = userDb.transaction(() => erase(userDb, erasure))();
  scrub(userDb);

  const eraseIn: Erase = (backup) => {
    const sql = `UPDATE history_files SET text = NULL, outline = NULL
      WHERE path IN (SELECT value FROM json_each(?))`;
    prepared(backup, sql).run(JSON.stringify([...paths, ...pathsErasedBy(backup, erasure)]));
    erase(backup, erasure);
  };
  const backups = [...copiesIn(home.backups), ...archivesIn(home.backups)];
  return { ...erased, not_erased_in: await eraseInBackups(platform, backups, eraseIn) };
}

/** Archives keep it: they are the way back from removing the wrong repository. */
export async function forgetRepository({ platform }: Tools, repoId: string): Promise<void> {
  const { userDb, home } = platform;
  const eraseIn = (database: Database): number => eraseRepository(database, repoId);
  if (userDb.transaction(eraseIn)(userDb) === 0) return;
  scrub(userDb);
  await eraseInBackups(platform, copiesIn(home.backups), eraseIn);
}

/** Gives those in which it failed. Other calls are answered between two backups. */
async function eraseInBackups(
  { log }: Tools['platform'],
  paths: string[],
  eraseIn: Erase,
): Promise<string[]> {
  const failed: string[] = [];
  for (const path of paths) {
    await nextTurn();
    try {
      if (path.endsWith('.db')) eraseInCopy(path, eraseIn);
      else await eraseInArchive(path, eraseIn);
    } catch (error) {
      log.warn('History could not be erased in a backup', { path, cause: messageOf(error) });
      failed.push(path);
    }
  }
  return failed;
}

/** A file's latest text is kept for its next save to be compared with. Hashes are enough for that. */
async function redactBaselines(
  { platform, readers }: Tools,
  { repoId, symbolIds }: Erasure,
  paths: string[],
): Promise<void> {
  const sql = 'SELECT root FROM history_checkouts WHERE repo_id = ?';
  for (const root of prepared<string>(platform.userDb, sql).pluck().all(repoId)) {
    const baselines = new Baselines(platform.userDb, repoId, root);
    for (const path of new Set(paths)) {
      const baseline = baselines.get(path);
      if (!baseline?.text && !baseline?.outline) continue;
      const redacted = await readers.during(() =>
        readers.call('redact', root, { baseline, symbolIds }, 1),
      );
      // A save may have come meanwhile, and its text is new.
      if (baselines.get(path)?.hash === baseline.hash) baselines.put(redacted);
    }
  }
}
