import { backupsIn, isArchive } from '../platform/backups';
import { messageOf } from '../platform/errors';
import { builtPath } from '../platform/installation';
import { SerialQueue } from '../platform/serial-queue';
import { inSlices } from '../platform/slices';
import { Supervisor } from '../platform/workers/supervisor';
import type { RecorderDeps } from './recording/recorder-deps';
import { Baselines } from './store/baselines';
import {
  erase,
  eraseRepository,
  pathsErasedBy,
  type EraseCopies,
  type Erased,
  type Erasure,
} from './store/erasing';
import type { EraserCalls } from './store/scrubbing';

export interface Forgotten extends Erased {
  /** Backups that could not be rewritten, and may still hold it. */
  not_erased_in: string[];
}

/** Erases for good: the rows, what they leave in the database's files, and the backups. */
export class Forgetting {
  /** Two erasures at once would each put back an archive that holds the other's secret. */
  private readonly queue = new SerialQueue();
  private readonly deletions = new Map<string, Promise<void>>();
  private readonly thread: Supervisor<EraserCalls>;

  constructor(
    private readonly deps: Pick<RecorderDeps, 'platform' | 'readers'>,
    private readonly eraseCopies: EraseCopies,
  ) {
    const program = { title: 'The eraser', kind: 'thread' as const, path: builtPath('eraser.js') };
    this.thread = new Supervisor(program, deps.platform.log);
  }

  forget(erasure: Erasure): Promise<Forgotten> {
    const { userDb, scrubUserDb, home } = this.deps.platform;
    return this.queue.take(async () => {
      const paths = pathsErasedBy(userDb, erasure);
      await this.redactBaselines(erasure, paths);
      const erased = userDb.transaction(() => erase(userDb, erasure, this.eraseCopies))();
      await scrubUserDb();
      const not_erased_in = await this.inBackups(backupsIn(home.backups), (backup) =>
        this.thread.call('erase', { backup, erasure, paths }),
      );
      return { ...erased, not_erased_in };
    });
  }

  /** Archives keep it: they are the way back from removing the wrong repository. */
  async forgetRepository(repoId: string): Promise<void> {
    const { scrubUserDb, home } = this.deps.platform;
    const deletion = this.deleteRows(repoId).finally(() => this.deletions.delete(repoId));
    this.deletions.set(repoId, deletion);
    await this.queue.take(async () => {
      await deletion;
      await scrubUserDb();
      const copies = backupsIn(home.backups).filter((backup) => !isArchive(backup));
      await this.inBackups(copies, (backup) =>
        this.thread.call('eraseRepository', { backup, repoId }),
      );
    });
  }

  /** For a note whose rows and files are gone. Gives the backups that may still hold it. */
  eraseTracesOf(note: unknown): Promise<string[]> {
    const { scrubUserDb, home } = this.deps.platform;
    return this.queue.take(async () => {
      await scrubUserDb();
      return this.inBackups(backupsIn(home.backups), (backup) =>
        this.thread.call('eraseNote', { backup, note }),
      );
    });
  }

  /** A repository that is added again under the same id must record nothing until this ends. */
  deletionOf(repoId: string): Promise<void> | undefined {
    return this.deletions.get(repoId);
  }

  async close(): Promise<void> {
    await this.queue.ended();
    await this.thread.close();
  }

  private async deleteRows(repoId: string): Promise<void> {
    await inSlices(eraseRepository(this.deps.platform.userDb, repoId));
  }

  /** Gives those in which it failed. */
  private async inBackups(
    paths: string[],
    eraseIn: (path: string) => Promise<void>,
  ): Promise<string[]> {
    const { log } = this.deps.platform;
    const failed: string[] = [];
    for (const path of paths) {
      await eraseIn(path).catch((error) => {
        log.warn('History could not be erased in a backup', { path, cause: messageOf(error) });
        failed.push(path);
      });
    }
    await this.thread.stop();
    return failed;
  }

  /** A file's latest text is kept for its next save to be compared with. Hashes are enough for that. */
  private async redactBaselines({ repoId, symbolIds }: Erasure, paths: string[]): Promise<void> {
    const { platform, readers } = this.deps;
    for (const baselines of Baselines.allOf(platform.userDb, repoId)) {
      for (const path of new Set(paths)) {
        const baseline = baselines.get(path);
        if (!baseline?.text && !baseline?.outline) continue;
        const redacted = await readers.during(() =>
          readers.call('redact', baselines.root, { baseline, symbolIds }, 1),
        );
        // A save may have come meanwhile, and its text is new.
        if (baselines.get(path)?.hash === baseline.hash) baselines.put(redacted);
      }
    }
  }
}
