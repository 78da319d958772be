import { sharedCount, similarity, type Vector } from '../../../../search';
import { termsOf } from '../terms';

/** How alike two lessons are. From 1 up they say the same thing. */
export type Likeness = (a: string, b: string) => number;

/** The share of shared words, and the cosine with its bonus for them, that count as the same. */
const SAME_BY_WORDS = 0.23;
const SAME_BY_MEANING = 0.44;
const WORD_BONUS = 0.25;
/** One shared word is a shared topic at most. */
const MIN_SHARED_TERMS = 2;
const SLIGHT = 0.8;
/** The model knows no other script, and finds any two such texts alike. */
const FOREIGN = /[^\0-\u024f\u2000-\u206f]{3}/;

/** By meaning where both lessons have a vector, and otherwise by their words. */
export function likenessBy(vectorOf: (lesson: string) => Vector | undefined): Likeness {
  const known = new Map<string, { terms: Set<string>; vector?: Vector }>();
  const read = (lesson: string) => {
    if (!known.has(lesson)) {
      const vector = FOREIGN.test(lesson) ? undefined : vectorOf(lesson);
      known.set(lesson, { terms: termsOf(lesson), vector });
    }
    return known.get(lesson)!;
  };

  return (first, second) => {
    const [a, b] = [read(first), read(second)];
    const shared = sharedCount(a.terms, b.terms);
    const overlap = first === second ? 1 : shared / (Math.sqrt(a.terms.size * b.terms.size) || 1);
    if (a.vector && b.vector) {
      return (similarity(a.vector, b.vector) + WORD_BONUS * overlap) / SAME_BY_MEANING;
    }
    const isSlight = shared < MIN_SHARED_TERMS && first !== second;
    return Math.min(overlap / SAME_BY_WORDS, isSlight ? SLIGHT : Infinity);
  };
}
