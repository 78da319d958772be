/** Keeps the `count` keys with the highest scores, of all that it is offered. */
export class Shortlist<Key> {
  private best: { key: Key; score: number }[] = [];
  private threshold = -Infinity;

  constructor(
    private readonly count: number,
    /** Asked only about a key that scores enough to be kept. */
    private readonly accepts: (key: Key) => boolean = () => true,
  ) {}

  offer(key: Key, score: number): void {
    if (score <= this.threshold || !this.accepts(key)) return;
    if (this.best.push({ key, score }) < 2 * this.count) return;
    this.trim();
    this.threshold = this.best.at(-1)!.score;
  }

  /** The best first. */
  keys(): Key[] {
    this.trim();
    return this.best.map(({ key }) => key);
  }

  private trim(): void {
    this.best = this.best.sort((a, b) => b.score - a.score).slice(0, this.count);
  }
}
