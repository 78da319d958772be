import { rootOf } from '../search/ranking';
import { wordsOf } from '../search/words';

const FILLER = new Set(
  `a about again ahead all also always an and any are as at be because been before after being both but
  by can could did do does done each either else ever every first for from get gets had has have how i
  if in instead into is it its just let make may me might must my need needs never new next no nor not
  of on once one only onto or other our out over own please prior rather remember s same should so some
  such sure t than that the their them then there these they this those through time to too until up
  us use used using very via was we were what when whenever where whether which while who why will
  with without would you your`.split(/\s+/),
);

/** Words that developers use for one another, so that lessons can meet without a model. */
const SYNONYMS = `
  check verify confirm validate ensure inspect | run execute apply rerun invoke
  clear flush invalidate purge wipe evict bust reset | delete remove drop erase
  database db postgres mysql sqlite | test spec suite pytest | deploy deployment release ship rollout
  mock stub fake | config configuration setting | env environment | log logging logger
  dependency package library dep | pin lock freeze | restart reboot reload relaunch
  timeout deadline | error exception failure | commit committing | regenerate rebuild recompile
  clock date timestamp | doc documentation readme | secret credential password
  wait await poll | sleep delay pause | edit change modify touch alter | auth authentication login`;

const CANONICAL = new Map(
  SYNONYMS.split(/[|\n]/).flatMap((group) => {
    const roots = group.trim().split(' ').map(stemOf);
    return roots.map((root) => [root, roots[0]!] as const);
  }),
);

/** The telling words of a text, each in one form. */
export function termsOf(text: string): Set<string> {
  const stems = contentWordsOf(text).map(stemOf);
  return new Set(stems.map((stem) => CANONICAL.get(stem) ?? stem));
}

export function contentWordsOf(text: string): string[] {
  return wordsOf(text).filter((word) => !FILLER.has(word));
}

function stemOf(word: string): string {
  return rootOf(word).replace(/([bdgmnpt])\1$/, '$1');
}
