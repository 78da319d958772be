import type { Document } from '../sources/brain/store/document';
import { readLink } from '../sources/brain/store/links';
import type { BrainView } from '../sources/brain/view';
import { linksFrom, type Outgoing } from '../authoring/wiki/citations';
import { wikilinksIn } from '../wikilinks';
import { titleOf, type Card, type Cards } from './cards';

export interface Opened extends Card, Pick<Document, 'tags' | 'version' | 'confidence'> {
  text: string;
  /** The item that asks whether it still holds. */
  inbox_item_id?: number;
  links: Neighbour[];
  backlinks: Neighbour[];
  /** Where each `[[link]]` leads, by what stands between its brackets. */
  targets: [written: string, Neighbour][];
}

export interface Neighbour {
  /** Undefined for a broken link. */
  id?: string;
  title: string;
  type?: Outgoing['type'];
}

/** The live document of that id, or else its latest copy in the archive. */
export function open(view: BrainView, cards: Cards, id: string): Opened {
  const { brain, path } = view.locate(id);
  const [archived] = brain.get(path) ? [] : brain.archived(path);
  const document = archived?.document ?? brain.require(path);
  const text = brain.index.bodyOf(archived?.path ?? document.path).trimEnd();
  const neighbour = ({ target, type }: Outgoing): Neighbour => {
    const found = view.follow(document, target);
    return { id: found?.id, title: found ? titleOf(view, found) : target, type };
  };
  return {
    ...(archived ? cards.archived(archived) : cards.live(document)),
    text,
    tags: document.tags,
    version: document.version,
    confidence: document.confidence,
    links: linksFrom(document).map(neighbour),
    backlinks: (archived ? [] : view.backlinksOf(document)).map(({ source, type }) => {
      return { id: source.id, title: titleOf(view, source), type };
    }),
    targets: wikilinksIn(text).map((inner) => [inner, neighbour(readLink(inner))]),
  };
}
