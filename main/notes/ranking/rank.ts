import { readQuery, termOf, termsOf, tokensOf, type Term } from '../../search';
import type { Note } from '../note';
import type { NoteView } from '../view';
import { correctionsFirst, type Corrected } from './corrections';
import { findMatches, type Match, type Matches } from './matches';

export interface Hit extends Match, Corrected {
  /** From 0 to 1. */
  score: number;
}

export interface RankOptions {
  accepts?: (note: Note) => boolean;
  includeSuperseded?: boolean;
  /** How long the model may take. With 0 it is not asked. */
  waitMs?: number;
}

/** Every match with its score, in no order, and what else is known of the search. */
export interface Scored extends Matches {
  matches: Hit[];
  accepts: (note: Note) => boolean;
}

const SHARE_OF_MEANING = 0.42;
/** Something is always nearest, so below this a note matches only if its words do. */
const LEAST_SIMILARITY = { oneWord: 0.3, phrase: 0.22 };
/** Where some word is shared the answer is not empty, and these few are as likely as that match. */
const FAINT = { similarity: 0.12, count: 5 };
/** The cosines that count as no likeness and as the fullest. */
const [UNLIKE, ALIKE] = [0.1, 0.75];
/** What scores less than this share of the best is noise, and would be counted as used. */
const LEAST_SHARE_OF_BEST = 0.25;
/** How much of its score a very long note can lose, for having any word by chance. */
const LENGTH = { penalty: 0.25, freeWords: 40, usualWords: 100 };
/** A match that was written next to one of the best few gains this share of that one's score. */
const NEIGHBOURS = { ofBest: 5, byWords: 0.4, withMeaning: 0.15 };

/** The one search over notes, by words and by meaning, best first. */
export async function rank(
  view: NoteView,
  query: string,
  options: RankOptions = {},
): Promise<Scored & { hits: Hit[] }> {
  const { isQuoted, literal } = readQuery(query);
  const found = await score(view, query, isQuoted ? [termOf(literal)] : searchTermsOf(query), {
    ...options,
    ...(isQuoted && { waitMs: 0 }),
  });
  const leastSimilarity = leastSimilarityOf(found);
  const matched = found.matches.filter(
    ({ terms, related, similarity = 0 }) =>
      (terms | related) !== 0 || similarity >= leastSimilarity,
  );
  const best = matched.reduce((most, { score }) => Math.max(most, score), 0);
  const kept = matched.filter(({ score }) => score >= best * LEAST_SHARE_OF_BEST).sort(bestFirst);
  liftNeighbours(view, kept, NEIGHBOURS[found.usedModel ? 'withMeaning' : 'byWords']);

  const hits = correctionsFirst(view, kept, found, (note, older) => ({ ...older, note }));
  // Scores go with places, so that a correction also scores above what it corrects.
  const scores = hits.map(({ score }) => score).sort((a, b) => b - a);
  for (const [place, hit] of hits.entries()) hit.score = scores[place]!;
  return { ...found, hits };
}

/** What `rank` starts from, for those who choose and order the matches in their own way. */
export async function score(
  view: NoteView,
  query: string,
  terms: Term[],
  options: RankOptions,
): Promise<Scored> {
  const isLiteral = terms.every((term) => term.isIdentifier || /\d/.test(term.text));
  const [{ waitMs }, accepts] = [options, acceptedIn(view, options)];
  const found = await findMatches(view, {
    terms: terms.filter(({ spellings }) => spellings.length > 0),
    meaning: isLiteral || waitMs === 0 ? undefined : inPlainWords(query),
    waitMs,
    accepts,
  });
  const matches = found.matches.map((match) =>
    Object.assign(match, { score: scoreOf(match, found.usedModel) }),
  );
  return { ...found, matches, accepts };
}

/** What `rank` finds at once, and then the notes that have words which are still being typed. */
export async function rankAsTyped(
  view: NoteView,
  query: string,
  options: RankOptions = {},
): Promise<Hit[]> {
  return withPartialWords(view, query, await rank(view, query, { ...options, waitMs: 0 }));
}

/** For a person, whose last word may be unfinished. */
export function withPartialWords(
  view: NoteView,
  query: string,
  { hits, accepts }: Scored & { hits: Hit[] },
): Hit[] {
  const [found, hasWords] = [new Set(hits.map(({ note }) => note)), containing(query)];
  const partly = view
    .all()
    .filter((note) => !found.has(note) && hasWords(`${note.summary} ${note.id}`) && accepts(note));
  return [...hits, ...partly.map(unscored)];
}

/** For a question with no words. */
export function newestFirst(view: NoteView, options: RankOptions): Hit[] {
  return view
    .all()
    .filter(acceptedIn(view, options))
    .sort((a, b) => b.indexedAt - a.indexedAt)
    .map(unscored);
}

export function containing(query: string): (text: string) => boolean {
  const words = query.toLowerCase().split(/\s+/);
  return (text) => {
    const lower = text.toLowerCase();
    return words.every((word) => lower.includes(word));
  };
}

/** Of two that match equally, the fuller is likelier to hold the answer. */
export function bestFirst(a: Hit, b: Hit): number {
  return b.score - a.score || b.note.words - a.note.words || b.note.indexedAt - a.note.indexedAt;
}

export function acceptedIn(
  view: NoteView,
  { accepts, includeSuperseded }: RankOptions,
): (note: Note) => boolean {
  const superseded: ReadonlySet<Note> = includeSuperseded ? new Set() : view.brains.superseded();
  return (note) => view.sees(note) && !superseded.has(note) && (accepts?.(note) ?? true);
}

function unscored(note: Note): Hit {
  return { note, terms: 0, related: 0, weight: 0, score: 0 };
}

/** Notes of one sitting, like chunks of one document, share a subject that each only partly names. */
function liftNeighbours(view: NoteView, ranked: Hit[], share: number): void {
  const lifts = new Map<Note, number>();
  for (const { note, score } of ranked.slice(0, NEIGHBOURS.ofBest).reverse()) {
    for (const other of view.indexOf(note).neighboursOf(note)) lifts.set(other, score * share);
  }
  const [best, ...rest] = ranked;
  // The best match stays first.
  for (const hit of rest) {
    const lift = lifts.get(hit.note);
    if (lift) hit.score = Math.max(hit.score, Math.min(hit.score + lift, best!.score * 0.99));
  }
  ranked.sort(bestFirst);
}

function leastSimilarityOf({ terms, matches }: Matches): number {
  const usual = LEAST_SIMILARITY[terms.length > 1 ? 'phrase' : 'oneWord'];
  if (terms.every(({ count }) => count === 0)) return usual;
  const nearest = matches.flatMap(({ similarity }) => similarity ?? []).sort((a, b) => b - a);
  return Math.min(usual, Math.max(FAINT.similarity, nearest[FAINT.count - 1] ?? 0));
}

/** The model takes `toMatchSnapshot` for gibberish, although it knows each word. */
function inPlainWords(query: string): string {
  return query.replace(/\b[a-z]{2,}(?:[A-Z][a-z]+)+\b/g, (name) => name.replace(/[A-Z]/g, ' $&'));
}

/** A query of nothing but stop words means those very words. */
function searchTermsOf(query: string): Term[] {
  const terms = termsOf(query);
  return terms.length > 0 ? terms : tokensOf(query).map((token) => termOf(token));
}

function scoreOf({ note, weight, similarity }: Match, usedModel: boolean): number {
  const excess = Math.max(0, note.words - LENGTH.freeWords);
  const byWords = weight * (1 - (LENGTH.penalty * excess) / (excess + LENGTH.usualWords));
  if (!usedModel) return byWords;
  // What the model has not judged is held to be somewhat less alike than its words say.
  const byMeaning =
    similarity === undefined ? byWords / 2 : (similarity - UNLIKE) / (ALIKE - UNLIKE);
  const bounded = Math.min(1, Math.max(0, byMeaning));
  return SHARE_OF_MEANING * bounded + (1 - SHARE_OF_MEANING) * byWords;
}
