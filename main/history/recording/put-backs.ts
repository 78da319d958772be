import { statSync } from 'node:fs';
import { join } from 'node:path';
import { statInPlace } from '../../platform/paths';
import { MINUTE_MS } from '../../platform/clock';
import { gitLocationAt } from '../../platform/git/location';
import type { FilePair } from '../diffing/protocol';
import { blobIdOf } from '../store/packing';
import type { SeenFile } from './seen-files';

interface Taken {
  path: string;
  blob: string | undefined;
  time: number;
}

/** How long hooks may run. */
const LONGEST_MS = 10 * MINUTE_MS;
/** Between two git commands of one script. */
const NEXT_COMMAND_MS = 300;

/**
 * Tools that run hooks take unstaged work out with a restore, and put it back with `git apply`. If a
 * hook's changes are in the way, they throw those away first. None of it is anyone's attempt.
 */
export class PutBacks {
  private taken: Taken[] = [];

  constructor(private readonly root: string) {}

  noteRestore(pairs: FilePair[], time: number): void {
    const earlier = this.taken.filter((each) => time - each.time < LONGEST_MS);
    this.taken = [
      ...earlier,
      ...pairs.map(({ path, before }) => ({ path, blob: before?.blob, time })),
    ];
  }

  /** When a restore took away what git has now put back in one of these files, if it has. */
  takenAt(files: SeenFile[], time: number): number | undefined {
    const gitDir = this.taken.length > 0 && gitLocationAt(this.root)?.gitDir;
    const index = gitDir && statSync(join(gitDir, 'index'), { throwIfNoEntry: false });
    if (!index) return undefined;
    const isGits = ({ path, writtenAt }: SeenFile): boolean =>
      [writtenAt, statInPlace(this.root, path)?.birthtimeMs ?? 0].every(
        (at) => Math.abs(at - index.mtimeMs) < NEXT_COMMAND_MS,
      );
    const returned = this.returnedIn(files.filter(isGits));
    return returned.findLast((each) => time - each.time < LONGEST_MS)?.time;
  }

  forgetReturned(files: SeenFile[]): void {
    const returned = new Set(this.returnedIn(files));
    this.taken = this.taken.filter((each) => !returned.has(each));
  }

  private returnedIn(files: SeenFile[]): Taken[] {
    const contents = new Map(files.map(({ path, content }) => [path, content]));
    return this.taken.filter(({ path, blob }) => {
      const content = contents.get(path);
      return content !== undefined && blobIdOf(content.text) === blob;
    });
  }
}
