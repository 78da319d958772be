import { sumOf } from '../../platform/collections';
import {
  relatedTo,
  similarity,
  stemOf,
  usualSynonymsOf,
  writtenWordsOf,
  type Term,
} from '../../search';
import type { Note } from '../note';
import type { NoteView } from '../view';

export interface Search {
  terms: readonly Term[];
  /** What the model is asked. Without it the search goes by words alone. */
  meaning?: string;
  /** How long the model may take. */
  waitMs?: number;
  accepts: (note: Note) => boolean;
}

export interface FoundTerm extends Term {
  /** Its bit in a match's `terms`. */
  bit: number;
  /** How many notes have it. */
  count: number;
  /** Its inverse document frequency, lowered for a common word. */
  weight: number;
}

export interface Match {
  note: Note;
  /** A bit for each term that it has, in some form or by a synonym. */
  terms: number;
  /** A bit for each other term that it has a related word for. */
  related: number;
  /** The share of the terms' weight that those have. */
  weight: number;
  /** The cosine, where the model was asked about it. */
  similarity?: number;
}

export interface Matches {
  terms: FoundTerm[];
  matches: Match[];
  usedModel: boolean;
  /** How many notes were searched. */
  size: number;
  /** Each synonym that was tried, and whether it found anything. */
  expansions: { original: string; expansion: string; isHit: boolean }[];
}

const MAX_TERMS = 30;
const MAX_EXPANSIONS = 8;
const COMMON_WEIGHT = 0.5;
/** What a related word counts for, beside the word itself. */
export const RELATED_WEIGHT = 0.6;
/** The model is asked for this many of the nearest, and about as many of the best by words. */
const POOL = 60;

/** Every note that has one of the terms, and those that are nearest in meaning. */
export async function findMatches(view: NoteView, search: Search): Promise<Matches> {
  const { meaning, waitMs, accepts } = search;
  const probes = await Promise.all(
    view.indexes.map(async ({ vectors }) => (meaning ? vectors.probe(meaning, waitMs) : undefined)),
  );
  const { byNote, ...byWords } = matchWords(view, search);
  const probe = probes.find((each) => each && !each.isGibberish);
  if (probe) {
    const best = [...byNote.values()].sort((a, b) => b.weight - a.weight).slice(0, POOL);
    for (const match of best) {
      const vector = view.indexOf(match.note).vectors.vectorOf(match.note.id);
      match.similarity = vector && similarity(probe.vector, vector);
    }
    for (const { vectors, byId } of view.indexes) {
      for (const near of vectors.nearest(probe.vector, POOL, (id) => accepts(byId.get(id)!))) {
        matchOf(byNote, byId.get(near.key)!).similarity = near.similarity;
      }
    }
  }
  return { ...byWords, matches: [...byNote.values()], usedModel: probe !== undefined };
}

/** Consolidation learns from these lines which synonyms to keep. */
export function logExpansions(view: NoteView, { expansions }: Matches, author?: string): void {
  const { brains } = view.brains;
  for (const { isHit, ...pair } of expansions) {
    const owner =
      brains.find(({ meta }) => meta.synonyms().has(pair.original)) ??
      brains.find(({ index }) => index.byPath.size > 0);
    owner?.meta.log([{ op: isHit ? 'synonym_hit' : 'synonym_miss', ...pair }], author);
  }
}

export function termsIn({ terms }: Match, all: readonly FoundTerm[]): FoundTerm[] {
  return all.filter(({ bit }) => terms & bit);
}

/** The notes that have any of these runs of words. */
export function notesHaving(view: NoteView, spellings: readonly string[][]): Note[] {
  const lists = view.indexes.flatMap((index) => spellings.map((each) => index.words.having(each)));
  return ([] as Note[]).concat(...lists);
}

function matchWords(
  view: NoteView,
  search: Search,
): Pick<Matches, 'terms' | 'expansions' | 'size'> & { byNote: Map<Note, Match> } {
  const having = (spellings: string[][]): Note[] =>
    notesHaving(view, spellings).filter(search.accepts);
  const size = sumOf(view.indexes, ({ byId }) => byId.size);
  const synonyms = view.brains.brains.flatMap(({ meta }) => [...meta.synonyms()]);
  const byNote = new Map<Note, Match>();
  const expansions: Matches['expansions'] = [];

  const terms = mostTelling(search.terms).map((term, index): FoundTerm => {
    const notes = new Set(having(term.spellings));
    for (const [expansion, original] of expansionsOf(term, synonyms)) {
      const found = having([writtenWordsOf(expansion)]);
      expansions.push({ original, expansion, isHit: found.length > 0 });
      for (const note of found) notes.add(note);
    }
    const count = notes.size;
    const rarity = Math.log(1 + (size + 1) / (Math.max(count, 1) + 0.5));
    const found = { bit: 1 << index, count, weight: rarity * (term.isCommon ? COMMON_WEIGHT : 1) };
    for (const note of notes) {
      const match = matchOf(byNote, note);
      match.terms |= found.bit;
      match.weight += found.weight;
    }
    return { ...term, ...found };
  });
  if (terms.length > 1 && byNote.size < POOL) addRelated(byNote, terms, having);

  const whole = sumOf(terms, ({ weight }) => weight);
  for (const match of byNote.values()) match.weight /= whole;
  return { terms, byNote, expansions, size };
}

/** For a query whose own words find little. */
function addRelated(
  byNote: Map<Note, Match>,
  terms: readonly FoundTerm[],
  having: (spellings: string[][]) => Note[],
): void {
  for (const [at, { text, bit, weight, isCommon }] of terms.entries()) {
    const asPhrase = relatedTo(`${text}-${terms[at + 1]?.text}`);
    const words = isCommon || asPhrase.length > 0 ? asPhrase : relatedTo(text);
    const notes = new Set(having(words.map(writtenWordsOf)));
    if (notes.size > POOL) continue;
    for (const note of notes) {
      const match = matchOf(byNote, note);
      if (match.terms & bit) continue;
      match.related |= bit;
      match.weight += (weight * RELATED_WEIGHT) / notes.size ** 0.25;
    }
  }
}

function matchOf(byNote: Map<Note, Match>, note: Note): Match {
  let match = byNote.get(note);
  if (!match) byNote.set(note, (match = { note, terms: 0, related: 0, weight: 0 }));
  return match;
}

function mostTelling(terms: readonly Term[]): readonly Term[] {
  if (terms.length <= MAX_TERMS) return terms;
  const rank = (term: Term): number => Number(term.isCommon) - Number(term.isIdentifier);
  return terms.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_TERMS);
}

/** Each expansion, with the term as the list of synonyms has it. */
function expansionsOf(term: Term, synonyms: [string, string[]][]): [string, string][] {
  const lists: [string, string[]][] = [
    [term.text, usualSynonymsOf(term.text)],
    ...synonyms.filter(([original]) => stemOf(original) === term.stem),
  ];
  const pairs = lists.flatMap(([original, list]) => list.map((each) => [each, original] as const));
  return [...new Map(pairs)]
    .filter(([each]) => writtenWordsOf(each).length > 0)
    .slice(-MAX_EXPANSIONS);
}
