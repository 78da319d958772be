import { existsSync } from 'node:fs';
import { isSameId, type Checkouts } from '../../code';
import type { Clock } from '../../platform/clock';
import { nothingIfRefused } from '../../platform/errors';
import { gitLocationAt } from '../../platform/git/location';
import { worktreesByBranch } from '../../platform/git/refs';
import type { Caller } from '../../platform/registry/operation';
import { DEFAULT_POOL } from '../pool';
import type { Work } from './work';
import type { WorkStore } from './work-store';

export interface Workplace {
  repoId: string;
  /** The checkout whose graph the agent's names are read in. */
  folder: string;
  /** The same folder, when the call shows that the agent works there. */
  root: string | null;
}

interface Choice {
  repo_id?: string;
  branch?: string;
  agent_id?: string;
}

/** Asking git takes longer than a whole call may, so its answer is kept for this long. */
const WORKTREES_KEPT_MS = 10_000;

/** Finds the worktree of a fleet call. Its `branch` is a label, so a path or a folder counts first. */
export class Workplaces {
  private readonly listings = new Map<string, Listing>();

  constructor(
    private readonly checkouts: Checkouts,
    private readonly clock: Clock,
    private readonly work: WorkStore,
  ) {}

  async of(choice: Choice, caller: Caller): Promise<Workplace> {
    const { repo_id, branch } = choice;
    const named = this.checkouts.refOf(repo_id, caller);
    const isPath = repo_id !== undefined && !isSameId(repo_id, named.repoId);
    const root = isPath
      ? named.root
      : (this.rootHolding(named.repoId, caller.cwd) ??
        this.rootHolding(named.repoId, await this.worktreeOn(named.root, branch)) ??
        this.rootHolding(named.repoId, this.lastRootOf(named.repoId, choice)));
    return { repoId: named.repoId, folder: root ?? named.root, root: root ?? null };
  }

  /** The checkout that holds `folder`, if it is one of this repository. */
  private rootHolding(repoId: string, folder: string | undefined): string | undefined {
    if (folder === undefined || !existsSync(folder)) return undefined;
    try {
      const place = this.checkouts.refOf(folder, { transport: 'internal' });
      return place.repoId === repoId ? place.root : undefined;
    } catch (error) {
      return nothingIfRefused(error);
    }
  }

  private lastRootOf(repoId: string, { agent_id, branch = DEFAULT_POOL }: Choice) {
    const isOwn = (work: Work): boolean =>
      work.repoId === repoId && work.agentId === agent_id && work.branch === branch;
    return this.work.claims.findLast((work) => isOwn(work) && work.root)?.root ?? undefined;
  }

  /** Agents in any worktree call their fleet `main`, so the main checkout's branch is no clue. */
  private async worktreeOn(root: string, branch?: string): Promise<string | undefined> {
    if (!branch || !gitLocationAt(root)) return undefined;
    let listing = this.listings.get(root);
    if (!listing || Math.abs(this.clock.now() - listing.time) > WORKTREES_KEPT_MS) {
      const folders = worktreesByBranch(root).catch(() => new Map<string, string>());
      this.listings.set(root, (listing = { time: this.clock.now(), folders }));
    }
    const folder = (await listing.folders).get(branch);
    return folder === root ? undefined : folder;
  }
}

interface Listing {
  time: number;
  folders: Promise<Map<string, string>>;
}
