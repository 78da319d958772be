import { sumOf } from '../../platform/collections';
import { isEnglish } from '../../search';
import { isReference } from '../note';
import { RELATED_WEIGHT, termsIn, type FoundTerm, type Match, type Matches } from './matches';

export interface Relevant extends Match {
  /** The share of the key terms that it has, or its cosine where that is higher. */
  relevance: number;
  isStrong: boolean;
  /** The key terms that it has. */
  matched: string[];
}

const MAX_KEY_TERMS = 5;
const MIN_KEY_TERMS = 3;

/** What a shared term proves. An ordinary word counts 1. */
const EVIDENCE = { common: 0.3, related: 0.8, rare: 1.3, name: 2 };
/** A word that no more notes have points at those few. */
const RARE = 3;
/** A word that this many notes have is common among these notes. */
const WIDESPREAD = 300;
/** A note this long has a word or two of any prompt, as has one that is not a single note. */
const LONG_WORDS = 150;

const BY_WORDS = { evidence: 2, share: 0.42, strongShare: 0.5, spokenShare: 0.7 };
const BY_MEANING = { unlike: 0.18, strong: 0.45, perWord: 0.03, mostFromWords: 0.08 };
/** The more notes there are, the nearer one of them comes by chance. */
const CHANCE = { least: 0.34, perDoubling: 0.015, most: 0.42, fewDocuments: 10, foreign: 0.7 };

/** The matches that bear on a prompt. One shared word in a long prompt is chance, and is left out. */
export function relevantAmong({ matches, terms, size }: Matches, prompt: string): Relevant[] {
  const keyTerms = keyTermsOf(terms);
  const whole = evidenceOf(terms);
  const chance = isEnglish(prompt) ? chanceSimilarityAmong(size) : CHANCE.foreign;
  // Thousands of matches have only a few different sets of terms.
  const judged = new Map<number, { evidence: number; matched: string[] }>();
  return matches.flatMap((match) => {
    let byWords = judged.get(match.terms);
    if (!byWords) {
      const matched = termsIn(match, keyTerms).map(({ text }) => text);
      judged.set(match.terms, (byWords = { evidence: evidenceOf(termsIn(match, terms)), matched }));
    }
    const { matched } = byWords;
    const related = match.related ? terms.filter(({ bit }) => match.related & bit).length : 0;
    const evidence = byWords.evidence + related * EVIDENCE.related;
    const strength = strengthOf(match, evidence, evidence / (whole || 1), chance);
    if (strength === 'none') return [];
    const share = (matched.length || related * RELATED_WEIGHT) / (keyTerms.length || 1);
    const relevance = Math.max(Math.min(share, 1), match.similarity ?? 0);
    return relevance > 0 ? { ...match, relevance, matched, isStrong: strength === 'strong' } : [];
  });
}

/** Once a prompt is known to be on a subject, one of that subject's key terms is no chance. */
export function alsoOnSubject({ matches, terms }: Matches, relevant: Relevant[]): Relevant[] {
  const keyTerms = keyTermsOf(terms);
  const known = relevant.reduce((bits, match) => bits | (match.isStrong ? match.terms : 0), 0);
  const subject = keyTerms
    .filter(({ isCommon, count }) => !isCommon && count <= WIDESPREAD)
    .reduce((bits, { bit }) => bits | (bit & known), 0);
  const taken = new Set(relevant.map(({ note }) => note));
  return matches.flatMap((match) => {
    const { note, similarity } = match;
    const isUnlike = similarity !== undefined && similarity < BY_MEANING.unlike;
    if (!(match.terms & subject) || isUnlike || taken.has(note)) return [];
    const matched = termsIn(match, keyTerms).map(({ text }) => text);
    const relevance = Math.max(matched.length / keyTerms.length, similarity ?? 0);
    return { ...match, relevance, matched, isStrong: false };
  });
}

/** The three to five that tell most: those that the notes know, and of them the rarest. */
export function keyTermsOf(terms: readonly FoundTerm[]): FoundTerm[] {
  const known = ({ count }: FoundTerm): number => Math.sign(count);
  const best = terms.toSorted((a, b) => known(b) - known(a) || b.weight - a.weight);
  const telling = best.filter(({ isCommon }) => !isCommon).slice(0, MAX_KEY_TERMS);
  const common = best.filter(({ isCommon }) => isCommon);
  return [...telling, ...common.slice(0, Math.max(0, MIN_KEY_TERMS - telling.length))];
}

function strengthOf(
  { similarity, note }: Match,
  evidence: number,
  share: number,
  chance: number,
): 'none' | 'weak' | 'strong' {
  const isBroad = isReference(note) || note.words > LONG_WORDS;
  const needed = BY_WORDS.evidence + (isBroad ? 1 : 0);
  // What was said in passing has many words that are not its subject.
  const isSpoken = note.unconfirmed && note.type !== 'gotcha';
  const isCovered =
    share >= (isSpoken ? BY_WORDS.spokenShare : BY_WORDS.share) && evidence > EVIDENCE.common;
  const byWords = evidence >= needed || isCovered;
  const isStrongByWords = byWords && (evidence >= needed || share >= BY_WORDS.strongShare);
  if (similarity === undefined) return isStrongByWords ? 'strong' : byWords ? 'weak' : 'none';

  if (similarity < BY_MEANING.unlike && share <= BY_WORDS.strongShare) return 'none';
  if (isStrongByWords || similarity >= Math.max(BY_MEANING.strong, chance)) return 'strong';
  const fromWords = Math.min(evidence * BY_MEANING.perWord, BY_MEANING.mostFromWords);
  return byWords || similarity + (isBroad ? 0 : fromWords) >= chance ? 'weak' : 'none';
}

function chanceSimilarityAmong(size: number): number {
  const doublings = Math.max(0, Math.log2(size / CHANCE.fewDocuments));
  return Math.min(CHANCE.most, CHANCE.least + doublings * CHANCE.perDoubling);
}

function evidenceOf(terms: readonly FoundTerm[]): number {
  return sumOf(terms, ({ isCommon, isIdentifier, isName, count }) => {
    if (isCommon || count > WIDESPREAD) return EVIDENCE.common;
    const isRare = count > 0 && count <= RARE;
    if (isIdentifier || (isName && isRare)) return EVIDENCE.name;
    return isRare ? EVIDENCE.rare : 1;
  });
}
