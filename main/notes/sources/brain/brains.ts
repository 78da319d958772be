import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Checkouts } from '../../../code';
import { prepared } from '../../../platform/database/connection';
import { Listeners, type Unsubscribe } from '../../../platform/listeners';
import type { Caller } from '../../../platform/registry/operation';
import type { Folders } from '../../files/folders';
import { Brain, GLOBAL, GLOBAL_PREFIX, type BrainHost } from './brain';
import type { DocumentChange } from './store/brain-index';
import { brainFolders } from './store/paths';
import { Usage } from './store/usage';
import { BrainView, type Scope } from './view';

declare module '../../../platform/events' {
  interface EventMap {
    /** Documents were written, edited by hand, archived or restored. No `repo_id` means global. */
    memory_changed: { repo_id?: string; ids: string[] };
  }
}

/** What a call says about the brains that it means. */
export interface BrainChoice {
  repo_id?: string;
  scope?: Scope;
  /** A document that the call is about. */
  id?: string;
}

type Listener = (brain: Brain, changes: DocumentChange[]) => void;

const MAX_IDS_ANNOUNCED = 100;

/** Every brain, each opened when it is first needed. */
export class Brains {
  private readonly opened = new Map<string, Brain>();
  private readonly listeners: Listeners<Parameters<Listener>>;
  private readonly unannounced = new Map<Brain, Set<string>>();
  private readonly unsubscribe: Unsubscribe;

  constructor(
    private readonly host: BrainHost,
    private readonly checkouts: Checkouts,
  ) {
    this.listeners = new Listeners('changes to a brain', host.log);
    this.unsubscribe = host.events.on('repository_changed', ({ repo_id, change, forget }) => {
      if (change === 'removed') this.release(repo_id);
      if (forget) this.erase(repo_id);
    });
  }

  /** The brains that a call means, up to date with the disk. `repo_id` may also be `global`. */
  async view({ repo_id, scope, id }: BrainChoice, caller: Caller): Promise<BrainView> {
    const isAboutGlobal = scope === 'global' || Boolean(id?.startsWith(GLOBAL_PREFIX));
    const needsNone =
      repo_id === undefined &&
      (isAboutGlobal || (!caller.cwd && this.checkouts.repositoryIds().length === 0));
    if (needsNone || repo_id === GLOBAL) return this.viewOf(undefined);
    const { repoId, root } = this.checkouts.refOf(repo_id, caller);
    return this.viewOf(repoId, root);
  }

  /** Without a repository, or with `global`, the global brain alone. */
  async viewOf(repoId: string | undefined, root?: string): Promise<BrainView> {
    const repo = repoId === undefined || repoId === GLOBAL ? undefined : this.open(repoId);
    const view = new BrainView(this.host.clock, this.open(GLOBAL), repo, root);
    await Promise.all(view.brains.map((brain) => brain.caughtUp()));
    return view;
  }

  /** By a repository's id or `global`. Its lists may be behind until `caughtUp`, but `get` is not. */
  open(id: string): Brain {
    const known = this.opened.get(id);
    if (known) return known;
    const onChanges = (changes: DocumentChange[]): void => this.tell(brain, changes);
    const brain: Brain = new Brain(id, this.foldersOf(id), this.indexOf(id), this.host, onChanges);
    this.opened.set(id, brain);
    return brain;
  }

  /** Of the brains that have a folder. None is opened to find out. */
  ids(): string[] {
    const all = [GLOBAL, ...this.checkouts.repositoryIds()];
    return all.filter((id) => this.foldersOf(id).roots.some((root) => existsSync(root)));
  }

  /** Tells `listener` of each change to an open brain, at once. */
  onChange(listener: Listener): void {
    this.listeners.add(listener);
  }

  /** The attached folders, the latest first, and then the one in Cairn's home. */
  foldersOf(id: string): Folders {
    const sql = 'SELECT folder FROM brain_folders WHERE brain = ? ORDER BY rowid DESC';
    const attached = prepared<string>(this.host.userDb, sql).pluck().all(id);
    const [first, ...others] = [...attached, this.homeFolderOf(id)];
    return brainFolders(first, ...others);
  }

  homeFolderOf(id: string): string {
    return join(this.host.home.brains, id);
  }

  close(): void {
    this.unsubscribe();
    for (const id of [...this.opened.keys()]) this.release(id);
  }

  private indexOf(id: string): string {
    return join(this.host.home.brainIndexes, `${id}.db`);
  }

  private release(id: string): void {
    this.opened.get(id)?.close();
    this.opened.delete(id);
  }

  /** An attached folder is the user's own, so it is only let go. */
  private erase(id: string): void {
    const index = this.indexOf(id);
    for (const path of [this.homeFolderOf(id), index, `${index}-wal`, `${index}-shm`]) {
      rmSync(path, { recursive: true, force: true });
    }
    new Usage(id, this.host).erase();
    prepared(this.host.userDb, 'DELETE FROM brain_folders WHERE brain = ?').run(id);
  }

  private tell(brain: Brain, changes: DocumentChange[]): void {
    this.listeners.emit(brain, changes);
    const ids = this.unannounced.get(brain) ?? new Set<string>();
    for (const document of changes.map(({ before, after }) => after ?? before)) {
      if (document && ids.size < MAX_IDS_ANNOUNCED) ids.add(document.id);
    }
    if (this.unannounced.has(brain)) return;
    this.unannounced.set(brain, ids);
    // One event serves all the writes of a step.
    queueMicrotask(() => {
      this.unannounced.delete(brain);
      this.host.events.emit('memory_changed', { repo_id: brain.repoId, ids: [...ids] });
    });
  }
}
