import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pause, systemClock } from '../../platform/clock';
import { gitLocationAt, type GitLocation } from '../../platform/git/location';
import type { GitObjects } from '../../platform/git/objects';
import { tryGit } from '../../platform/git/run-git';
import { decodeText } from '../../platform/text';
import { ourSideOf } from '../diffing/outline';
import type { Baselines } from '../store/baselines';
import { TABLE_LIST, type HeadLog, type Move } from './head-log';
import { IndexWrites } from './index-writes';
import type { SeenFile } from './seen-files';
import { PUSH_MS, Stashes } from './stashes';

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
  private readonly stashes: Stashes;

  constructor(
    private readonly root: string,
    private readonly log: HeadLog,
    private readonly baselines: Baselines,
    private readonly objects: () => GitObjects,
    private readonly signal: AbortSignal,
  ) {
    this.stashes = new Stashes(root, objects);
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
    const stashedAt = (): number => modifiedAt(join(location.commonDir, 'logs', 'refs', 'stash'));
    const lastActivityAt = (): number =>
      Math.max(stashedAt(), ...['index', join('logs', 'HEAD'), TABLE_LIST].map(timeOf));
    // Whatever git writes, it writes its index afterwards, except for a stash. Most saves are
    // settled by this alone.
    const since = isLocked()
      ? Infinity
      : Math.max(
          lastActivityAt() + (this.stashes.exist ? UNSTASHING_MS : 0),
          stashedAt() + PUSH_MS,
          timeOf(TABLE_LIST) + UNSTASHING_MS,
        );
    const doubtful = new Set(files.filter(({ writtenAt }) => writtenAt <= since));
    const tried = new Set<Move>();
    const indexWrites = new IndexWrites(this.root, location);
    const deadline = systemClock.now() + LONGEST_MS;

    while (doubtful.size > 0) {
      const isQuiet = !isLocked() && Math.abs(systemClock.now() - lastActivityAt()) > QUIET_MS;
      indexWrites.look();
      await (this.log.isKept ? this.log.poll() : this.log.refresh());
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
    if (doubtful.size === 0 && verdicts.size === 0) return;
    // Also when a reset has explained it all: that stash may be popped later.
    await this.stashes.look(lastActivityAt() + UNSTASHING_MS);
    if (doubtful.size === 0) return;

    // A merge that has stopped leaves its tree here, in a file or in the reftable.
    const merged = await tryGit(this.root, ['rev-parse', '-q', '--verify', 'AUTO_MERGE']);
    const mergedAt = Math.max(timeOf('AUTO_MERGE'), timeOf(TABLE_LIST));
    for (const file of doubtful) {
      const merges = merged && file.writtenAt <= mergedAt ? [merged.trim()] : [];
      const after = this.log.pending.length;
      if (await this.isGitsWithoutMove(file, merges)) verdicts.set(file, { by: 'checkout', after });
      else if (await indexWrites.haveRestored(file, (tree) => this.isIn(tree, file))) {
        verdicts.set(file, { by: 'restore', after });
      }
    }
  }

  /** Where files come from when HEAD stays: a merge that has stopped, and a stash. */
  private async isGitsWithoutMove(file: SeenFile, merges: string[]): Promise<boolean> {
    const text = file.content?.text ?? '';
    const before = this.baselines.get(file.path)?.blob;
    if (ourSideOf(text) !== text || (await this.stashes.haveSetAside(file, before))) return true;
    // To go back from what a stash keeps throws nothing away.
    if (await this.isIn('HEAD', file)) return this.stashes.keep(file.path, before);
    const trees = [...merges, ...this.stashes.treesFor(file)];
    for (const tree of trees) if (await this.isIn(tree, file)) return true;
    return false;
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
}

function modifiedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? -Infinity;
}
