export const IS_SHORT = process.env.CAIRN_SOAK === 'short';
export const SEED = Number(process.env.CAIRN_SOAK_SEED ?? 1);
const SHARE = Number(process.env.CAIRN_SOAK_SHARE ?? 1);

/** A count, for the full soak and for its short form. */
export const sized = (full: number, short: number) =>
  IS_SHORT ? short : Math.max(short, Math.round(full * SHARE));

/** Prints what a check did, which is what docs/performance.md quotes. */
export const report = (line: string) => console.log(`  ${line}`);

/** Choices that follow from the seed alone. */
export class Dice {
  private state: number;

  /** Each `stream` gives other choices. */
  constructor(stream = 0) {
    this.state = SEED + stream * 1000;
  }

  fraction() {
    this.state = (this.state + 0x9e3779b9) | 0;
    const mixed = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) / 2 ** 32;
  }

  below(limit: number) {
    return Math.floor(this.fraction() * limit);
  }

  chance(share: number) {
    return this.fraction() < share;
  }

  pick<Item>(items: readonly Item[]) {
    return items[this.below(items.length)];
  }

  /** From none up to `most` of what `make` gives. */
  some<Item>(most: number, make: () => Item) {
    return Array.from({ length: this.below(most + 1) }, make);
  }

  shuffled<Item>(items: readonly Item[]) {
    const keyed = items.map((item) => ({ item, key: this.fraction() }));
    return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
  }
}
