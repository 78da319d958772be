/** Sums by key. */
export class Tally<Key> extends Map<Key, number> {
  add(key: Key, amount = 1): void {
    this.set(key, this.of(key) + amount);
  }

  of(key: Key): number {
    return this.get(key) ?? 0;
  }

  /** The largest first. Equals stay in the order in which they came. */
  ranked(): [Key, number][] {
    return [...this].sort(([, a], [, b]) => b - a);
  }
}

export function sumOf<Item>(items: Iterable<Item>, amountOf: (item: Item) => number): number {
  let sum = 0;
  for (const item of items) sum += amountOf(item);
  return sum;
}
