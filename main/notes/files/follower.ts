import { existsSync, watch, type FSWatcher } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { systemCodeOf } from '../../platform/errors';
import { stampFrom } from '../../platform/file-stamp';
import type { Platform } from '../../platform/platform';
import { SerialQueue } from '../../platform/serial-queue';
import type { Folders, Found } from './folders';

export type FollowerHost = Pick<Platform, 'clock' | 'log' | 'settings'>;

/** A file as it is now. One that is not found has gone. */
export type FileChange = [path: string, Found | undefined];

/** Up to this many files are simply all looked at for each call, which no lost event can fool. */
const FEW_FILES = 200;
const FILES_PER_TURN = 100;
/** Editors save in several steps. */
const SETTLE_MS = 30;

/**
 * Keeps a source in step with its files. It watches folders with Node's own watcher:
 * chokidar would list a folder of thousands of memories again each time that one is written.
 */
export class Follower {
  private readonly watchers = new Map<string, FSWatcher>();
  private readonly stirred = new Set<string>();
  private scannedAt: number | undefined;
  private isBlind = false;
  private closed = false;
  private readonly queue = new SerialQueue();
  private cancelTimer: (() => void) | undefined;

  constructor(
    private folders: Folders,
    private readonly host: FollowerHost,
    private readonly onChanges: (changes: FileChange[]) => void,
    /** Of the files that the source has read already, by path. */
    private readonly stamps = new Map<string, string>(),
  ) {}

  /** Resolves when the source has heard of all that was saved before the call. */
  caughtUp(): Promise<void> {
    return this.queue.take(() => this.readChanges());
  }

  /** Looks at these files at once. `force` is for those whose stamp may be too coarse to differ. */
  refresh(paths: readonly string[], { force = false } = {}): void {
    const files = paths
      .filter((path) => this.folders.layout.isNoteFile(path))
      .map((path): FileChange => [path, this.folders.find(path)])
      .filter((file) => force || !this.isCurrent(file));
    if (files.length === 0) return;
    for (const [path, found] of files) {
      if (found) this.stamps.set(path, stampFrom(found.stats));
      else this.stamps.delete(path);
    }
    this.onChanges(files);
  }

  /** As `caughtUp`, for a caller that cannot wait. */
  refreshAll(): void {
    this.refresh(this.scan());
  }

  moveTo(folders: Folders): void {
    this.folders = folders;
    this.scannedAt = undefined;
  }

  close(): void {
    this.closed = true;
    this.cancelTimer?.();
    for (const folder of [...this.watchers.keys()]) this.unwatch(folder);
  }

  private async readChanges(): Promise<void> {
    const { clock, settings } = this.host;
    const age = clock.now() - (this.scannedAt ?? -Infinity);
    const isScanDue = this.isBlind || age >= settings.current.reconcile_interval_ms;
    if (!isScanDue && this.stamps.size > FEW_FILES) {
      // The second turn is sure to come after the system's pending events.
      await nextTurn();
      await nextTurn();
    }
    if (this.closed) return;
    const needsScan = isScanDue || this.scannedAt === undefined || this.stamps.size <= FEW_FILES;
    const paths = needsScan ? this.scan() : [...this.stirred];
    this.stirred.clear();
    for (let start = 0; start < paths.length && !this.closed; start += FILES_PER_TURN) {
      this.refresh(paths.slice(start, start + FILES_PER_TURN));
      await nextTurn();
    }
  }

  /** The paths that differ from what the source has read. */
  private scan(): string[] {
    this.scannedAt = this.host.clock.now();
    this.isBlind = false;
    const unseen = new Set(this.watchers.keys());
    const files = this.folders.list((absolute, path) => {
      // A folder that is not there yet shows itself in the nearest one above it.
      let watched = absolute;
      while (!existsSync(watched) && watched !== dirname(watched)) watched = dirname(watched);
      if (unseen.delete(watched) || this.closed) return;
      const awaited = absolute.slice(watched.length).split(/[/\\]/).find(Boolean);
      this.watch(watched, path, awaited);
    });
    for (const folder of unseen) this.unwatch(folder);

    const gone = [...this.stamps.keys()].filter((path) => !files.has(path));
    const changed = [...files].filter((file) => !this.isCurrent(file));
    return [...gone, ...changed.map(([path]) => path)];
  }

  private isCurrent([path, found]: FileChange): boolean {
    return this.stamps.get(path) === (found && stampFrom(found.stats));
  }

  private watch(absolute: string, folder: string, awaited: string | undefined): void {
    const { layout } = this.folders;
    const onEvent = (_event: string, name: string | null): void => {
      const path = folder === '' ? name : `${folder}/${name}`;
      if (!name || !path || name === basename(absolute) || name === awaited)
        this.scanAgain(absolute);
      else if (awaited || name.endsWith('.tmp')) return;
      else if (layout.isNoteFile(path)) this.stirred.add(path);
      else if (layout.mayHoldNotes(path)) this.scanAgain(join(absolute, name));
      else return;
      this.cancelTimer ??= this.host.clock.after(SETTLE_MS, () => this.settle());
    };
    try {
      const watcher = watch(absolute, { persistent: false }, onEvent);
      this.unwatch(absolute);
      this.watchers.set(absolute, watcher);
      watcher.on('error', () => this.scanAgain(absolute));
    } catch (error) {
      if (systemCodeOf(error) !== 'ENOENT') this.isBlind = true;
    }
  }

  /** A folder may have been replaced, and then the watches on it and below it are dead. */
  private scanAgain(changed: string): void {
    this.scannedAt = undefined;
    const dead = [...this.watchers.keys()].filter((each) => each.startsWith(changed));
    for (const folder of dead) this.unwatch(folder);
  }

  private unwatch(folder: string): void {
    this.watchers.get(folder)?.close();
    this.watchers.delete(folder);
  }

  private settle(): void {
    this.cancelTimer = undefined;
    this.caughtUp().catch((error) => this.host.log.error('Notes could not be read', error));
  }
}
