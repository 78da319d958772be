import { linksFrom } from '../authoring/wiki/citations';
import type { Document } from '../sources/brain/store/document';
import type { BrainView } from '../sources/brain/view';
import { titleOf } from './cards';
import type { Neighbour } from './opened';

export interface LinkGraph {
  nodes: LinkNode[];
  links: { source: string; target: string; type?: Neighbour['type'] }[];
  /** How many documents there were to choose the nodes from. */
  total: number;
}

export interface LinkNode extends Pick<Document, 'id' | 'kind'> {
  title: string;
  /** In the whole brain, also from and to what is not shown. */
  incoming: number;
  outgoing: number;
}

/** More than this cannot be read in one picture. */
const MOST_NODES = 60;
const MOST_LINKS_PER_NODE = 3;
const FEW_NEIGHBOURS = 5;

/**
 * The articles and the most linked memories or, `around` one document, its neighbours, and theirs if
 * it has few. Chunks far outnumber the rest, so they show only as that document's own neighbours.
 */
export function linkGraphOf(view: BrainView, around?: Document): LinkGraph {
  const documents = view.brains.flatMap((brain) => brain.documents());
  const links = documents.flatMap((source) => {
    const byTarget = new Map(
      linksFrom(source)
        .toReversed()
        .map(({ target, type }) => [view.follow(source, target), type]),
    );
    return [...byTarget].flatMap(([target, type]) =>
      target && target !== source ? { source, target, type } : [],
    );
  });
  const [into, from] = [new Map<Document, Document[]>(), new Map<Document, Document[]>()];
  for (const { source, target } of links) {
    if (!into.get(target)?.push(source)) into.set(target, [source]);
    if (!from.get(source)?.push(target)) from.set(source, [target]);
  }
  const beside = (each: Document) => [...(into.get(each) ?? []), ...(from.get(each) ?? [])];
  const byWeight = (some: Document[]): Document[] =>
    [...new Set(some)]
      .map((each) => ({ each, isArticle: Number(each.kind === 'wiki'), size: beside(each).length }))
      .sort((a, b) => b.isArticle - a.isArticle || b.size - a.size)
      .map(({ each }) => each);

  const near = around ? byWeight(beside(around)) : [];
  const others = around
    ? (near.length < FEW_NEIGHBOURS ? near : []).flatMap(beside)
    : documents.filter((each) => each.kind === 'wiki' || into.has(each) || from.has(each));
  const candidates = new Set([
    ...(around ? [around] : []),
    ...near,
    ...byWeight(others.filter(({ kind }) => kind !== 'chunk')),
  ]);
  const shown = new Set([...candidates].slice(0, MOST_NODES));
  const touchesCentre = (link: (typeof links)[number]): number =>
    Number(link.source === around || link.target === around);
  return {
    nodes: [...shown].map((each) => ({
      id: each.id,
      kind: each.kind,
      title: titleOf(view, each),
      incoming: into.get(each)?.length ?? 0,
      outgoing: from.get(each)?.length ?? 0,
    })),
    links: links
      .filter(({ source, target }) => shown.has(source) && shown.has(target))
      .sort((a, b) => touchesCentre(b) - touchesCentre(a))
      .slice(0, MOST_NODES * MOST_LINKS_PER_NODE)
      .map(({ source, target, type }) => ({ source: source.id, target: target.id, type })),
    total: candidates.size,
  };
}
