import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { GitLocation } from '../../platform/git/location';
import { tryGit } from '../../platform/git/run-git';
import { statInPlace } from '../../platform/paths';
import { blobIdOf } from '../store/packing';
import type { SeenFile } from './seen-files';

/** A `git status` in the same command line writes the index again within this time. */
const NEXT_COMMAND_MS = 100;
/** The coarsest step of a file's times, on disks that keep its age. */
const TICK_MS = 16;
/** How long git is taken to have held its index, where ages do not say. */
const USUAL_LOCK_MS = 250;

/**
 * `git restore` and `git checkout -- file` move no ref. They are known by when they write: while
 * git holds its index. The lock file becomes the index, which is therefore as old as the lock.
 */
export class IndexWrites {
  private readonly spans: { began: number; ended: number }[] = [];

  constructor(
    private readonly root: string,
    private readonly location: GitLocation,
    /** NTFS hands a file's age on to one that replaces it within 15 seconds. */
    private readonly agesHold = process.platform !== 'win32',
  ) {}

  /** Takes note of the latest write, before another replaces it. Some disks keep no file's age. */
  look(): void {
    const stats = statSync(join(this.location.gitDir, 'index'), { throwIfNoEntry: false });
    if (!stats?.birthtimeMs) return;
    const began = this.agesHold ? stats.birthtimeMs : stats.mtimeMs - USUAL_LOCK_MS;
    this.spans.push({ began, ended: stats.mtimeMs });
  }

  async haveRestored(file: SeenFile, isIn: (tree: string) => Promise<boolean>): Promise<boolean> {
    const { path, content, writtenAt } = file;
    const span = this.spans.find(({ ended }) => writtenAt <= ended);
    if (!content || !span || writtenAt < span.began - NEXT_COMMAND_MS) return false;
    // Git replaces a file, where most editors write into it.
    const madeAt = this.agesHold ? (statInPlace(this.root, path)?.birthtimeMs ?? 0) : writtenAt;
    if (madeAt < Math.min(span.began, writtenAt - TICK_MS)) return false;
    if (await isIn('HEAD')) return true;
    if (madeAt < span.began) return false;

    const staged = (await tryGit(this.root, ['rev-parse', '-q', '--verify', `:0:${path}`]))?.trim();
    return staged === blobIdOf(content.text) && !this.wasStoredSince(staged, span.began);
  }

  /** A save and its `git add` can fall in one tick of the disk's clock, but that stores a blob. */
  private wasStoredSince(blob: string, time: number): boolean {
    const path = join(this.location.commonDir, 'objects', blob.slice(0, 2), blob.slice(2));
    return (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= time;
  }
}
