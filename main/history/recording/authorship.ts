import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pause, systemClock } from '../../platform/clock';
import { gitLocationAt, type GitLocation } from '../../platform/git/location';
import type { GitObjects } from '../../platform/git/objects';
import { decodeText } from '../../platform/text';
import { ourSideOf } from '../diffing/outline';
import type { HeadLog, Move } from './head-log';
import { IndexWrites } from './index-writes';
import type { SeenFile } from './seen-files';

export interface Verdict {
  /** `commit` when git wrote it for a commit of its own, which is then the only episode. */
  by: 'save' | 'checkout' | 'restore' | 'commit';
  /** How many of the pending moves came before it. */
  after: number;
}

const FILES_AT_A_TIME = 50;

// These are spans of the disk's clock, and of another program's work, so no other clock would do.
const POLL_MS = 25;
/** Git writes files first and moves HEAD last. After this much silence it has finished. */
const QUIET_MS = 400;
/** The untracked files of a stash come back last, this long after the index is written. */
const UNSTASHING_MS = 200;
/** A lock that is older was left by a crash, and a git that is busy for longer is not waited for. */
const LONGEST_MS = 10_000;

/** Tells the files that somebody saved from those that git wrote, by their time and their content. */
export class Authorship {
  private stashes: string[];

  constructor(
    private readonly root: string,
    private readonly log: HeadLog,
    private readonly objects: () => GitObjects,
    private readonly signal: AbortSignal,
  ) {
    this.stashes = stashesOf(gitLocationAt(root));
  }

  async judge(files: SeenFile[]): Promise<Map<SeenFile, Verdict>> {
    const verdicts = new Map<SeenFile, Verdict>();
    const location = gitLocationAt(this.root);
    if (location) await this.findGitsWork(location, files, verdicts);
    for (const file of files.filter((each) => !verdicts.has(each))) {
      const { pending } = this.log;
      const earlier = pending.filter(({ endedAt }) => !file.content || endedAt <= file.writtenAt);
      verdicts.set(file, { by: 'save', after: earlier.length });
    }
    return verdicts;
  }

  /** Whether the file is in this commit or tree just as it was seen, or is absent from both. */
  async isIn(revision: string | null, { path, content }: SeenFile): Promise<boolean> {
    const blob = revision === null ? undefined : await this.objects().blob(`${revision}:${path}`);
    return (blob && decodeText(blob.bytes)) === content?.text;
  }

  private async findGitsWork(
    location: GitLocation,
    files: SeenFile[],
    verdicts: Map<SeenFile, Verdict>,
  ): Promise<void> {
    const timeOf = (name: string): number => modifiedAt(join(location.gitDir, name));
    const isLocked = (): boolean => systemClock.now() - timeOf('index.lock') < LONGEST_MS;
    const lastActivityAt = (): number => Math.max(timeOf('index'), timeOf(join('logs', 'HEAD')));
    // Whatever git writes, it writes its index afterwards. Most saves are settled by this alone.
    const since = isLocked()
      ? Infinity
      : lastActivityAt() + (this.stashes.length > 0 ? UNSTASHING_MS : 0);
    const doubtful = new Set(files.filter(({ writtenAt }) => writtenAt <= since));
    const tried = new Set<Move>();
    const indexWrites = new IndexWrites(this.root, location);
    const deadline = systemClock.now() + LONGEST_MS;

    while (doubtful.size > 0) {
      const isQuiet = !isLocked() && Math.abs(systemClock.now() - lastActivityAt()) > QUIET_MS;
      indexWrites.look();
      if (this.log.isKept) this.log.poll();
      else await this.log.refresh();
      for (const move of this.log.known().filter((each) => !tried.has(each))) {
        tried.add(move);
        for (const file of await this.explainedBy(move, [...doubtful])) {
          verdicts.set(file, this.verdictOf(move));
          doubtful.delete(file);
        }
      }
      if (doubtful.size === 0 || isQuiet || systemClock.now() > deadline) break;
      await pause(systemClock, POLL_MS);
      this.signal.throwIfAborted();
    }
    if (doubtful.size === 0) {
      // A stash that is pushed with a reset is explained by that, and may be popped later.
      if (tried.size > 0) this.stashes = [...new Set([...this.stashes, ...stashesOf(location)])];
      return;
    }

    const trees = this.treesWithoutMoves(location);
    for (const file of doubtful) {
      const text = file.content?.text ?? '';
      let isGits = ourSideOf(text) !== text;
      for (const { tree, endedAt } of trees) {
        // A stash's untracked files are no whole tree, so what they lack was not deleted by it.
        const canTell = file.content !== undefined || !tree.endsWith('^3');
        isGits ||= canTell && endedAt >= file.writtenAt && (await this.isIn(tree, file));
      }
      const after = this.log.pending.length;
      if (isGits) verdicts.set(file, { by: 'checkout', after });
      else if (await indexWrites.haveRestored(file, (tree) => this.isIn(tree, file))) {
        verdicts.set(file, { by: 'restore', after });
      }
    }
  }

  private async explainedBy(move: Move, files: SeenFile[]): Promise<SeenFile[]> {
    const explained: SeenFile[] = [];
    for (let from = 0; from < files.length; from += FILES_AT_A_TIME) {
      const some = files.slice(from, from + FILES_AT_A_TIME);
      const answers = await Promise.all(some.map((file) => this.explains(move, file)));
      explained.push(...some.filter((_, index) => answers[index]));
      this.signal.throwIfAborted();
    }
    return explained;
  }

  private async explains(move: Move, file: SeenFile): Promise<boolean> {
    if (move.endedAt < file.writtenAt || !(await this.isIn(move.to, file))) return false;
    return move.kind === 'reset' || !(await this.isIn(move.from, file));
  }

  private verdictOf(move: Move): Verdict {
    const index = this.log.pending.indexOf(move);
    if (move.kind === 'commit') return { by: 'save', after: Math.max(0, index) };
    return { by: move.kind === 'applied' ? 'commit' : 'checkout', after: index + 1 };
  }

  /** Where files come from when HEAD stays: a merge that has stopped, and a stash. */
  private treesWithoutMoves(location: GitLocation): { tree: string; endedAt: number }[] {
    const merge = join(location.gitDir, 'AUTO_MERGE');
    const merged = linesOf(merge).map((tree) => ({ tree, endedAt: modifiedAt(merge) }));

    const [before, now] = [this.stashes, stashesOf(location)];
    this.stashes = now;
    const changedAt = Math.max(
      ...['logs', 'logs/refs', 'logs/refs/stash'].map((name) =>
        modifiedAt(join(location.commonDir, name)),
      ),
    );
    // The third parent of a stash holds its untracked files.
    const endedAt = modifiedAt(join(location.gitDir, 'index')) + UNSTASHING_MS;
    const applied = [...merged, ...now.slice(-1).map((id) => ({ tree: `${id}^3`, endedAt }))];
    if (systemClock.now() - changedAt > LONGEST_MS) return applied;
    const popped = before.filter((id) => !now.includes(id)).flatMap((id) => [id, `${id}^3`]);
    const pushed = now.filter((id) => !before.includes(id)).map((id) => `${id}^1`);
    return [...applied, ...[...popped, ...pushed].map((tree) => ({ tree, endedAt: Infinity }))];
  }
}

function stashesOf(location: GitLocation | undefined): string[] {
  const entries = location ? linesOf(join(location.commonDir, 'logs', 'refs', 'stash')) : [];
  return entries.flatMap((entry) => entry.split(' ')[1] ?? []);
}

function linesOf(path: string): string[] {
  try {
    return readFileSync(path, 'utf8').split('\n').filter(Boolean);
  } catch {
    return [];
  }
}

function modifiedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? -Infinity;
}
