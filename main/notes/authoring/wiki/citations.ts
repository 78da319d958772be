import { createHash } from 'node:crypto';
import { objectIn } from '../../../platform/json';
import { fieldOf, stringsOf } from '../../../platform/front-matter';
import type { Document } from '../../sources/brain/store/document';
import { keyOf, type LinkType } from '../../sources/brain/store/links';
import type { BrainView } from '../../sources/brain/view';

interface Citation {
  target: string;
  /** Of the source when the article was written. */
  hash?: string;
}

export interface StaleSource {
  target: string;
  change: 'changed' | 'gone';
}

/** What an article's `source_chunks` names. Its hashes may be a map, or a list in the same order. */
function citationsOf({ kind, fields }: Document): Citation[] {
  if (kind !== 'wiki') return [];
  const listed = [fieldOf(fields, 'source_hashes')].flat();
  const named = listed.flatMap((entry) => Object.entries(objectIn(entry)));
  const hashes = new Map(named.map(([path, hash]) => [keyOf(path), hash]));
  return stringsOf(fieldOf(fields, 'source_chunks')).map((written, index) => {
    const target = written.replace(/^\[\[|\]\]$/g, '');
    return { target, hash: stringsOf(hashes.get(keyOf(target)) ?? listed[index])[0] };
  });
}

export type Outgoing = { target: string; type?: LinkType | 'cites' };

/** Those in its text, and an article's sources. */
export function linksFrom(document: Document): Outgoing[] {
  const cited = citationsOf(document).map(({ target }) => ({ target, type: 'cites' as const }));
  return [...document.links, ...cited];
}

export function staleSourcesOf(view: BrainView, article: Document): StaleSource[] {
  return citationsOf(article).flatMap(({ target, hash }): StaleSource[] => {
    const source = view.follow(article, target);
    if (!source) return [{ target, change: 'gone' }];
    const isSame = hash ? hasHash(view, source, hash) : source.indexedAt <= article.indexedAt;
    return isSame ? [] : [{ target, change: 'changed' }];
  });
}

/** The chunks that no article links to or lists as a source. */
export function uncitedChunks(view: BrainView): Document[] {
  const cited = new Set<Document | undefined>();
  for (const article of view.brains.flatMap((brain) => brain.documents('wiki'))) {
    for (const { target } of linksFrom(article)) cited.add(view.follow(article, target));
  }
  const chunks = view.brains.flatMap((brain) => brain.documents('chunk'));
  return chunks.filter((chunk) => !cited.has(chunk));
}

/** An article in an attached folder may hold the start of its source file's SHA-256 instead. */
function hasHash(view: BrainView, source: Document, hash: string): boolean {
  if (hash === source.textHash) return true;
  const bytes = view.brainOf(source).bytesOf(source.path);
  return createHash('sha256').update(bytes).digest('hex').startsWith(hash.toLowerCase());
}
