import { sharedCount } from '../../../../search';
import { hasOwnName, type Statement } from './statement';

/** Why two memories that are alike are not merged unasked. */
export type Difference = keyof typeof DIFFERENCES;

export const DIFFERENCES = {
  number: 'They differ in a number.',
  name: 'They differ in a name.',
  negation: 'One denies or restricts what the other says.',
  wording: 'They are worded alike, but may not mean the same.',
  complementary: 'They are on one subject, and each may add to the other.',
  protected: 'They say the same, but the less used one is pinned, semantic or restored.',
};

/** A duplicate may add this much to the other's words, and no more. */
const MAX_ADDED_WORDS = 2;
const MIN_DUPLICATE_OVERLAP = 0.75;
/** From here up, two texts speak of the same thing. */
const SAME_SUBJECT_OVERLAP = 0.5;

/** The share of their words that both have, from 0 to 1. */
export function overlapOf(a: Statement, b: Statement): number {
  const shared = sharedCount(a.content, b.content);
  return shared / (a.content.size + b.content.size - shared || 1);
}

/**
 * Undefined for near-duplicates. Closeness in meaning cannot show that: to a model, "staging" and
 * "production" are as near as two wordings of one fact. So the words themselves must agree.
 */
export function differenceOf(a: Statement, b: Statement, overlap: number): Difference | undefined {
  if (overlap < SAME_SUBJECT_OVERLAP) return 'complementary';
  if (a.numbers !== b.numbers) return 'number';
  if (a.negations !== b.negations) return 'negation';
  if (hasOwnName(a, b) || hasOwnName(b, a)) return 'name';

  const [ownOfA, ownOfB] = [ownWords(a, b), ownWords(b, a)];
  // A word in place of any other, as "off" for "on", is more than an addition.
  if ((ownOfA > 0 && addsAnyWord(b, a)) || (ownOfB > 0 && addsAnyWord(a, b))) return 'wording';
  if (ownOfA + ownOfB > MAX_ADDED_WORDS || overlap < MIN_DUPLICATE_OVERLAP) return 'complementary';
  return keepsOrder(a, b) ? undefined : 'wording';
}

function addsAnyWord(a: Statement, b: Statement): boolean {
  return a.order.some((word) => !b.order.includes(word));
}

function ownWords(a: Statement, b: Statement): number {
  return [...a.content].filter((word) => !b.content.has(word)).length;
}

/** One clause may have moved. Two that changed places, as in "tabs over spaces", say otherwise. */
function keepsOrder(a: Statement, b: Statement): boolean {
  const [inA, inB] = [new Set(a.order), new Set(b.order)];
  const first = a.order.filter((word) => inB.has(word));
  const second = b.order.filter((word) => inA.has(word));
  const start = first.findIndex((word, index) => word !== second[index]);
  if (start < 0) return true;
  const end = first.findLastIndex((word, index) => word !== second[index]) + 1;
  const moved = first.slice(start, end).join(' ');
  return ` ${moved} ${moved} `.includes(` ${second.slice(start, end).join(' ')} `);
}
