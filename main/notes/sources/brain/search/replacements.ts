import { anyOf } from '../../../../search';
import type { Document } from '../store/document';
import type { BrainView } from '../view';
import { retires, subjectOf } from './subject';
import type { Match } from './matches';

/** Each costs a look-up in the index. */
const FOLLOWED_RESULTS = 3;
/** With more, the words are too usual to single out a replacement. */
const MAX_CANDIDATES = 200;

/**
 * "RabbitMQ was replaced by NATS" has no word of a question about the broker. This adds such a
 * memory just before the one that it replaces, in whose right it matches.
 */
export function withReplacements<Ranked extends Match>(
  view: BrainView,
  ranked: readonly Ranked[],
  accepts: (document: Document) => boolean,
  standIn: (document: Document, older: Ranked) => Ranked,
): Ranked[] {
  const all = [...ranked];
  for (const older of ranked.slice(0, FOLLOWED_RESULTS)) {
    const document = replacementOf(view, older.document, accepts);
    if (!document || all.some((each) => each.document === document)) continue;
    all.splice(all.indexOf(older), 0, standIn(document, older));
  }
  return all;
}

function replacementOf(
  view: BrainView,
  older: Document,
  accepts: (document: Document) => boolean,
): Document | undefined {
  if (older.kind !== 'memory') return undefined;
  const said = subjectOf(view, older);
  if (said.names.length === 0) return undefined;
  const names = said.names.flatMap(({ spellings }) => spellings.map((words) => words.join(' ')));
  const candidates = view.brains.flatMap(({ index }) => index.matching(anyOf(names)));
  if (candidates.length > MAX_CANDIDATES) return undefined;
  return candidates
    .filter((each) => each.kind === 'memory' && each.indexedAt > older.indexedAt && accepts(each))
    .sort((a, b) => b.indexedAt - a.indexedAt)
    .find((each) => retires(subjectOf(view, each), said));
}
