import { prepared, type Database } from '../platform/database/connection';
import type { Workshop } from './recording/workshop';
import { Baselines } from './store/baselines';
import { erase, eraseRepository, pathsErasedBy, type Erased, type Erasure } from './store/erasing';
import { eraseInBackups, scrub } from './store/scrubbing';

type Tools = Pick<Workshop, 'platform' | 'readers'>;

/** Erases for good: the rows, what they leave in the database's files, and the backups. */
export async function forget(workshop: Tools, erasure: Erasure): Promise<Erased> {
  const { precious, home } = workshop.platform;
  const paths = pathsErasedBy(precious, erasure);
  await redactBaselines(workshop, erasure, paths);
  const erased = precious.transaction(() => erase(precious, erasure))();
  scrub(precious);
  eraseInBackups(home.backups, (backup) => {
    const sql = `UPDATE history_files SET text = NULL, outline = NULL
      WHERE path IN (SELECT value FROM json_each(?))`;
    prepared(backup, sql).run(JSON.stringify([...paths, ...pathsErasedBy(backup, erasure)]));
    erase(backup, erasure);
  });
  return erased;
}

export function forgetRepository({ platform }: Tools, repoId: string): void {
  const { precious, home } = platform;
  const eraseIn = (database: Database): number => eraseRepository(database, repoId);
  if (precious.transaction(eraseIn)(precious) === 0) return;
  scrub(precious);
  eraseInBackups(home.backups, eraseIn);
}

/** A file's latest text is kept for its next save to be compared with. Hashes are enough for that. */
async function redactBaselines(
  { platform, readers }: Tools,
  { repoId, symbolIds }: Erasure,
  paths: string[],
): Promise<void> {
  const sql = 'SELECT root FROM history_checkouts WHERE repo_id = ?';
  for (const root of prepared<string>(platform.precious, sql).pluck().all(repoId)) {
    const baselines = new Baselines(platform.precious, repoId, root);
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
