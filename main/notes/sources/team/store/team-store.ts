import { join } from 'node:path';
import { CairnError } from '../../../../platform/errors';
import { SerialQueue } from '../../../../platform/serial-queue';
import type { VectorHost } from '../../../../search';
import { Follower, type FollowerHost } from '../../../files/follower';
import type { WholeNote } from '../../../note';
import { NoteIndex } from '../../../note-index';
import { noteOf } from './entry-note';
import { configOf, STORE_PATH, type TeamConfig } from './location';
import { isInside, readSnapshot, storeFolders, straysIn, type Snapshot } from './snapshot';

export type StoreHost = FollowerHost & VectorHost;

/** One project's store. The files are the truth: each read checks them again. */
export class TeamStore {
  readonly folder: string;
  /** Of the entries as they were last read, by path. */
  readonly notes: NoteIndex<WholeNote>;

  private readonly follower: Follower;
  private readonly queue = new SerialQueue();
  private known: Snapshot | undefined;
  private isOutdated = true;

  /** `onChange` hears of edits from the first read on, also to a store that does not exist yet. */
  constructor(
    readonly project: string,
    host: StoreHost,
    onChange: () => void,
  ) {
    this.folder = join(project, STORE_PATH);
    this.notes = new NoteIndex(host);
    this.follower = new Follower(storeFolders(this.folder), host, () => {
      if (!this.isOutdated) queueMicrotask(onChange);
      this.isOutdated = true;
    });
  }

  get config(): TeamConfig {
    return configOf(this.project);
  }

  /** The same snapshot for as long as no file changes. */
  read(): Snapshot {
    if (!isInside(this.project, STORE_PATH)) {
      const message = `${this.folder} is a link to a folder outside the project.`;
      throw new CairnError('forbidden', message, 'Put the store itself in the project.');
    }
    this.follower.refreshAll();
    const hasSameStrays = this.known?.strays.join() === straysIn(this.folder).join();
    if (this.known && hasSameStrays && !this.isOutdated) return this.known;
    const snapshot = (this.known = readSnapshot(this.folder));
    this.isOutdated = false;
    this.notes.replaceAll(snapshot.entries.map((entry) => noteOf(entry, snapshot, this.folder)));
    return snapshot;
  }

  /** As it was last read, without a look at the disk. Undefined if it cannot be read. */
  peek(): Snapshot | undefined {
    try {
      return this.known ?? this.read();
    } catch {
      return undefined;
    }
  }

  /** Runs `work` when the writes before it have ended, so that none is lost to another. */
  inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    return this.queue.take(work);
  }

  async close(): Promise<void> {
    this.follower.close();
    await this.queue.ended();
    this.notes.vectors.clear();
  }
}
