import { watch, type FSWatcher } from 'chokidar';
import { basename, resolve } from 'node:path';
import type { Clock } from '../../platform/clock';
import { Debounce } from '../../platform/debounce';
import { nameOf, parentOf, pathInside, ROOT, statInPlace } from '../../platform/paths';
import { isMedia } from '../files/file-kinds';
import { RULE_FILE_NAMES, type IgnoreRules } from '../files/ignore-rules';

export interface FolderListener {
  /** This file, or anything in this folder, may have changed. */
  onChange: (path: string) => void;
  /** The rules or the root itself have changed, and this watcher is out of date. */
  onOutdated: () => void;
  onError: (error: unknown) => void;
}

/** Once chokidar has found no new folder for this long, it is taken to have found them all. */
const SETTLE_MS = 1000;

/**
 * Says which paths of a checkout may have changed. It listens to chokidar's raw events, which come
 * in the same turn as the system's own, and has chokidar keep track of folders alone.
 */
export class FolderWatcher {
  private readonly watcher: FSWatcher;
  private readonly newFolders = new Set<string>();
  private readonly settling: Debounce;
  private ready = false;

  constructor(
    private readonly rules: IgnoreRules,
    clock: Clock,
    private readonly listener: FolderListener,
  ) {
    this.settling = new Debounce(clock, () => this.settle());
    this.watcher = watch(rules.root, {
      ignored: (path, stats) => stats !== undefined && !(stats.isDirectory() && this.wants(path)),
      ignoreInitial: true,
      ignorePermissionErrors: true,
      followSymlinks: false,
      atomic: false,
    })
      .on('raw', (event, name, details) => this.onRaw(event, name, details as RawDetails))
      .on('addDir', (absolute) => this.onNewFolder(pathInside(rules.root, absolute)))
      .on('error', listener.onError)
      .on('ready', () => {
        this.ready = true;
        listener.onChange(ROOT);
      });
  }

  /** Folders that may not be watched yet, where silence proves nothing. */
  unwatched(): string[] {
    return this.ready ? [...this.newFolders] : [ROOT];
  }

  close(): Promise<void> {
    this.settling.cancel();
    return this.watcher.close();
  }

  private wants(absolute: string): boolean {
    const path = pathInside(this.rules.root, absolute);
    return path !== undefined && !this.rules.excluding(path, true);
  }

  private onRaw(event: string, name: string | null, { watchedPath }: RawDetails): void {
    const { root } = this.rules;
    const path = pathInside(root, resolve(watchedPath ?? root, name ?? ''));
    if (path === undefined) return;
    if (path === ROOT || name === null) return this.listener.onChange(path);
    if (this.rules.excluding(parentOf(path), true)) return;

    const hasMoved = event === 'rename';
    // A folder's own removal is reported as if it were that of a child with its name.
    const mayBeRoot = hasMoved && path === basename(root);
    const isRuleFile = RULE_FILE_NAMES.has(nameOf(path)) && (hasMoved || nameOf(path) !== '.git');
    if (mayBeRoot || isRuleFile) return this.listener.onOutdated();

    if (hasMoved) this.rules.forget(path);
    if (hasMoved && statInPlace(root, path)?.isDirectory()) this.onNewFolder(path);
    else if (hasMoved || !(isMedia(path) || this.rules.excluding(path, false)))
      this.listener.onChange(path);
  }

  private onNewFolder(path: string | undefined): void {
    if (path === undefined) return;
    if (!this.isInNewFolder(path)) this.newFolders.add(path);
    this.settling.trigger(SETTLE_MS);
    this.listener.onChange(path);
  }

  private isInNewFolder(path: string): boolean {
    return this.newFolders.has(path) || (path !== ROOT && this.isInNewFolder(parentOf(path)));
  }

  private settle(): void {
    for (const path of this.newFolders) this.listener.onChange(path);
    this.newFolders.clear();
  }
}

interface RawDetails {
  watchedPath?: string;
}
