/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function byText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

export function sumOf<Item>(items: Iterable<Item>, amountOf: (item: Item) => number): number {
  let sum = 0;
  for (const item of items) sum += amountOf(item);
  return sum;
}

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

/** A cache that keeps the entries that were obtained last. */
export class Recent<Value> extends Map<string, Value> {
  constructor(private readonly most: number) {
    super();
  }

  obtain(key: string, make: () => Value): Value {
    const value = this.has(key) ? (this.get(key) as Value) : make();
    this.delete(key);
    this.set(key, value);
    if (this.size > this.most) this.delete(this.keys().next().value as string);
    return value;
  }
}

/** Without the keys whose value is undefined. */
export function definedIn(fields: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}
