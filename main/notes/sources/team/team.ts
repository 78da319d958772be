import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { CheckoutRef, CodeIndex } from '../../../code';
import { isoNow } from '../../../platform/clock';
import { CairnError } from '../../../platform/errors';
import { gitLocationAt } from '../../../platform/git/location';
import { isSameHead } from '../../../platform/git/refs';
import type { Platform } from '../../../platform/platform';
import type { Anchor, NoteRef } from '../../anchors/anchor';
import type { Anchors } from '../../anchors/anchors';
import type { ListedSource } from '../../notes';
import type { Listing } from '../../view';
import type { Entry } from './store/entry';
import { projectOf, STORE_PATH } from './store/location';
import type { Snapshot } from './store/snapshot';
import { TeamStore, type StoreHost } from './store/team-store';
import { Draft } from './writing/draft';
import { land, type Landed, type Mode } from './writing/land';
import { OwnWrites } from './writing/own-writes';
import { reviewing } from './writing/reviewing';

declare module '../../../platform/events' {
  interface EventMap {
    /** A store's files changed: through Cairn, through git, or by hand. */
    team_memory_changed: { repo_id: string };
  }
}

type Made<Result> = [Result, subject: string];
type Change<Result> = (draft: Draft, store: TeamStore) => Made<Result> | Promise<Made<Result>>;

/** The stores of all repositories, and the anchors of their entries. */
export class Team implements ListedSource {
  readonly title = STORE_PATH;

  /** By project. Clones that are nested in one project share its store. */
  private readonly stores = new Map<string, TeamStore>();
  /** What each checkout's store held when its anchors were last set, by the checkout's folder. */
  private readonly anchored = new Map<string, CheckoutRef & { snapshot: Snapshot }>();
  private readonly beingWritten = new Set<TeamStore>();
  private isClosed = false;

  constructor(
    private readonly host: Platform & StoreHost,
    private readonly index: CodeIndex,
    private readonly anchors: Anchors,
  ) {
    anchors.defineKind(
      'team',
      reviewing(
        (ref) => this.find(ref),
        (place, change) => this.write(this.checkoutFor(place), 'commit', change),
      ),
    );
    index.onApplied(({ checkout, kind, head, previousHead }) => {
      if (kind === 'index' || !isSameHead(head, previousHead)) void this.caughtUp(checkout);
    });
    host.events.on('repository_changed', ({ repo_id, change }) => {
      if (change === 'removed') this.release(repo_id);
    });
    index.onWorktreeRemoved(({ root }) => this.releaseAt(root));
    host.events.on('repository_moved', ({ repo_id }) => this.release(repo_id));
  }

  storeAt({ root }: CheckoutRef): TeamStore {
    const project = projectOf(root);
    const store =
      this.stores.get(project) ?? new TeamStore(project, this.host, () => this.follow(project));
    this.stores.set(project, store);
    return store;
  }

  /** The store as it is now, with its entries anchored and judged against the code. */
  async read(place: CheckoutRef): Promise<Snapshot> {
    const snapshot = await this.anchor(place);
    if (snapshot.entries.length > 0) await this.anchors.caughtUp(place.repoId);
    return snapshot;
  }

  async list(checkout: CheckoutRef | undefined): Promise<Listing> {
    const snapshot = checkout && (await this.current(checkout));
    if (!snapshot) return { problems: [] };
    const { folder, notes } = this.storeAt(checkout);
    const damaged = [...snapshot.damage];
    return {
      index: notes,
      problems: damaged.map(([path, message]) => ({ path: join(folder, path), message })),
    };
  }

  /** For answers that only draw on team memory: a store that cannot be read does not fail them. */
  caughtUp(checkout: CheckoutRef): Promise<Snapshot | undefined> {
    return this.current(checkout).catch((error: unknown) => {
      if (!this.isClosed)
        this.host.log.warn(`Team memory was not read: ${CairnError.from(error).message}`);
      return undefined;
    });
  }

  anchorsOf({ repoId }: CheckoutRef, { path }: Entry): Anchor[] {
    return this.anchors.of({ kind: 'team', repoId, id: path });
  }

  /** Drafts a change and lands it. Whoever writes an entry vouches for it as the code is now. */
  async write<Result>(
    place: CheckoutRef,
    mode: Mode,
    change: Change<Result>,
  ): Promise<Result & Landed> {
    const store = this.storeAt(place);
    const { result, dated } = await store.inTurn(async () => {
      const today = isoNow(this.host.clock).slice(0, 10);
      const own = new OwnWrites(this.host.userDb, store.folder);
      const draft = new Draft(store.folder, store.read(), today, own);
      const [made, subject] = await change(draft, store);
      this.beingWritten.add(store);
      const landed = await land(store, draft, subject, mode).finally(() =>
        this.beingWritten.delete(store),
      );
      return { result: { ...made, ...landed }, dated: mode === 'preview' ? [] : draft.dated };
    });
    await this.anchor(place);
    for (const id of dated) await this.anchors.confirm({ kind: 'team', repoId: place.repoId, id });
    return result;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.stores.values()].map((store) => store.close()));
  }

  private async current(checkout: CheckoutRef): Promise<Snapshot | undefined> {
    const known = this.anchored.get(checkout.root);
    const hasNone = !known && !existsSync(join(projectOf(checkout.root), STORE_PATH));
    if (hasNone || this.isClosed) return undefined;
    // A commit's hooks may take minutes, and the write catches up when it ends.
    return this.beingWritten.has(this.storeAt(checkout)) ? known?.snapshot : this.read(checkout);
  }

  private follow(project: string): void {
    for (const checkout of this.anchored.values()) {
      if (projectOf(checkout.root) === project) void this.caughtUp(checkout);
    }
  }

  /** It takes its turn among the writes, so it never sees one that may yet be taken back. */
  private anchor({ repoId, root }: CheckoutRef): Promise<Snapshot> {
    const store = this.storeAt({ repoId, root });
    return store.inTurn(async () => {
      const before = this.anchored.get(root)?.snapshot;
      const snapshot = store.read();
      if (snapshot === before) return snapshot;
      this.anchored.set(root, { repoId, root, snapshot });
      const refOf = ({ path }: Entry): NoteRef => ({ kind: 'team', repoId, id: path });
      for (const entry of before?.entries ?? []) {
        const now = this.find(refOf(entry))?.entry;
        // A later date says that a teammate has checked it against the code of that day.
        if (!now || (now.date ?? '') > (entry.date ?? '')) this.anchors.remove(refOf(entry));
      }
      for (const entry of snapshot.entries) {
        const text = `${entry.description}\n${entry.body}`;
        const asOf = entry.date ? Date.parse(entry.date) : undefined;
        await this.anchors.set(refOf(entry), { declared: [], text, root, asOf });
      }
      this.host.events.emit('team_memory_changed', { repo_id: repoId });
      return snapshot;
    });
  }

  /** In the main checkout, or else in a worktree whose branch has not been merged yet. */
  private find({ repoId, id }: NoteRef): { place: CheckoutRef; entry: Entry } | undefined {
    const { checkouts } = this.index;
    if (!checkouts.repositoryIds().includes(repoId)) return undefined;
    const main = checkouts.refOf(repoId, { transport: 'internal' });
    const others = [...this.anchored.values()].filter((each) => each.repoId === repoId);
    for (const place of [main, ...others]) {
      const entry = this.storeAt(place).peek()?.entry(id);
      if (entry) return { place, entry };
    }
    return undefined;
  }

  /** The main checkout, unless `place` is still one of its worktrees. It may have moved or gone. */
  private checkoutFor(place: CheckoutRef): CheckoutRef {
    const main = this.index.checkouts.refOf(place.repoId, { transport: 'internal' });
    const [own, theirs] = [main, place].map(({ root }) => gitLocationAt(root)?.commonDir);
    return own && own === theirs ? place : main;
  }

  private release(repoId: string): void {
    for (const place of this.anchored.values()) {
      if (place.repoId === repoId) this.releaseAt(place.root, projectOf(place.root));
    }
  }

  private releaseAt(root: string, project = root): void {
    this.anchored.delete(root);
    void this.stores.get(project)?.close();
    this.stores.delete(project);
  }
}

export function subjectFor(verb: string, { name }: Entry): string {
  return `${verb} team memory: ${name}`;
}
