import { MINUTE_MS } from '../../platform/clock';
import { gitLocationAt, mainRootOf } from '../../platform/git/location';
import { recordsOf, tryGit } from '../../platform/git/run-git';
import type { Platform } from '../../platform/platform';
import { canonical, upwardsFrom } from '../../platform/paths';
import { worktreeHolding } from './choosing';
import { isVast } from './enrolling';
import type { Tracker } from './tracker';

/** Counting the files of a large repository is too slow to do for each call. */
const RECOUNT_MS = 10 * MINUTE_MS;

/** Indexes the git repository in which an agent starts to work. */
export class AutoIndexer {
  private readonly counts = new Map<string, { time: number; files: Promise<number> }>();

  constructor(
    private readonly platform: Platform,
    private readonly tracker: Tracker,
    private readonly add: (root: string) => Promise<unknown>,
  ) {}

  /** Resolves once the run has begun, or it is clear that there is to be none. It never fails. */
  async consider(folder: string): Promise<void> {
    try {
      const root = this.wantedRoot(folder);
      if (!root) return;
      const isSmall =
        (await this.filesIn(root)) <= this.platform.settings.current.auto_index_max_files;
      if (isSmall && this.wantedRoot(folder)) await this.add(root);
    } catch (error) {
      this.platform.log.error(`${folder} could not be indexed unasked`, error);
    }
  }

  private wantedRoot(folder: string): string | undefined {
    if (!this.platform.settings.current.auto_index) return undefined;
    if (worktreeHolding(this.tracker, folder)) return undefined;
    const location = [...upwardsFrom(canonical(folder))].map(gitLocationAt).find(Boolean);
    if (!location) return undefined;
    const main = mainRootOf(location) ?? location.root;
    const { catalog, identities } = this.tracker;
    const wasRemoved =
      catalog.wasRemoved(main) ||
      catalog.everKnown().some(({ id, removed }) => removed && identities.isAt(id, main));
    return isVast(main) || wasRemoved ? undefined : location.root;
  }

  private filesIn(root: string): Promise<number> {
    const time = this.platform.clock.now();
    let count = this.counts.get(root);
    if (!count || time - count.time > RECOUNT_MS) {
      const listing = tryGit(root, [
        'ls-files',
        '-z',
        '--cached',
        '--others',
        '--exclude-standard',
      ]);
      const files = listing.then((all) => (all === undefined ? Infinity : recordsOf(all).length));
      this.counts.set(root, (count = { time, files }));
    }
    return count.files;
  }
}
