import { isDeepStrictEqual } from 'node:util';
import type { Platform } from '../../../../platform/platform';
import type { Anchor, NoteRef } from '../../../anchors/anchor';
import type { Anchors } from '../../../anchors/anchors';
import { GLOBAL, type Brain } from '../brain';
import type { Brains } from '../brains';
import type { DocumentChange } from '../store/brain-index';
import type { Document } from '../store/document';
import { BrainView } from '../view';
import { checkText } from './checks';

/** Keeps the anchors of memories in step with their files, however those are changed. */
export class Anchoring {
  private readonly pending = new Set<Promise<unknown>>();
  /** The worktree of the write that is under way. */
  private root: string | undefined;

  constructor(
    private readonly host: Pick<Platform, 'clock' | 'log' | 'settings'>,
    private readonly brains: Brains,
    private readonly anchors: Anchors,
  ) {
    brains.onChange((brain, changes) => changes.forEach((change) => this.follow(brain, change)));
    anchors.defineKind('memory', {
      caughtUp: async (repoId) => {
        if (brains.ids().includes(repoId)) await brains.open(repoId).caughtUp();
        await Promise.all(this.pending);
      },
      describe: (ref) => this.describe(ref),
      // Nobody has asked for an unconfirmed note, so nobody is asked to review it.
      isDormant: (ref) => {
        const { brain, path } = this.viewOf(ref).locate(ref.id);
        return !this.describe(ref) || brain.get(path)?.unconfirmed === true;
      },
      edit: async (ref, change) => {
        const { brain, path } = this.viewOf(ref).locate(ref.id);
        const edited = () => change(brain.bodyOf(brain.require(path)).trimEnd());
        checkText(host, edited());
        brain.edit(path, { body: edited() });
        await Promise.all(this.pending);
      },
      retire: (ref) => {
        const { brain, path } = this.viewOf(ref).locate(ref.id);
        return brain.forget(path);
      },
      revert: async (ref, archivedAs) => {
        const { brain, path } = this.viewOf(ref).locate(ref.id);
        const copy = typeof archivedAs === 'string' ? archivedAs : path;
        const isBack = brain.archived(copy).length === 0 && brain.get(path);
        if (!isBack) brain.usage.record(brain.restore(copy).path, 'restored');
        await Promise.all(this.pending);
      },
    });
  }

  /** Resolves when `of` accounts for every save and every edit so far. */
  async caughtUp({ repo }: BrainView): Promise<void> {
    await Promise.all(this.pending);
    if (repo) await this.anchors.caughtUp(repo.id);
  }

  of({ repo }: BrainView, document: Document): Anchor[] {
    return repo ? this.anchors.of(refOf(repo, document)) : [];
  }

  /**
   * Runs a write, and anchors its result in the caller's worktree. A global memory is about no one
   * repository, so only the anchors that it declares count.
   */
  async writing(view: BrainView, write: () => Document): Promise<Document> {
    this.root = view.root;
    let document: Document;
    try {
      document = write();
    } finally {
      this.root = undefined;
    }
    if (view.repo && view.brainOf(document) === view.global) {
      const request = { declared: document.anchors, text: '', root: view.root };
      await this.anchors.set(refOf(view.repo, document), request);
    }
    await this.caughtUp(view);
    return document;
  }

  async confirm({ repo }: BrainView, document: Document): Promise<void> {
    if (repo) await this.anchors.confirm(refOf(repo, document));
  }

  /** Call for a memory that has been superseded, which then needs no review. */
  review(view: BrainView, id: string): void {
    if (view.repo) this.anchors.review(refOf(view.repo, { id }));
  }

  async close(): Promise<void> {
    await Promise.all(this.pending);
  }

  private follow(brain: Brain, { before, after }: DocumentChange): void {
    const document = after ?? before;
    if (!brain.repoId || document?.kind !== 'memory') return;
    if (![before, after].some((each) => each && (each.namesCode || each.anchors.length > 0)))
      return;
    const ref = refOf(brain, document);
    if (!after) {
      // An archived memory keeps its baselines, so that it is no fresher for being restored.
      if (brain.archived(document.path).length > 0) this.anchors.review(ref);
      else this.anchors.remove(ref);
      return;
    }
    if (before?.textHash === after.textHash && isDeepStrictEqual(before.anchors, after.anchors)) {
      return;
    }
    const request = { declared: after.anchors, text: brain.bodyOf(after), root: this.root };
    const work = this.anchors
      .set(ref, request)
      .then(() => before ?? this.anchors.review(ref))
      .catch((error) => this.host.log.error(`${after.id} could not be anchored`, error))
      .finally(() => this.pending.delete(work));
    this.pending.add(work);
  }

  private describe(ref: NoteRef): { title: string; text: string } | undefined {
    const view = this.viewOf(ref);
    const { brain, path } = view.locate(ref.id);
    const document = brain.get(path);
    if (!document || view.successorOf(document)) return undefined;
    return { title: document.summary, text: brain.bodyOf(document).trimEnd() };
  }

  private viewOf({ repoId }: NoteRef): BrainView {
    return new BrainView(this.host.clock, this.brains.open(GLOBAL), this.brains.open(repoId));
  }
}

function refOf(repo: Brain, { id }: Pick<Document, 'id'>): NoteRef {
  return { kind: 'memory', repoId: repo.id, id };
}
