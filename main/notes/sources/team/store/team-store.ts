import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { watch, type FSWatcher } from 'chokidar';
import { Debounce } from '../../../../platform/debounce';
import { CairnError } from '../../../../platform/errors';
import { pathInside } from '../../../../platform/paths';
import type { Platform } from '../../../../platform/platform';
import { SerialQueue } from '../../../../platform/serial-queue';
import { TextVectors, type Embedder } from '../../../../search';
import type { Entry } from './entry';
import { configOf, STORE_PATH, type TeamConfig } from './location';
import { isInside, readSnapshot, type Snapshot } from './snapshot';

export type StoreHost = Pick<Platform, 'clock' | 'log'> & { embedder: Embedder };

const QUIET_MS = 100;

/** One project's store. The files are the truth: each read checks them again. */
export class TeamStore {
  readonly folder: string;
  /** Of the entries, by path. */
  readonly vectors: TextVectors<string>;

  private readonly listeners = new Map<string, () => void>();
  private known: Snapshot | undefined;
  private readonly queue = new SerialQueue();
  private watching: { watcher: FSWatcher; debounce: Debounce } | undefined;

  constructor(
    readonly project: string,
    private readonly host: StoreHost,
  ) {
    this.folder = join(project, STORE_PATH);
    this.vectors = new TextVectors(host, (path) => gistOf(this.known?.entry(path)));
  }

  get config(): TeamConfig {
    return configOf(this.project);
  }

  read(): Snapshot {
    if (!isInside(this.project, STORE_PATH)) {
      const message = `${this.folder} is a link to a folder outside the project.`;
      throw new CairnError('forbidden', message, 'Put the store itself in the project.');
    }
    const before = this.known;
    const now = (this.known = readSnapshot(this.folder, before));
    if (now === before) return now;
    for (const { path } of before?.entries ?? [])
      if (!now.texts.has(path)) this.vectors.delete(path);
    for (const entry of now.entries) {
      this.vectors.set(entry.path, createHash('sha1').update(gistOf(entry)).digest('hex'));
    }
    return now;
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

  /** Tells a checkout of edits by hand from now on, also to a store that does not exist yet. */
  watch(root: string, onStir: () => void): void {
    this.listeners.set(root, onStir);
    if (this.watching) return;
    const debounce = new Debounce(this.host.clock, () => this.listeners.forEach((tell) => tell()));
    const stir = (): void => debounce.trigger(QUIET_MS);
    const ignored = (path: string): boolean =>
      !/^(?:\.agents(?:\/memory(?:\/.*)?)?)?$/.test(pathInside(this.project, path) ?? '..');
    const watcher = watch(this.project, { ignored, ignoreInitial: true, followSymlinks: false });
    this.watching = {
      watcher: watcher.on('all', stir).on('ready', stir).on('error', stir),
      debounce,
    };
  }

  async close(): Promise<void> {
    await Promise.all([this.watching?.watcher.close(), this.queue.ended()]);
    this.watching?.debounce.cancel();
    this.vectors.clear();
  }
}

/** What an entry is about: its description and its fact, without the reasons. */
export function gistOf(entry: Pick<Entry, 'description' | 'body'> | undefined): string {
  return entry ? `${entry.description}\n${entry.body.split(/^\*\*Why/m)[0]?.trim()}` : '';
}
