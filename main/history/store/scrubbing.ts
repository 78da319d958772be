import { parentPort } from 'node:worker_threads';
import { cancelled } from '../../code';
import { rewriteBackup, type Rewrite } from '../../platform/backups';
import { prepared, type Database } from '../../platform/database/connection';
import { CairnError, messageOf } from '../../platform/errors';
import { hasTable } from '../../platform/rewriting';
import { serveCalls } from '../../platform/workers/serve-calls';
import { erase, eraseRepository, pathsErasedBy, type EraseCopies, type Erasure } from './erasing';

export interface EraserCalls {
  /** `paths` are the files that the erasure touches in today's database. */
  erase: { input: { backup: string; erasure: Erasure; paths: string[] }; output: void };
  eraseRepository: { input: { backup: string; repoId: string }; output: void };
  /** Notes know what `note` is. They share this thread, so that one backup has one writer. */
  eraseNote: { input: { backup: string; note: unknown }; output: void };
}

export function serveErasures<Note>(
  eraseCopies: EraseCopies,
  without: (note: Note) => Rewrite,
  eraseOthersOf: (copy: Database, repoId: string) => unknown,
): void {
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
        eraseInBackup(backup, (copy) => [
          ...eraseRepository(copy, repoId),
          eraseOthersOf(copy, repoId),
        ]),
      eraseNote: ({ backup, note }) => rewriteOrExplain(backup, without(note as Note)),
    },
    cancelled,
  );
}

function eraseInBackup(path: string, erase: (copy: Database) => unknown): void {
  rewriteOrExplain(path, { database: (copy) => hasTable(copy, 'history_versions') && erase(copy) });
}

/** A damaged backup is no fault of the thread's, nor a sign that today's database is damaged. */
function rewriteOrExplain(path: string, rewrite: Rewrite): void {
  try {
    rewriteBackup(path, rewrite);
  } catch (error) {
    throw new CairnError('unwritable', messageOf(error), 'Delete that backup.');
  }
}
