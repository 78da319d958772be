import { groupBy } from '../../platform/collections';
import type { Page } from '../../platform/registry/paging';
import type { Tier } from '../note';
import { containing, rankAsTyped } from '../ranking/rank';
import { endOf } from '../retention';
import type { Archived } from '../sources/brain/store/brain-index';
import { isDocument, type Document } from '../sources/brain/store/document';
import type { BrainView } from '../sources/brain/view';
import type { NoteView } from '../view';
import type { Card, Cards } from './cards';

export const ORDERS = ['newest', 'most_used', 'expiring', 'stale'] as const;

export type Order = (typeof ORDERS)[number];
export type Shelf = Tier | 'wiki' | 'chunk' | 'archive';
export type Shelves = Record<Shelf, Page<Card>>;

/** The first `limit` documents of each shelf. A query's best matches come first, whatever the order. */
export async function shelvesOf(
  notes: NoteView,
  cards: Cards,
  { query, order, limit }: { query: string; order: Order; limit: number },
): Promise<Shelves> {
  const view = notes.brains;
  const hits = query ? await rankAsTyped(notes, query, { includeSuperseded: true }) : undefined;
  const documents = hits?.map(({ note }) => note).filter(isDocument) ?? inOrder(view, cards, order);
  const byShelf = groupBy(documents, ({ kind, tier }) => (kind === 'memory' ? tier : kind));
  const shelf = (name: Exclude<Shelf, 'archive'>): Page<Card> => {
    const all = byShelf.get(name) ?? [];
    return { results: all.slice(0, limit).map((each) => cards.live(each)), total: all.length };
  };
  const archive = archivedMatching(view, query);
  return {
    working: shelf('working'),
    episodic: shelf('episodic'),
    semantic: shelf('semantic'),
    wiki: shelf('wiki'),
    chunk: shelf('chunk'),
    archive: {
      results: archive.slice(0, limit).map((each) => cards.archived(each)),
      total: archive.length,
    },
  };
}

function inOrder(view: BrainView, cards: Cards, order: Order): Document[] {
  const places: Record<Order, (document: Document) => number> = {
    newest: ({ pinned }) => (pinned ? 0 : 1),
    most_used: (document) => -cards.accessesOf(document),
    expiring: (document) => endOf(document) ?? Number.MAX_VALUE,
    stale: (document) => (cards.anchorsOf(document).some(({ state }) => state !== 'fresh') ? 0 : 1),
  };
  return view.brains
    .flatMap((brain) => brain.documents())
    .map((document) => ({ document, place: places[order](document) }))
    .sort((a, b) => a.place - b.place || b.document.indexedAt - a.document.indexedAt)
    .map(({ document }) => document);
}

/** The archive is in no search index. */
function archivedMatching(view: BrainView, query: string): Archived[] {
  const hasWords = containing(query);
  return view.brains
    .flatMap((brain) =>
      brain.archived().filter(({ path }) => !query || hasWords(brain.index.bodyOf(path))),
    )
    .sort((a, b) => b.archivedAt - a.archivedAt);
}
