import { within, type Clock } from '../../platform/clock';
import type { Logger } from '../../platform/log';
import { Shortlist } from '../vectors/shortlist';
import { likelyPairs, sketchOf, sketchScorer } from '../vectors/sketches';
import { similarity, type Vector } from '../vectors/vector';
import type { Embedder } from './embedder';
import type { Model, QueryVector } from './model';

export interface Near<Key> {
  key: Key;
  similarity: number;
}

export interface VectorHost {
  embedder: Embedder;
  clock: Clock;
  log: Logger;
}

/** Enough to start the model and to embed a few hundred texts. */
const MEANING_WAIT_MS = 8000;
/** More than this would not be ready in time, so a query goes ahead with what there is. */
const MAX_AWAITED_TEXTS = 500;
const BATCH = 32;
const SHORTLIST_FACTOR = 4;

/**
 * The vectors of many short texts, in memory, and always those of the model in use. Nothing is
 * embedded until `fill` or `probe` is called, and no text is ever embedded twice.
 */
export class TextVectors<Key> {
  private readonly hashes = new Map<Key, string>();
  private readonly lacking = new Set<Key>();
  private readonly known = new Map<Key, { vector: Vector; sketch: Uint8Array }>();
  private model: Model | undefined;
  private filling: Promise<void> | undefined;

  constructor(
    private readonly host: VectorHost,
    private readonly textOf: (key: Key) => string,
  ) {}

  /** `hash` stands for the text: the same hash must always mean the same text. */
  set(key: Key, hash: string): void {
    if (this.hashes.get(key) === hash) return;
    this.hashes.set(key, hash);
    this.known.delete(key);
    this.lacking.add(key);
  }

  delete(key: Key): void {
    for (const collection of [this.hashes, this.known, this.lacking]) collection.delete(key);
  }

  /** Also ends the work that is under way. */
  clear(): void {
    for (const collection of [this.hashes, this.known, this.lacking]) collection.clear();
  }

  /** Resolves once every text has its vector, or the model proves to be absent. Never rejects. */
  fill(): Promise<void> {
    return (this.filling ??= this.embedLacking()
      .catch((error) => this.host.log.error('Texts could not be embedded', error))
      .finally(() => (this.filling = undefined)));
  }

  /** Waits for the texts' vectors, but only while they can be expected soon. */
  async caughtUp(waitMs = MEANING_WAIT_MS): Promise<void> {
    const { embedder, clock } = this.host;
    const isDownloading = embedder.status.state === 'downloading';
    this.follow(embedder.model);
    const filled = this.fill();
    if (isDownloading) return;
    if (!this.model) await within(clock, waitMs, embedder.prepare());
    this.follow(embedder.model);
    if (this.model && this.lacking.size <= MAX_AWAITED_TEXTS) await within(clock, waitMs, filled);
  }

  /** A query's vector, once the texts are ready for it. Undefined without a model, or in a hurry. */
  async probe(query: string, waitMs = MEANING_WAIT_MS): Promise<QueryVector | undefined> {
    if (this.hashes.size === 0) return undefined;
    let probe: QueryVector | undefined;
    const ask = async (): Promise<void> => {
      await this.caughtUp(waitMs / 2);
      const { model } = this;
      const made = await model?.embedQuery(query);
      if (model === this.host.embedder.model) probe = made;
    };
    await within(this.host.clock, waitMs, ask());
    return probe;
  }

  vectorOf(key: Key): Vector | undefined {
    this.follow(this.host.embedder.model);
    return this.known.get(key)?.vector;
  }

  /** Nearest first. */
  nearest(vector: Vector, count: number, accepts?: (key: Key) => boolean): Near<Key>[] {
    this.follow(this.host.embedder.model);
    const shortlist = new Shortlist<Key>(count * SHORTLIST_FACTOR, accepts);
    const scoreOf = sketchScorer(vector);
    this.known.forEach(({ sketch }, key) => shortlist.offer(key, scoreOf(sketch)));
    return shortlist
      .keys()
      .map((key) => ({ key, similarity: similarity(vector, this.known.get(key)!.vector) }))
      .sort((a, b) => b.similarity - a.similarity)
      .slice(0, count);
  }

  /** Nearly all pairs that are at least this alike (from about 0.8), without comparing all. */
  *closePairs(least: number, accepts?: (key: Key) => boolean): Generator<[Key, Key, number]> {
    this.follow(this.host.embedder.model);
    const entries = [...this.known].filter(([key]) => !accepts || accepts(key));
    const sketches = entries.map(([, { sketch }]) => sketch);
    for (const [first, second] of likelyPairs(sketches, least)) {
      const [[a, ofA], [b, ofB]] = [entries[first]!, entries[second]!];
      const alike = similarity(ofA.vector, ofB.vector);
      if (alike >= least) yield [a, b, alike];
    }
  }

  /** Drops the vectors of another model, and takes up those that this one has made before. */
  private follow(model: Model | undefined): void {
    if (model === this.model) return;
    this.model = model;
    this.known.clear();
    for (const key of this.hashes.keys()) this.lacking.add(key);
    if (model) this.takeUp(model, [...this.lacking]);
  }

  private takeUp(model: Model, keys: Key[]): void {
    const wanted = keys.filter((key) => this.lacking.has(key));
    const vectors = model.vectorsOf(wanted.map((key) => this.hashes.get(key)!));
    wanted.forEach((key, index) => {
      const vector = vectors[index];
      if (!vector) return;
      this.known.set(key, { vector, sketch: sketchOf(vector) });
      this.lacking.delete(key);
    });
  }

  private async embedLacking(): Promise<void> {
    const { embedder } = this.host;
    while (this.lacking.size > 0) {
      await embedder.prepare();
      const { model } = embedder;
      this.follow(model);
      if (!model) return;
      // The newest go first, as they are the likeliest to be asked for.
      const keys = [...this.lacking].slice(-BATCH);
      const passages = keys.map((key) => ({ key: this.hashes.get(key)!, text: this.textOf(key) }));
      const isDone = await model.embedPassages(passages);
      if (model !== embedder.model) continue;
      if (!isDone) return;
      this.takeUp(model, keys);
    }
  }
}
