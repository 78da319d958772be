import { conceptOfRoot, rootOf, wordsOf } from '../../../search';

const FILLER = new Set(
  `a about again ahead all also always an and any are as at be because been before after being both but
  by can could did do does done each either else ever every first for from get gets had has have how i
  if in instead into is it its just let make may me might must my need needs never new next no nor not
  of on once one only onto or other our out over own please prior rather remember s same should so some
  such sure t than that the their them then there these they this those through time to too until up
  us use used using very via was we were what when whenever where whether which while who why will
  with without would you your`.split(/\s+/),
);

/** The telling words of a text, with one term for words that mean much the same. */
export function termsOf(text: string): Set<string> {
  return new Set(contentWordsOf(text).map(rootOf).map(conceptOfRoot));
}

export function contentWordsOf(text: string): string[] {
  return wordsOf(text).filter((word) => !FILLER.has(word));
}
