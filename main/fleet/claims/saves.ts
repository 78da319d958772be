import type { Checkouts } from '../../code';
import type { History } from '../../history';
import { within } from '../../platform/clock';
import { groupBy } from '../../platform/collections';
import { unifiedDiff } from '../../platform/diff';
import { CairnError, nothingIfRefused } from '../../platform/errors';
import type { Unsubscribe } from '../../platform/listeners';
import { Listeners } from '../../platform/listeners';
import type { Platform } from '../../platform/platform';
import { editOf, isEditOf, runsOf, savesIn, type Edit, type Save } from './edits';
import { overlap } from './targets';
import type { Work } from './work';
import type { WorkStore } from './work-store';

type Worker = Pick<Work, 'repoId' | 'agentId' | 'root' | 'targets'>;

/** The real saves, and whose they are. One save can hold the work of two, so it goes by symbol. */
export class Saves {
  /** For each repository in which a fleet has asked, back as far as any work reaches. */
  private readonly recent = new Map<string, Save[]>();
  private readonly listeners: Listeners<[repoId: string, saves: Save[]]>;
  private known: Owners | undefined;

  constructor(
    private readonly platform: Platform,
    private readonly checkouts: Checkouts,
    private readonly history: History,
    private readonly work: WorkStore,
  ) {
    this.listeners = new Listeners('saves', platform.log);
    history.onEpisode((episode) => {
      const { repo_id, kind } = episode;
      const known = this.recent.get(repo_id);
      if (kind !== 'working_tree' || (!known && work.claims.length === 0)) return;
      const saves = savesIn(episode);
      const since = this.reachOf(work.claims);
      if (known) this.recent.set(repo_id, [...known.filter(({ time }) => time >= since), ...saves]);
      this.listeners.emit(repo_id, saves);
    });
    platform.events.on('history_changed', ({ repo_id }) => this.recent.delete(repo_id));
    platform.events.on('repository_changed', ({ repo_id, change }) => {
      if (change === 'removed') this.recent.delete(repo_id);
    });
  }

  /**
   * Resolves when history has every save so far in these worktrees. Null stands for all of them.
   * A class that is worked out from some of the saves may be wrong, so it fails rather than go on.
   */
  async caughtUp(repoId: string, roots: readonly (string | null)[] = [null]): Promise<void> {
    const all = this.checkouts.rootsOf(repoId);
    const behind = new Set(all.filter((root) => roots.includes(null) || roots.includes(root)));
    const caughtUp = async (root: string): Promise<void> => {
      // A worktree may be deleted at any time, and has no more saves then.
      await this.history.caughtUp({ root }).catch(nothingIfRefused);
      behind.delete(root);
    };
    const { clock, settings } = this.platform;
    await within(clock, settings.current.query_timeout_ms, Promise.all([...behind].map(caughtUp)));
    if (behind.size === 0) return;
    const message = `The saves in ${[...behind].join(', ')} are still being read, so nothing was done.`;
    throw new CairnError('timed_out', message, 'Call again in a moment.');
  }

  onSaved(listener: (repoId: string, saves: Save[]) => void): Unsubscribe {
    return this.listeners.add(listener);
  }

  /**
   * What a new episode accounts for: the saves on its symbols that have no author, and all those
   * that a hook has named its agent for. `asked` is the checkout that the call was answered from.
   */
  madeBy(worker: Worker, asked: string, claims: readonly Work[]): Edit[] {
    const since = this.reachOf(claims.filter(({ targets }) => overlap(targets, worker.targets)));
    const { named, free } = this.unrecorded(worker, since);
    const root = worker.root ?? this.likelyRoot(worker, asked, free);
    const own = [...named, ...free.filter((run) => run[0]?.root === root)];
    return this.editsOf(own.flat());
  }

  /** The net effect of the saves that hooks have named this agent for, and that it has not recorded. */
  creditedTo(worker: Omit<Worker, 'targets'>): Edit[] {
    const { named } = this.unrecorded({ ...worker, targets: [] }, this.work.horizon);
    return this.editsOf(named.flat().filter(({ root }) => root === worker.root));
  }

  /** Unrecorded edits of the targets that may be this agent's. They get no author by this. */
  possiblyBy(worker: Worker & { since: number }): Edit[] {
    const { named, free } = this.unrecorded(worker, worker.since);
    const there = free.filter((run) => run[0]?.root === (worker.root ?? run[0]?.root));
    return this.editsOf([...named, ...there].flat()).filter((edit) =>
      isEditOf(worker.targets, edit),
    );
  }

  /** Tells history the author, except of a save of several files that are not all this agent's. */
  attribute({ repoId, agentId, edits }: Work): void {
    const keys = new Set(edits.flatMap(({ saves }) => saves));
    const taken = this.recentIn(repoId).filter(({ key }) => keys.has(key));
    const whole = [...groupBy(taken, ({ episodeId }) => episodeId)].filter(([episodeId, own]) =>
      this.recentIn(repoId)
        .filter((save) => save.episodeId === episodeId)
        .every((save) => own.some(({ symbol }) => symbol.path === save.symbol.path)),
    );
    this.history.attribute(
      whole.map(([episodeId]) => episodeId),
      agentId,
    );
  }

  authorOf({ key, episodeId, symbol }: Save): string | undefined {
    const { owners, takers } = this.currentOwners();
    if (owners.has(key)) return owners.get(key);
    const author = this.history.records.agentOf(episodeId, symbol.path);
    // An agent that was named for recording one symbol of a save has no say over the others.
    return takers.has(`${episodeId} ${author}`) ? undefined : author;
  }

  diffOf({ versions: [before, after], startLine, change }: Edit): string {
    const [old, now] = [this.history.sourceOf(before), this.history.sourceOf(after)];
    const isForgotten =
      (old === undefined && change !== 'added') || (now === undefined && change !== 'removed');
    return isForgotten ? '' : unifiedDiff(old ?? '', now ?? '', { startLine });
  }

  private editsOf(saves: readonly Save[]): Edit[] {
    const inOrder = saves.toSorted((a, b) => a.episodeId - b.episodeId);
    const sourceOf = (version: number | null) => this.history.sourceOf(version);
    return runsOf(inOrder).flatMap((run) => editOf(run, sourceOf) ?? []);
  }

  /** Runs of saves that no episode has: those known to be the agent's, and nobody's on its targets. */
  private unrecorded({ repoId, agentId, targets }: Worker, since: number) {
    const { owners } = this.currentOwners();
    const open = this.recentIn(repoId).filter(({ key, time }) => time >= since && !owners.has(key));
    const byAuthor = groupBy(open, (save) => this.authorOf(save));
    const isOnTargets = (run: Save[]): boolean => run.some((save) => isEditOf(targets, save));
    // Nearly every edit adds an import, and two agents do not collide by that.
    const isCode = (run: Save[]): boolean => run[0]?.symbol.key !== '' || isOnTargets(run);
    return {
      named: runsOf(byAuthor.get(agentId) ?? []).filter(isCode),
      free: runsOf(byAuthor.get(undefined) ?? []).filter(isOnTargets),
    };
  }

  /** For an agent whose call pointed to no worktree. Where several would fit, there is none. */
  private likelyRoot(worker: Worker, asked: string, free: Save[][]): string | undefined {
    const roots = new Set(free.map((run) => run[0]?.root));
    if (roots.size === 0 || roots.has(asked)) return asked;
    for (const { agentId, root } of this.work.current(worker.repoId)) {
      if (agentId !== worker.agentId && root !== null) roots.delete(root);
    }
    return roots.size === 1 ? [...roots][0] : undefined;
  }

  /** Saves count for as long as episodes do, and also since these claims began. */
  private reachOf(claims: readonly Work[]): number {
    return Math.max(
      this.work.oldestKept,
      Math.min(this.work.horizon, ...claims.map(({ createdAt }) => createdAt)),
    );
  }

  private recentIn(repoId: string): Save[] {
    let saves = this.recent.get(repoId);
    if (!saves) {
      const since = this.reachOf(this.work.claims);
      saves = this.history.changesOf({ repoId, since, kind: 'working_tree' }).flatMap(savesIn);
      this.recent.set(repoId, saves);
    }
    return saves;
  }

  /** Episodes are only added at the end of their list, or else it is a new list. */
  private currentOwners(): Owners {
    const { episodes } = this.work;
    if (this.known?.episodes !== episodes) {
      this.known = { episodes, read: 0, owners: new Map(), takers: new Set() };
    }
    const { known } = this;
    for (const { agentId, edits } of episodes.slice(known.read).filter(({ session }) => !session)) {
      for (const key of edits.flatMap(({ saves }) => saves)) {
        known.owners.set(key, agentId);
        known.takers.add(`${parseInt(key)} ${agentId}`);
      }
    }
    known.read = episodes.length;
    return known;
  }
}

/** Which agent has recorded which saves. */
interface Owners {
  episodes: readonly Work[];
  read: number;
  /** By the key of a save. */
  owners: Map<string, string>;
  /** Each is the id of an episode in history, then an agent that has recorded some of it. */
  takers: Set<string>;
}
