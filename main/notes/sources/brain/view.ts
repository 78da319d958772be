import type { Clock } from '../../../platform/clock';
import type { Note } from '../../note';
import { hasEnded } from '../../retention';
import { GLOBAL_PREFIX, type Brain } from './brain';
import { namesOf } from './store/brain-index';
import { isDocument, supersededBy, type Document } from './store/document';
import type { Backlink, LinkIndex } from './store/links';

export type Scope = 'repo' | 'global';

/** The brains that one call sees: a repository's, if it has one, and the global one. */
export class BrainView {
  /** The repository's comes first. */
  readonly brains: readonly Brain[];

  constructor(
    private readonly clock: Clock,
    readonly global: Brain,
    readonly repo?: Brain,
    /** The worktree that the call is about. */
    readonly root?: string,
  ) {
    this.brains = repo ? [repo, global] : [global];
  }

  /** Where to write. Without a repository, the global brain serves. */
  brainFor(scope: Scope = 'repo'): Brain {
    return (scope === 'repo' && this.repo) || this.global;
  }

  /** Without a scope, both. */
  brainsIn(scope: Scope | undefined): readonly Brain[] {
    return scope ? [this.brainFor(scope)] : this.brains;
  }

  /** The brain that an id is in, and its path there. */
  locate(id: string): { brain: Brain; path: string } {
    const isGlobal = id.startsWith(GLOBAL_PREFIX);
    const path = isGlobal ? id.slice(GLOBAL_PREFIX.length) : id;
    return { brain: this.brainFor(isGlobal ? 'global' : 'repo'), path };
  }

  brainOf({ id }: Pick<Document, 'id'>): Brain {
    return this.locate(id).brain;
  }

  require(id: string): Document {
    const { brain, path } = this.locate(id);
    return brain.require(path);
  }

  /** The document that a link in `source` names, or undefined if the link is broken. */
  follow(source: Pick<Document, 'id'>, target: string): Document | undefined {
    if (!target.startsWith(GLOBAL_PREFIX)) return this.brainOf(source).index.named(target);
    return this.global.index.named(target.slice(GLOBAL_PREFIX.length));
  }

  /** Every link to it from another live document. */
  backlinksOf(document: Document): Backlink[] {
    return this.linksTo(document, ({ index }) => index.links);
  }

  /** How many documents link to it. */
  backlinkCount(document: Document): number {
    return new Set(this.backlinksOf(document).map(({ source }) => source)).size;
  }

  /** The newest document that supersedes this one, which may have been archived since. */
  successorOf(document: Document): Document | undefined {
    return this.correctionsOf(document).find((each) => this.holdsOver(each, document));
  }

  hasEnded(note: Note): boolean {
    return hasEnded(note, this.clock.now());
  }

  /** Every live document that has a successor. */
  superseded(): Set<Document> {
    const corrections = this.brains.flatMap(({ index }) => [
      ...index.links.corrections,
      ...index.archivedLinks.corrections,
    ]);
    const replaced = corrections.flatMap((source) =>
      supersededBy(source)
        .flatMap((target) => this.follow(source, target) ?? [])
        .filter((older) => older.id !== source.id && this.holdsOver(source, older)),
    );
    return new Set(replaced);
  }

  /** Whether a link in `source` says that `other` does not hold. */
  contradicts(source: Note, other: Note): boolean {
    if (!isDocument(source)) return false;
    return source.links.some(
      ({ type, target }) =>
        (type === 'contradicts' || type === 'supersedes') && this.follow(source, target) === other,
    );
  }

  /** One access to each, in the brain that holds it. */
  countAccess(documents: readonly Pick<Document, 'id'>[], sessionId: string | undefined): void {
    for (const brain of this.brains) {
      const own = documents.filter((document) => this.brainOf(document) === brain);
      const paths = own.map(({ id }) => this.locate(id).path);
      brain.usage.count(paths, sessionId);
    }
  }

  /**
   * A correction that has ended or been forgotten no longer holds, or both notes would be gone,
   * unless a later one stands in its place. Of two that supersede each other, the newer holds.
   */
  private holdsOver(correction: Document, older: Document): boolean {
    const { index, usage } = this.brainOf(correction);
    const isArchived = index.byPath.get(correction.path) !== correction;
    const isForgotten = isArchived && usage.verdictOn(correction.path) === 'forgotten';
    if (isForgotten || this.hasEnded(correction)) {
      return this.correctionsOf(correction).some(
        (later) => later.indexedAt > correction.indexedAt && this.holdsOver(later, correction),
      );
    }
    const isAnswered = supersededBy(older).some((each) => this.follow(older, each) === correction);
    return !isAnswered || correction.indexedAt > older.indexedAt;
  }

  /** Live or archived, the newest first. */
  private correctionsOf(document: Document): Document[] {
    const archived = this.linksTo(document, ({ index }) => index.archivedLinks);
    return [...this.backlinksOf(document), ...archived]
      .flatMap(({ type, source }) => (type === 'supersedes' ? source : []))
      .sort((a, b) => b.indexedAt - a.indexedAt);
  }

  private linksTo(document: Document, linksOf: (brain: Brain) => LinkIndex): Backlink[] {
    const own = this.brainOf(document);
    const [whole, bare] = namesOf(document.path) as [string, string];
    const names = own.index.named(bare) === document ? [whole, bare] : [whole];
    const found = names.flatMap((name) => linksOf(own).to(name));
    for (const brain of own === this.global ? this.brains : []) {
      found.push(...names.flatMap((name) => linksOf(brain).to(GLOBAL_PREFIX + name)));
    }
    return found.filter(({ source }) => source.id !== document.id);
  }
}
