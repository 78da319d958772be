import { sumOf } from '../../../../platform/collections';
import { anyOf, relatedTo, rootOf, similarity, wordsOf } from '../../../../search';
import type { Document } from '../store/document';
import type { BrainView } from '../view';
import type { Term } from './terms';
import { usualSynonymsOf } from './vocabulary';

export interface Search {
  terms: readonly Term[];
  /** What the model is asked. Without it the search goes by words alone. */
  meaning?: string;
  /** How long the model may take. */
  waitMs?: number;
  accepts: (document: Document) => boolean;
}

export interface FoundTerm extends Term {
  /** Its bit in a match's `terms`. */
  bit: number;
  /** How many documents have it. */
  count: number;
  /** Its inverse document frequency, lowered for a common word. */
  weight: number;
}

export interface Match {
  document: Document;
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
  /** How many documents were searched. */
  size: number;
  /** Each synonym that was tried, and whether it found anything. */
  expansions: { original: string; expansion: string; isHit: boolean }[];
}

const MAX_TERMS = 30;
const MAX_EXPANSIONS = 8;
const COMMON_WEIGHT = 0.4;
/** What a related word counts for, beside the word itself. */
export const RELATED_WEIGHT = 0.6;
/** The model is asked for this many of the nearest, and about as many of the best by words. */
const POOL = 60;

/** Every document that has one of the terms, and those that are nearest in meaning. */
export async function findMatches(view: BrainView, search: Search): Promise<Matches> {
  const { meaning, waitMs } = search;
  const probes = await Promise.all(
    view.brains.map(async ({ vectors }) => (meaning ? vectors.probe(meaning, waitMs) : undefined)),
  );
  const { byDocument, ...byWords } = matchWords(view, search);

  const best = [...byDocument.values()].sort((a, b) => b.weight - a.weight).slice(0, POOL);
  let usedModel = false;
  for (const [index, brain] of view.brains.entries()) {
    const probe = probes[index];
    if (!probe || probe.isGibberish) continue;
    usedModel = true;
    for (const match of best.filter(({ document }) => view.brainOf(document) === brain)) {
      const vector = brain.vectors.vectorOf(match.document.path);
      match.similarity = vector && similarity(probe.vector, vector);
    }
    const { byPath } = brain.index;
    const accepts = (path: string): boolean => search.accepts(byPath.get(path)!);
    for (const { key, similarity } of brain.vectors.nearest(probe.vector, POOL, accepts)) {
      const document = byPath.get(key)!;
      const match = byDocument.get(document) ?? unmatched(document);
      byDocument.set(document, { ...match, similarity });
    }
  }
  return { ...byWords, matches: [...byDocument.values()], usedModel };
}

/** Consolidation learns from these lines which synonyms to keep. */
export function logExpansions(view: BrainView, { expansions }: Matches, author?: string): void {
  const lines = expansions.map(({ isHit, ...pair }) => {
    return { op: isHit ? 'synonym_hit' : 'synonym_miss', ...pair };
  });
  for (const line of lines) {
    const owner =
      view.brains.find(({ meta }) => meta.synonyms().has(line.original)) ??
      view.brains.find(({ index }) => index.byPath.size > 0);
    owner?.meta.log([line], author);
  }
}

export function termsIn({ terms }: Match, all: readonly FoundTerm[]): FoundTerm[] {
  return all.filter(({ bit }) => terms & bit);
}

function matchWords(
  view: BrainView,
  search: Search,
): Pick<Matches, 'terms' | 'expansions' | 'size'> & { byDocument: Map<Document, Match> } {
  const having = (spellings: string[][]): Document[] => {
    const expression = anyOf(spellings.map((words) => words.join(' ')));
    return view.brains.flatMap(({ index }) => index.matching(expression).filter(search.accepts));
  };
  const size = sumOf(view.brains, ({ index }) => index.byPath.size);
  const synonyms = view.brains.flatMap(({ meta }) => [...meta.synonyms()]);
  const byDocument = new Map<Document, Match>();
  const expansions: Matches['expansions'] = [];

  const terms = mostTelling(search.terms).map((term, index): FoundTerm => {
    const documents = new Set(having(term.spellings));
    for (const [expansion, original] of expansionsOf(term, synonyms)) {
      const found = having([wordsOf(expansion)]);
      expansions.push({ original, expansion, isHit: found.length > 0 });
      for (const document of found) documents.add(document);
    }
    const count = documents.size;
    const rarity = Math.log(1 + (size + 1) / (Math.max(count, 1) + 0.5));
    const found = { bit: 1 << index, count, weight: rarity * (term.isCommon ? COMMON_WEIGHT : 1) };
    for (const document of documents) {
      let match = byDocument.get(document);
      if (!match) byDocument.set(document, (match = unmatched(document)));
      match.terms |= found.bit;
      match.weight += found.weight;
    }
    return { ...term, ...found };
  });
  if (terms.length > 1 && byDocument.size < POOL) addRelated(byDocument, terms, having);
  const whole = sumOf(terms, ({ weight }) => weight);
  for (const match of byDocument.values()) match.weight /= whole;
  return { terms, byDocument, expansions, size };
}

/** For a query whose own words find little. */
function addRelated(
  byDocument: Map<Document, Match>,
  terms: readonly FoundTerm[],
  having: (spellings: string[][]) => Document[],
): void {
  for (const [at, { text, bit, weight, isCommon }] of terms.entries()) {
    const asPhrase = relatedTo(`${text}-${terms[at + 1]?.text}`);
    const words = isCommon || asPhrase.length > 0 ? asPhrase : relatedTo(text);
    const documents = words.length > 0 ? having(words.map(wordsOf)) : [];
    if (documents.length > POOL) continue;
    for (const document of documents) {
      const match = byDocument.get(document) ?? unmatched(document);
      if (match.terms & bit) continue;
      match.related |= bit;
      match.weight += (weight * RELATED_WEIGHT) / documents.length ** 0.25;
      byDocument.set(document, match);
    }
  }
}

function unmatched(document: Document): Match {
  return { document, terms: 0, related: 0, weight: 0 };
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
    ...synonyms.filter(([original]) => rootOf(original) === term.root),
  ];
  const pairs = lists.flatMap(([original, list]) => list.map((each) => [each, original] as const));
  return [...new Map(pairs)].filter(([each]) => wordsOf(each).length > 0).slice(-MAX_EXPANSIONS);
}
