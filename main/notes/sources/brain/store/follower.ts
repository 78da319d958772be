import { watch, type FSWatcher } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { systemCodeOf } from '../../../../platform/errors';
import type { Platform } from '../../../../platform/platform';
import { SerialQueue } from '../../../../platform/serial-queue';
import type { BrainIndex, DocumentChange } from './brain-index';
import { isDocumentPath, statOf, type Folders, type Found } from './folders';

/** Up to this many files are simply all looked at for each call, which no lost event can fool. */
const FEW_FILES = 200;
const FILES_PER_TURN = 100;
/** Editors save in several steps. */
const SETTLE_MS = 30;

/**
 * Keeps a brain's index in step with its files. It watches folders with Node's own watcher:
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
    private readonly index: BrainIndex,
    private readonly host: Pick<Platform, 'clock' | 'log' | 'settings'>,
    private readonly onChanges: (changes: DocumentChange[]) => void,
  ) {}

  /** Resolves when the index holds all that was saved before the call. */
  caughtUp(): Promise<void> {
    return this.queue.take(() => this.catchUp());
  }

  /** Looks at these files at once. `force` is for those whose stamp may be too coarse to differ. */
  refresh(paths: readonly string[], { force = false, hidden = false } = {}): void {
    const files = paths
      .filter(isDocumentPath)
      .map((path): [string, Found | undefined] => [path, this.folders.find(path)])
      .filter(([path, found]) => force || !this.index.isCurrent(path, found?.stats));
    if (files.length > 0) this.onChanges(this.index.update(files, { hidden }));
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

  private async catchUp(): Promise<void> {
    const { clock, settings } = this.host;
    const age = clock.now() - (this.scannedAt ?? -Infinity);
    const isScanDue = this.isBlind || age >= settings.current.reconcile_interval_ms;
    if (!isScanDue && this.index.fileCount > FEW_FILES) {
      // The second turn is sure to come after the system's pending events.
      await nextTurn();
      await nextTurn();
    }
    if (this.closed) return;
    const needsScan =
      isScanDue || this.scannedAt === undefined || this.index.fileCount <= FEW_FILES;
    const paths = needsScan ? this.scan() : [...this.stirred];
    this.stirred.clear();
    for (let start = 0; start < paths.length && !this.closed; start += FILES_PER_TURN) {
      this.refresh(paths.slice(start, start + FILES_PER_TURN));
      await nextTurn();
    }
  }

  /** The paths that differ from the index. */
  private scan(): string[] {
    this.scannedAt = this.host.clock.now();
    this.isBlind = false;
    const unseen = new Set(this.watchers.keys());
    const files = this.folders.list((absolute, path) => {
      if (!unseen.delete(absolute)) this.watch(absolute, path);
    });
    for (const folder of unseen) this.unwatch(folder);

    const gone = [...this.index.paths()].filter((path) => !files.has(path));
    const changed = [...files].filter(([path, file]) => !this.index.isCurrent(path, statOf(file)));
    return [...gone, ...changed.map(([path]) => path)];
  }

  private watch(absolute: string, folder: string): void {
    const onEvent = (_event: string, name: string | null): void => {
      if (name?.endsWith('.tmp')) return;
      const path = folder === '' ? name : `${folder}/${name}`;
      if (name && path && isDocumentPath(path)) this.stirred.add(path);
      else this.scanAgain(name && join(absolute, name));
      this.cancelTimer ??= this.host.clock.after(SETTLE_MS, () => this.settle());
    };
    try {
      const watcher = watch(absolute, { persistent: false }, onEvent);
      this.watchers.set(absolute, watcher);
      watcher.on('error', () => this.scanAgain(absolute));
    } catch (error) {
      if (systemCodeOf(error) !== 'ENOENT') this.isBlind = true;
    }
  }

  /** A folder may have been replaced, and then the watches on it and below it are dead. */
  private scanAgain(changed: string | null): void {
    this.scannedAt = undefined;
    const dead = [...this.watchers.keys()].filter((each) => changed && each.startsWith(changed));
    for (const folder of dead) this.unwatch(folder);
  }

  private unwatch(folder: string): void {
    this.watchers.get(folder)?.close();
    this.watchers.delete(folder);
  }

  private settle(): void {
    this.cancelTimer = undefined;
    this.caughtUp().catch((error) => this.host.log.error('A brain could not be read', error));
  }
}
