import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../../platform/errors';
import { stampOf } from '../../../platform/file-stamp';
import { gitLocationAt, type GitLocation } from '../../../platform/git/location';
import { readHead } from '../../../platform/git/refs';
import { runGit, tryGit } from '../../../platform/git/run-git';
import type { Platform } from '../../../platform/platform';
import { SerialQueue } from '../../../platform/serial-queue';
import { isRootPresent } from '../../files/root-folder';
import { examine, marksOf, namesIn } from './folder';
import { commitsOf, isItself, kinshipOf, type Kinship } from './kinship';
import { hasUsedBrain, readIdentities, writeIdentity, type Identity } from './record';
import { LIST_REMOTES, remotesIn } from './remotes';

const ROOT_COMMITS_KEPT = 20;

/** Which project each id stands for, and whether a folder still holds that project. */
export class Identities {
  private readonly known: Map<string, Identity>;
  /** By id: how its folder stood when it proved to hold another project. */
  private readonly strangers = new Map<string, string>();
  /** By id: how git's config stood when the remotes were read. */
  private readonly configs = new Map<string, string>();
  private readonly queue = new SerialQueue();
  private readonly closing = new AbortController();

  constructor(private readonly platform: Pick<Platform, 'home' | 'log'>) {
    this.known = readIdentities(platform.home);
  }

  /** Also those that the catalog has lost. */
  all(): ReadonlyMap<string, Identity> {
    return this.known;
  }

  isTaken(id: string): boolean {
    return hasUsedBrain(this.platform.home, id);
  }

  /** For a repository that has no record yet. `commits` are some that it had, the latest last. */
  assume(id: string, root: string, commits: string[]): void {
    const [root_commits, last_commit] = [commits.slice(0, -1), commits.at(-1)];
    this.save(id, { root, root_commits, last_commit, remotes: [], names: [] });
  }

  /** Whether this is the repository's very folder, wherever it was before. It starts no git. */
  isAt(id: string, root: string): boolean {
    const known = this.known.get(id);
    return known !== undefined && isItself(known, marksOf(root));
  }

  /** How the folder stands to each known repository. */
  compare(root: string): Map<string, Kinship> {
    if (this.known.size === 0) return new Map();
    const folder = examine(root, [...this.known.values()].flatMap(commitsOf));
    return new Map([...this.known].map(([id, known]) => [id, kinshipOf(known, folder)]));
  }

  /** Whether the folder is there, and holds another project. Every call and every save asks. */
  isReplaced(id: string, root: string): boolean {
    const [known, marks] = [this.known.get(id), marksOf(root)];
    if (!known || !marks.folder_mark || isItself(known, marks)) return false;
    const isWorktreeOfMain = () =>
      marks.git_mark && marks.git_mark === marksOf(known.root).git_mark;
    if (root !== known.root) return !isWorktreeOfMain() || this.isReplaced(id, known.root);

    const stamp = gitStampOf(root);
    if (stamp && this.strangers.get(id) === stamp) return true;
    const isAnothers = [...this.known.values()].some((each) => isItself(each, marks));
    if (isAnothers || kinshipOf(known, examine(root, commitsOf(known))) !== 'same') {
      this.strangers.set(id, stamp);
      return true;
    }
    this.save(id, { ...known, ...marks });
    return false;
  }

  /** The repository is at `root` now. What git says of it follows, by `refresh`. */
  place(id: string, root: string, keepsPast: boolean): void {
    const past = keepsPast ? this.known.get(id) : undefined;
    this.configs.delete(id);
    const empty = { root_commits: [], remotes: [], names: namesIn(root) };
    this.save(id, { ...empty, ...past, root, ...marksOf(root) });
  }

  /** Takes in new commits, remotes and files. It starts git only for what has changed. */
  refresh({ id, root }: { id: string; root: string }): Promise<void> {
    const isThere = () => isRootPresent(root) && !this.isReplaced(id, root);
    return this.queue.take(async () => {
      const [before, location] = [isThere() && this.known.get(id), gitLocationAt(root)];
      // Without its git folder it may be in the middle of being deleted.
      if (!before || (before.git_mark && !location)) return;
      const config = location ? stampOf(join(location.commonDir, 'config')) : '';
      const isConfigNew = location && config !== this.configs.get(id);
      const remotes = isConfigNew
        ? remotesIn(await tryGit(root, LIST_REMOTES), root)
        : before.remotes;
      const commits = location && (await this.commitsIn(location, before));
      if (!isThere() || this.known.get(id) !== before) return;
      const names = namesIn(root);
      this.configs.set(id, config);
      this.save(id, {
        ...before,
        root,
        ...marksOf(root),
        ...commits,
        remotes,
        ...(names[0] && { names }),
      });
    });
  }

  forget(id: string): void {
    this.known.delete(id);
    this.configs.delete(id);
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.queue.ended();
  }

  private async commitsIn(location: GitLocation, known: Identity): Promise<Partial<Identity>> {
    const { root, commonDir } = location;
    const { commit } = await readHead(location);
    if (!commit) return {};
    const hasRoots = known.root_commits.length > 0;
    // The oldest commit of a shallow clone only seems to have no parent.
    if ((commit === known.last_commit && hasRoots) || existsSync(join(commonDir, 'shallow'))) {
      return { last_commit: commit };
    }
    const seen = hasRoots && known.last_commit ? [`^${known.last_commit}`] : [];
    const walk = ['--max-parents=0', '--first-parent', '--ignore-missing', commit, ...seen, '--'];
    const listing = await runGit(root, ['rev-list', ...walk], this.closing.signal).catch(() => '');
    const roots = new Set([...known.root_commits, ...listing.split('\n').filter(Boolean)]);
    return { last_commit: commit, root_commits: [...roots].slice(0, ROOT_COMMITS_KEPT) };
  }

  private save(id: string, identity: Identity): void {
    const { home, log } = this.platform;
    const isSame = JSON.stringify(identity) === JSON.stringify(this.known.get(id));
    if (isSame && hasUsedBrain(home, id)) return;
    this.known.set(id, identity);
    try {
      writeIdentity(home, id, identity);
    } catch (error) {
      log.warn("A repository's identity could not be recorded", { id, cause: messageOf(error) });
    }
  }
}

/** Changes as a clone proceeds, and with each commit or fetch. Empty outside git. */
function gitStampOf(root: string): string {
  const location = gitLocationAt(root);
  return location ? stampOf(location.commonDir) + stampOf(root) : '';
}
