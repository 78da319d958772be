import { conceptOf, sharedCount, similarity, type Vector } from '../../search';
import { correctionOf } from './correction';
import type { Statement } from './statement';

/** Why two notes that are alike are not merged unasked. */
export type Difference = keyof typeof DIFFERENCES;

export const DIFFERENCES = {
  number: 'They differ in a number.',
  name: 'They differ in a name.',
  negation: 'One denies or restricts what the other says.',
  wording: 'They are worded alike, but may not mean the same.',
  complementary: 'They are on one subject, and each may add to the other.',
  protected: 'They say the same, but the less used one is pinned, restored or of a higher tier.',
};

/** A text, with its vector where the model has made one. */
export interface Compared {
  statement: Statement;
  vector?: Vector;
}

/** From here up, by words or by meaning, two notes may be one. Only a writer can say. */
export const NEAR_DUPLICATE = { overlap: 0.55, cosine: 0.78 };
/** From here up, two texts speak of the same thing. */
const SAME_SUBJECT = { overlap: 0.5, cosine: 0.7 };
/** A rewording adds no more than this many words. */
const MAX_ADDED_WORDS = 2;

/** The share of shared concepts, and the cosine with its bonus for them, of one lesson in other words. */
const SAME_LESSON = { byWords: 0.23, byMeaning: 0.44, wordBonus: 0.25 };
/** One shared word is a shared topic at most. */
const SLIGHT = 0.8;

/** The share of their words that both have, from 0 to 1. */
export function overlapOf(a: Statement, b: Statement): number {
  const shared = sharedCount(a.stems, b.stems);
  return shared / (a.stems.size + b.stems.size - shared || 1);
}

export function cosineOf(a: Compared, b: Compared): number {
  return a.vector && b.vector ? similarity(a.vector, b.vector) : 0;
}

/** From 0 to 1, by words or by meaning. Undefined unless the two are near-duplicates. */
export function nearnessOf(a: Compared, b: Compared): number | undefined {
  const [overlap, cosine] = [overlapOf(a.statement, b.statement), cosineOf(a, b)];
  const isNear = overlap >= NEAR_DUPLICATE.overlap || cosine >= NEAR_DUPLICATE.cosine;
  return isNear ? Math.max(overlap, cosine) : undefined;
}

/** Whether a writer should look at the older note, which the newer may repeat or replace. */
export function areOnOneSubject(newer: Statement, older: Statement, cosine: number): boolean {
  if (cosine >= SAME_SUBJECT.cosine || overlapOf(newer, older) >= SAME_SUBJECT.overlap) return true;
  return correctionOf(newer, older, () => cosine) !== undefined;
}

/**
 * Undefined for two that say the very same. No closeness in meaning can show that: to a model,
 * "staging" and "production" are as near as two wordings of one fact.
 */
export function differenceOf(a: Statement, b: Statement): Difference | undefined {
  if (a.wording === b.wording) return undefined;
  if (overlapOf(a, b) < SAME_SUBJECT.overlap) return 'complementary';
  if (a.numbers !== b.numbers) return 'number';
  if (a.negations !== b.negations || areOpposite(a, b)) return 'negation';
  if (a.hasNameBeyond(b) || b.hasNameBeyond(a)) return 'name';
  return Math.abs(a.stems.size - b.stems.size) > MAX_ADDED_WORDS ? 'complementary' : 'wording';
}

/** Whether one asks for what the other rules out. */
export function areOpposite(a: Statement, b: Statement): boolean {
  const [aDenies, bDenies] = [denies(a, b), denies(b, a)];
  if (aDenies && bDenies) return true;
  return a.claim.isNegative ? aDenies && !b.claim.isNegative : bDenies && b.claim.isNegative;
}

/** How far two teach the same, in whatever words. From 1 up they do, and opposites get 0. */
export function agreementOf(first: Compared, second: Compared): number {
  const [a, b] = [first.statement, second.statement];
  if (a === b) return 1 / SAME_LESSON.byWords;
  const shared = sharedCount(a.concepts, b.concepts);
  if (shared > 0 && areOpposite(a, b)) return 0;
  const overlap = shared / (Math.sqrt(a.concepts.size * b.concepts.size) || 1);
  if (first.vector && second.vector) {
    return (cosineOf(first, second) + SAME_LESSON.wordBonus * overlap) / SAME_LESSON.byMeaning;
  }
  return Math.min(overlap / SAME_LESSON.byWords, shared < 2 ? SLIGHT : Infinity);
}

/** Whether `b` affirms the first thing that `a` denies, and a good part of the rest. */
function denies({ claim: a }: Statement, { claim: b }: Statement): boolean {
  const affirmed = b.parts.filter(({ key }) => !b.denied.includes(key));
  const isAffirmed = (key: string): boolean =>
    affirmed.some((part) => conceptOf(part.key) === conceptOf(key));
  if (a.denied.length === 0) return a.isNegative && a.parts.every(({ key }) => isAffirmed(key));
  return isAffirmed(a.denied[0]!) && a.denied.filter(isAffirmed).length * 3 >= a.denied.length;
}
