import { readQuery } from '../../../../search';
import type { Document } from '../store/document';
import type { BrainView } from '../view';
import { newerFirst, type Corrected } from './corrections';
import { findMatches, type Match, type Matches } from './matches';
import { withReplacements } from './replacements';
import { termOf, termsOf, tokensOf, type Term } from './terms';

export interface Hit extends Match, Corrected {
  /** From 0 to 1. */
  score: number;
}

export interface RankOptions {
  accepts?: (document: Document) => boolean;
  includeSuperseded?: boolean;
  waitMs?: number;
}

const SHARE_OF_MEANING = 0.6;
/** Something is always nearest, so below this a document matches only if its words do. */
const LEAST_SIMILARITY = { oneWord: 0.3, phrase: 0.22 };
/** Where some word is shared the answer is not empty, and these few are as likely as that match. */
const FAINT = { similarity: 0.12, count: 5 };
/** The cosines that count as no likeness and as the fullest. */
const [UNLIKE, ALIKE] = [0.1, 0.7];
/** What scores less than this share of the best is noise, and would be counted as used. */
const LEAST_SHARE_OF_BEST = 0.3;
/** How much of its score a very long document can lose, for having any word by chance. */
const LENGTH_PENALTY = 0.25;
const USUAL_WORDS = 100;

/** Hybrid search over every document that a call sees, best first. */
export async function rank(
  view: BrainView,
  query: string,
  { accepts = () => true, includeSuperseded, waitMs }: RankOptions = {},
): Promise<Matches & { hits: Hit[] }> {
  const { isQuoted, literal } = readQuery(query);
  const terms = isQuoted ? [termOf(literal)] : searchTermsOf(query);
  const isLiteral = isQuoted || terms.every((term) => term.isIdentifier || /\d/.test(term.text));
  const superseded = includeSuperseded ? new Set() : view.superseded();
  const isWanted = (document: Document): boolean => !superseded.has(document) && accepts(document);
  const found = await findMatches(view, {
    terms: terms.filter(({ spellings }) => spellings.length > 0),
    meaning: isLiteral ? undefined : inPlainWords(query),
    waitMs,
    accepts: isWanted,
  });

  const leastSimilarity = leastSimilarityOf(found);
  const scored = found.matches
    .filter(
      ({ terms, related, similarity = 0 }) =>
        (terms | related) !== 0 || similarity >= leastSimilarity,
    )
    .map((match) => Object.assign(match, { score: scoreOf(match, found.usedModel) }))
    .sort((a, b) => b.score - a.score || b.document.indexedAt - a.document.indexedAt);
  const least = (scored[0]?.score ?? 0) * LEAST_SHARE_OF_BEST;
  const kept = withReplacements(
    view,
    scored.filter(({ score }) => score >= least),
    isWanted,
    (document, older) => ({ ...older, document }),
  );
  const hits = newerFirst(view, kept, found.terms);
  // Scores go with places, so that a correction also scores above what it corrects.
  const scores = kept.map(({ score }) => score);
  for (const [place, hit] of hits.entries()) hit.score = scores[place]!;
  return { ...found, hits };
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

/** A query of nothing but filler means those very words. */
function searchTermsOf(query: string): Term[] {
  const terms = termsOf(query);
  return terms.length > 0 ? terms : tokensOf(query).map(termOf);
}

function scoreOf({ document, weight, similarity }: Match, usedModel: boolean): number {
  const byWords = weight * (1 - (LENGTH_PENALTY * document.words) / (document.words + USUAL_WORDS));
  if (!usedModel) return byWords;
  // What the model has not judged is held to be somewhat less alike than its words say.
  const byMeaning =
    similarity === undefined ? byWords / 2 : (similarity - UNLIKE) / (ALIKE - UNLIKE);
  const bounded = Math.min(1, Math.max(0, byMeaning));
  return SHARE_OF_MEANING * bounded + (1 - SHARE_OF_MEANING) * byWords;
}
