import { Tally } from '../../platform/collections';
import { termsOf } from '../../search';
import { correctionOf, type Correction } from '../likeness/correction';
import { cosineOf } from '../likeness/judge';
import { isReference, type Note } from '../note';
import type { NoteView } from '../view';
import { notesHaving, termsIn, type FoundTerm, type Match } from './matches';

export interface Corrected {
  /** A newer note that replaces it, or gives another value for the same thing. */
  outdatedBy?: Note;
}

interface Search {
  terms: readonly FoundTerm[];
  accepts: (note: Note) => boolean;
}

/** Only the top of a list is put in order, as each pair there is compared. */
const COMPARED_RESULTS = 15;
/** For this many, the whole index is searched for a correction. */
const FOLLOWED_RESULTS = 3;
const CANDIDATES = 6;
/** A note that only may be a correction passes none unless it is an answer by itself. */
const CLOSE = { places: 3, share: 0.7 };
/** A word that more notes have singles out none. */
const MAX_HOLDERS = 200;

/**
 * Moves each correction just ahead of what it corrects. "RabbitMQ was replaced by NATS" has no
 * word of a question about the broker, so `standIn` lets it match in the right of the older note.
 */
export function correctionsFirst<Ranked extends Match & { score: number }>(
  view: NoteView,
  ranked: readonly Ranked[],
  search: Search,
  standIn: (note: Note, older: Ranked) => Ranked,
): (Ranked & Corrected)[] {
  const top = ranked.slice(0, COMPARED_RESULTS);
  const rest = new Map(ranked.slice(COMPARED_RESULTS).map((each) => [each.note, each]));
  for (const older of top.slice(0, FOLLOWED_RESULTS)) {
    for (const note of correctionsOf(view, older.note, search)) {
      if (!top.some((each) => each.note === note)) top.push(standIn(note, older));
      rest.delete(note);
    }
  }

  const goesFirst = (correction: Correction, newer: Ranked, older: Ranked): boolean => {
    if (correction === 'certain' || correction === 'likely') return true;
    const isClose = top.indexOf(newer) < CLOSE.places && newer.score >= older.score * CLOSE.share;
    return isClose && (correction === 'possible' || !asksFor(older, newer, search));
  };
  const placed = new Map<Ranked, Ranked & Corrected>();
  const place = (older: Ranked): void => {
    if (placed.has(older)) return;
    let outdatedBy: Note | undefined;
    for (const newer of top) {
      const correction = judged(view, newer.note, older.note);
      if (!correction || !goesFirst(correction, newer, older)) continue;
      place(newer);
      const isNewest = newer.note.indexedAt > (outdatedBy?.indexedAt ?? 0);
      if (correction === 'certain' && isNewest) outdatedBy = newer.note;
    }
    placed.set(older, { ...older, outdatedBy });
  };
  top.forEach(place);
  return [...placed.values(), ...rest.values()];
}

function judged(view: NoteView, newer: Note, older: Note): Correction | undefined {
  if (newer.indexedAt <= older.indexedAt || newer.textHash === older.textHash) return undefined;
  if (view.brains.hasEnded(newer)) return undefined;
  if (view.brains.contradicts(newer, older) || view.brains.contradicts(older, newer))
    return 'certain';
  if (isReference(newer) || isReference(older)) return undefined;
  const [a, b] = [view.compared(newer), view.compared(older)];
  return correctionOf(a.statement, b.statement, () => cosineOf(a, b));
}

/** Whether the question has a word that singles out the older. */
function asksFor(older: Match, newer: Match, { terms }: Search): boolean {
  return termsIn(older, terms).some(({ bit }) => !((newer.terms | newer.related) & bit));
}

/** Of the newer notes that share most of its rare words, those that very likely correct it. */
function correctionsOf(view: NoteView, older: Note, { accepts }: Search): Note[] {
  if (isReference(older)) return [];
  const shared = new Tally<Note>();
  for (const { spellings, isCommon, isName, isIdentifier } of termsOf(older.summary)) {
    const holders = isCommon ? [] : notesHaving(view, spellings);
    if (holders.length > MAX_HOLDERS) continue;
    for (const note of new Set(holders)) {
      if (note.indexedAt > older.indexedAt) shared.add(note, isName || isIdentifier ? 2 : 1);
    }
  }
  return shared
    .ranked()
    .flatMap(([note, count]) => (count >= 2 && accepts(note) ? note : []))
    .slice(0, CANDIDATES)
    .filter((note) => /certain|likely/.test(judged(view, note, older) ?? ''));
}
