import { isDeepStrictEqual } from 'node:util';
import { checkoutAt, revisionsOf, type Checkout, type Checkouts, type CodeIndex } from '../../code';
import type { History } from '../../history';
import { groupBy } from '../../platform/collections';
import { CairnError, nothingIfRefused } from '../../platform/errors';
import { gitLocationAt } from '../../platform/git/location';
import { readHead } from '../../platform/git/refs';
import type { Platform } from '../../platform/platform';
import type { Caller } from '../../platform/registry/operation';
import { SerialQueue } from '../../platform/serial-queue';
import { clipped } from '../../platform/wording';
import {
  keyOf,
  type Anchor,
  type AnchoredNote,
  type AnchorRequest,
  type NoteKind,
  type NoteRef,
  type NoteSource,
} from './anchor';
import { AnchoredCode } from './anchored-code';
import { AnchorTable, type Baseline } from './baselines';
import { Judge } from './judge';
import { mentionsIn } from './mentions';
import { KIND, Reviews } from './reviews';
import { dueAnchors, type Swept } from './sweep';

const SUMMARY_LENGTH = 200;
const UNPLACED = { state: 'pending', symbolId: '', path: '', seen: '' } as const;

/** Ties notes to code, and keeps track of whether that code is still what they were written about. */
export class Anchors {
  private readonly baselines: AnchorTable;
  private readonly reviews: Reviews;
  private readonly checkouts: Checkouts;
  private readonly sources = new Map<NoteKind, NoteSource>();
  private readonly queue = new Map<string, SerialQueue>();
  private readonly swept = new Map<string, Swept>();
  /** The repositories whose changed anchors have been judged since the start. */
  private readonly described = new Set<string>();
  private readonly closing = new AbortController();

  constructor(
    private readonly platform: Platform,
    index: CodeIndex,
    private readonly history: History,
  ) {
    this.checkouts = index.checkouts;
    this.baselines = new AnchorTable(platform.userDb);
    this.reviews = new Reviews(platform, this.baselines, {
      sources: this.sources,
      judge: (repoId) => this.judgeOf(repoId),
      confirm: (ref) => this.confirm(ref),
      put: (ref, baselines) => this.put(ref, baselines),
    });
    index.onApplied(({ checkout: { repoId }, wasComplete, previousHead, head }) => {
      if (wasComplete) this.reviews.noticeMove(repoId, previousHead, head);
      void this.caughtUp(repoId);
    });
    platform.events.on('repository_changed', ({ repo_id, change, forget }) => {
      if (forget) this.baselines.forget(repo_id);
      else if (change === 'updated') void this.caughtUp(repo_id);
    });
  }

  defineKind(kind: NoteKind, source: NoteSource): void {
    this.sources.set(kind, source);
  }

  /**
   * For a caller's own `anchors`, before its note is stored: gives their ids, or fails with
   * candidates or suggestions. While the index is partial the names pass as they are.
   */
  async require(repoIdOrRoot: string, declared: readonly string[]): Promise<string[]> {
    if (declared.length === 0) return [];
    const code = await this.open(repoIdOrRoot);
    return declared.map((name) => (code.checkout.complete ? code.require(name).symbolId : name));
  }

  /** Says what a note is anchored to now. A declared name that leads nowhere is `gone`. */
  async set(ref: NoteRef, request: AnchorRequest): Promise<Anchor[]> {
    const declared = new Set(request.declared.map((name) => name.trim()).filter(Boolean));
    const names = [...new Set([...declared, ...mentionsIn(request.text)])];
    const had = this.baselines.of(ref).map(({ written }) => written);
    if (isDeepStrictEqual(had, names)) return this.retitled(ref);

    const { kind, repoId, id } = ref;
    const blank = { kind, repoId, id, ...UNPLACED, name: '', hash: '', source: '' };
    const origin = { root: request.root ?? '', asOf: Number(request.asOf) || null };
    await this.queueOf(repoId).take(async () => {
      const before = this.baselines.of(ref);
      const judge = await this.judgeOf(repoId);
      const after: Baseline[] = [];
      for (const written of names) {
        const naming = { written, declared: declared.has(written) ? 1 : 0 } as const;
        const kept = before.find((each) => each.written === written);
        const wanted = { ...(kept ?? { ...blank, ...origin }), ...naming };
        const judged = kept || !judge ? wanted : await judge.judged(wanted);
        // Another spelling of the same symbol confirms nothing.
        const same = kept ?? before.find(({ symbolId: it }) => it && it === judged?.symbolId);
        if (judged) after.push({ ...(same ?? judged), ...naming });
      }
      this.store([{ ref, before, after }]);
    });
    return this.retitled(ref);
  }

  of(ref: NoteRef): Anchor[] {
    return this.baselines.anchorsOf(ref);
  }

  /** In the order of the symbols, and for each the latest first. */
  refsOf(repoId: string, symbolIds: readonly string[]): NoteRef[] {
    const holders = symbolIds.flatMap((id) => this.baselines.refsOf(repoId, id));
    return [...new Map(holders.map((ref) => [keyOf(ref), ref])).values()];
  }

  ofKind(repoId: string, kind: NoteKind): NoteRef[] {
    return this.baselines.ofKind(repoId, kind);
  }

  notesOn(repoId: string, symbolIds: readonly string[], reader?: Caller): AnchoredNote[] {
    if (!this.baselines.hasAny(repoId)) return [];
    return this.refsOf(repoId, symbolIds).flatMap((ref) => {
      const source = this.sources.get(ref.kind);
      const note = source?.describe(ref);
      if (!note || (reader && source?.isKnownTo?.(ref, reader))) return [];
      const summary = clipped(note.title, SUMMARY_LENGTH);
      return { kind: ref.kind, id: ref.id, summary, anchors: this.of(ref) };
    });
  }

  /** Resolves when the states account for every save so far. It never fails. */
  async caughtUp(repoId: string): Promise<void> {
    if (this.closing.signal.aborted || !this.baselines.hasAny(repoId)) return;
    await this.queueOf(repoId).share(() =>
      this.sweep(repoId).catch((error) => {
        if (!this.closing.signal.aborted)
          this.platform.log.error('Anchors were not checked', error);
      }),
    );
  }

  /** Takes the code as it is now for the baseline, and lets go of anchors that are gone. */
  async confirm(ref: NoteRef): Promise<Anchor[]> {
    await this.caughtUp(ref.repoId);
    await this.queueOf(ref.repoId).take(async () => {
      const before = this.baselines.of(ref);
      const judge = before.length > 0 ? await this.judgeOf(ref.repoId) : undefined;
      if (!judge) return;
      const after = await Promise.all(before.map((baseline) => judge.confirmed(baseline)));
      this.store([{ ref, before, after }]);
    });
    return this.of(ref);
  }

  /** For a note that has become dormant, or is so no longer. */
  review(ref: NoteRef): void {
    if (this.of(ref).length > 0) this.reviews.update(ref);
  }

  /** The open item that asks for a review of this note. */
  inboxItemOf(ref: NoteRef): number | undefined {
    return this.platform.inbox.openId(KIND, keyOf(ref));
  }

  /** As `caughtUp`, and also for the notes that have been edited by hand. */
  async notesCaughtUp(repoId: string): Promise<void> {
    for (const source of this.sources.values()) await source.caughtUp?.(repoId);
    await this.caughtUp(repoId);
  }

  remove(ref: NoteRef): void {
    this.store([{ ref, before: this.baselines.of(ref), after: [] }]);
  }

  async close(): Promise<void> {
    this.closing.abort(new CairnError('cancelled', 'Cairn is stopping.', 'Start it again.'));
    this.reviews.close();
    await Promise.all([...this.queue.values()].map((queue) => queue.ended()));
  }

  /** A stale note may have been rewritten, and its item in the Inbox quotes it. */
  private retitled(ref: NoteRef): Anchor[] {
    const anchors = this.of(ref);
    if (anchors.some(({ state }) => state !== 'fresh')) this.reviews.update(ref);
    return anchors;
  }

  /** Brings back earlier baselines, and judges them afresh. Anchors added since then stay. */
  private async put(ref: NoteRef, earlier: Baseline[]): Promise<void> {
    await this.queueOf(ref.repoId).take(() => {
      const before = this.baselines.of(ref);
      const after = (before.length > 0 ? before : earlier).map((now) => ({
        ...(earlier.find(({ written }) => written === now.written) ?? now),
        seen: 'unjudged',
      }));
      this.store([{ ref, before, after }]);
    });
    await this.caughtUp(ref.repoId);
  }

  private async sweep(repoId: string): Promise<void> {
    const judge = await this.judgeOf(repoId);
    if (!judge?.main.checkout.complete) return;
    const revision = revisionsOf(this.platform.indexDb, repoId);
    const { due, swept } = await dueAnchors(
      this.baselines,
      judge,
      revision,
      this.swept.get(repoId),
    );

    if (!this.described.has(repoId)) due.push(...this.baselines.changed(repoId));

    const updates: Update[] = [];
    for (const group of groupBy(due, keyOf).values()) {
      const ref = group[0] as NoteRef;
      const before = this.baselines.of(ref);
      const isDue = ({ written }: Baseline) => group.some((each) => each.written === written);
      const judged = before.map(async (each) => (isDue(each) ? judge.judged(each) : each));
      const after = (await Promise.all(judged)).filter((each) => each !== undefined);
      updates.push({ ref, before, after });
    }
    if (updates.some(changesState)) await this.lookForSwitch(judge.main.checkout);
    this.store(updates);
    this.swept.set(repoId, swept);
    this.described.add(repoId);
    this.reviews.resume(repoId);
  }

  /** Git moves HEAD last, so the files of a switch can reach the graph as a save. */
  private async lookForSwitch({ repoId, root }: Checkout): Promise<void> {
    // History waits for a git that is still writing.
    await this.history.caughtUp({ root });
    const indexed = checkoutAt(this.platform.indexDb, root);
    if (indexed) this.reviews.noticeMove(repoId, indexed, await readHead(gitLocationAt(root)));
  }

  private store(all: readonly Update[]): void {
    // A note that was removed while its code was being read stays removed.
    const updates = all.filter(
      ({ ref, before, after }) =>
        !isDeepStrictEqual(before, after) && this.baselines.of(ref).length === before.length,
    );
    const repoId = updates[0]?.ref.repoId;
    if (repoId === undefined) return;
    this.swept.delete(repoId);
    const moved = updates.filter(changesState);
    this.baselines.together(() => {
      for (const { ref, after } of updates) this.baselines.replace(ref, after);
      for (const { ref } of moved) this.reviews.update(ref);
    });
    const holders = moved.map(({ ref: { kind, id } }) => ({ kind, id }));
    if (moved.length > 0)
      this.platform.events.emit('anchors_changed', { repo_id: repoId, holders });
  }

  /** Undefined while the repository is not indexed, or its folder is away. */
  private async judgeOf(repoId: string): Promise<Judge | undefined> {
    const open = async (id: string): Promise<AnchoredCode | undefined> => {
      const code = await this.open(id).catch(nothingIfRefused);
      return code && (id === repoId || code.checkout.root === id) ? code : undefined;
    };
    const notes = {
      textOf: (ref: NoteRef) => {
        const note = this.sources.get(ref.kind)?.describe(ref);
        return note ? `${note.title}\n${note.text}` : '';
      },
      noteChange: this.baselines.noteChange.bind(this.baselines),
    };
    const main = await open(repoId);
    return main && new Judge(main, open, this.history, this.platform.clock.now(), notes);
  }

  private async open(repo_id: string): Promise<AnchoredCode> {
    const { checkouts, closing } = this;
    closing.signal.throwIfAborted();
    const checkout = await checkouts.open({ repo_id }, { transport: 'internal' });
    return new AnchoredCode({ ...this.platform, checkouts }, checkout, closing.signal);
  }

  private queueOf(repoId: string): SerialQueue {
    const queue = this.queue.get(repoId) ?? new SerialQueue();
    this.queue.set(repoId, queue);
    return queue;
  }
}

interface Update {
  ref: NoteRef;
  before: Baseline[];
  after: Baseline[];
}

function changesState({ before, after }: Update): boolean {
  return shown(before) !== shown(after);
}

function shown(baselines: readonly Baseline[]): string {
  return baselines.map(({ symbolId, state }) => `${state} ${symbolId}`).join('\n');
}
