import { Tally } from '../../platform/collections';

export interface Partner<Key> {
  key: Key;
  /** In how many changes of the subject it changed too. */
  support: number;
  /** Their share of the subject's changes, from 0 to 1, with sweeping ones discounted. */
  confidence: number;
}

/** A change of up to this many things counts in full, and a wider one in proportion less. */
const FOCUSED = 10;
/** A change of more things than this says nothing of any two of them. */
const SWEEPING = 100;

/** What changes with a subject. Each set is what else one of the subject's changes touched. */
export function partnersIn<Key>(changes: readonly ReadonlySet<Key>[]): Partner<Key>[] {
  const supports = new Tally<Key>();
  const weights = new Tally<Key>();
  let whole = 0;
  for (const others of changes.filter(({ size }) => size < SWEEPING)) {
    const weight = Math.min(1, FOCUSED / (others.size + 1));
    whole += weight;
    for (const key of others) {
      supports.add(key);
      weights.add(key, weight);
    }
  }
  return weights.ranked().map(([key, weight]) => ({
    key,
    support: supports.of(key),
    // One wide change alone must not make every pair in it certain.
    confidence: Number((weight / Math.max(1, whole)).toFixed(2)),
  }));
}
