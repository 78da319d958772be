import { statInPlace } from '../../platform/paths';
import type { GitObjects } from '../../platform/git/objects';
import { tryGit } from '../../platform/git/run-git';
import type { SeenFile } from './seen-files';

interface Stash {
  id: string;
  /** Cut to whole seconds. */
  madeAt: number;
}

/** A stash that was pushed or popped. It wrote its files by `endedAt`. */
interface StashEvent extends Stash {
  wasPushed: boolean;
  endedAt: number;
}

const EVENTS_KEPT = 5;
/** A push that takes longer to write its files does so with a reset, which HEAD's log shows. */
export const PUSH_MS = 2500;

/** Follows a repository's stashes, which write files and need not move HEAD. */
export class Stashes {
  private listed: Promise<Stash[]>;
  /** The latest first. */
  private known: Stash[] = [];
  /** The files of one stash may be heard of in several turns. */
  private events: StashEvent[] = [];

  constructor(
    private readonly root: string,
    private readonly objects: () => GitObjects,
  ) {
    this.listed = this.list();
  }

  get exist(): boolean {
    return this.known.length > 0;
  }

  /** `endedAt` is when git last wrote anything. */
  async look(endedAt: number): Promise<void> {
    const before = await this.listed;
    const now = await (this.listed = this.list());
    const onlyIn = (some: Stash[], others: Stash[], wasPushed: boolean): StashEvent[] =>
      some
        .filter(({ id }) => !others.some((other) => other.id === id))
        .map((stash) => ({ ...stash, wasPushed, endedAt }));
    const events = [...this.events, ...onlyIn(before, now, false), ...onlyIn(now, before, true)];
    this.events = events.slice(-EVENTS_KEPT);
  }

  /** The trees that a pop or an apply may have taken this file from. The third parent's are untracked. */
  treesFor({ writtenAt, content }: SeenFile): string[] {
    const popped = this.events.filter((each) => !each.wasPushed && writtenAt <= each.endedAt);
    if (!content) return popped.map(({ id }) => id);
    return [...popped, ...this.known.slice(0, 1)].flatMap(({ id }) => [id, `${id}^3`]);
  }

  /**
   * Whether a push took work out of this file: all of it, or what was staged or picked. If the blob
   * that it had `before` held no work, what it holds now is somebody's save, however soon it came.
   */
  async haveSetAside({ path, content, writtenAt }: SeenFile, before?: string): Promise<boolean> {
    const madeAt = statInPlace(this.root, path)?.birthtimeMs || writtenAt;
    for (const stash of this.events) {
      const isThen = writtenAt <= stash.endedAt && writtenAt < stash.madeAt + PUSH_MS;
      // Git replaces a file, where most editors write into it.
      if (!stash.wasPushed || !isThen || (content && madeAt < stash.madeAt)) continue;
      const [own, base, untracked] = await this.blobsOf(stash, path);
      if (before !== base && (own !== base || untracked)) return true;
    }
    return false;
  }

  /** Whether the latest stash keeps this content of a file. */
  async keep(path: string, blob: string | undefined): Promise<boolean> {
    const [latest] = this.known;
    if (!latest || blob === undefined) return false;
    return (await this.blobsOf(latest, path))[0] === blob;
  }

  private blobsOf({ id }: Stash, path: string): Promise<(string | undefined)[]> {
    const blobIn = async (tree: string) => (await this.objects().blob(`${tree}:${path}`))?.id;
    return Promise.all([id, `${id}^1`, `${id}^3`].map(blobIn));
  }

  private async list(): Promise<Stash[]> {
    const log = await tryGit(this.root, ['log', '-g', '--format=%H %ct', 'refs/stash', '--']);
    const entries = Array.from((log ?? '').matchAll(/^(\w+) (\d+)$/gm));
    return (this.known = entries.map(([, id = '', seconds]) => ({
      id,
      madeAt: Number(seconds) * 1000,
    })));
  }
}
