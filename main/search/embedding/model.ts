import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import type { Vector } from '../vectors/vector';
import type { VectorCache } from '../vectors/vector-cache';
import type { ModelFolder } from './model-folder';
import type { ModelProcess } from './model-process';
import type { Embedding } from './protocol';

/** How a model was trained to be used, which its files do not say. */
export interface Usage {
  pooling: 'mean' | 'cls';
  queryPrefix: string;
  passagePrefix: string;
}

export interface Passage {
  /** Stands for the text: the same key must always mean the same text. */
  key: string;
  text: string;
}

export interface QueryVector {
  vector: Vector;
  /** The model does not know its words, so a faint likeness to it means nothing. */
  isGibberish: boolean;
}

const MARKER_TOKENS = 2;
const MAX_PIECES_PER_WORD = 2;
const MIN_LETTERS_PER_PIECE = 2.5;

const PLAIN: Usage = { pooling: 'mean', queryPrefix: '', passagePrefix: '' };
const FAMILIES: [name: RegExp, Partial<Usage>][] = [
  [/\be5\b/i, { queryPrefix: 'query: ', passagePrefix: 'passage: ' }],
  [/\bbge\b/i, { pooling: 'cls' }],
];

/** The tokenizer would read all of a text, although the model takes only its start. */
const MAX_TEXT_LENGTH = 1500;

export function usageOf({ folder }: ModelFolder): Usage {
  return { ...PLAIN, ...FAMILIES.find(([name]) => name.test(basename(folder)))?.[1] };
}

/**
 * One model, and the only way to its vectors, so those of two models never meet. Once it has
 * failed or been replaced, it embeds nothing more.
 */
export class Model {
  private readonly usage: Usage;
  private readonly identity: string;
  private readonly underWay = new Map<string, Promise<boolean>>();
  private readonly queries = new Map<string, Promise<Embedding[] | undefined>>();

  constructor(
    files: ModelFolder,
    readonly process: ModelProcess,
    private readonly cache: VectorCache,
  ) {
    this.usage = usageOf(files);
    this.identity = files.fingerprint + JSON.stringify(this.usage);
  }

  /** Goes ahead of all passages. Those who ask the same at once share one answer. */
  async embedQuery(query: string): Promise<QueryVector | undefined> {
    const text = this.usage.queryPrefix + query.slice(0, MAX_TEXT_LENGTH);
    const asked = this.queries.get(text) ?? this.process.embed([text], true);
    this.queries.set(text, asked);
    const [embedding] = (await asked) ?? [];
    this.queries.delete(text);
    return embedding && { vector: embedding.vector, isGibberish: isSpeltOut(text, embedding) };
  }

  /** Makes these vectors known to `vectorOf`, for good. Says whether it could. */
  async embedPassages(passages: readonly Passage[], { urgent = false } = {}): Promise<boolean> {
    const lacking = passages.filter(({ key }) => !this.vectorOf(key));
    const fresh = lacking.filter(({ key }) => !this.underWay.has(key));
    if (fresh.length > 0) {
      const work = this.embedAndKeep(new Map(fresh.map(({ key, text }) => [key, text])), urgent);
      for (const { key } of fresh) this.underWay.set(key, work);
    }
    const outcomes = await Promise.all(lacking.flatMap(({ key }) => this.underWay.get(key) ?? []));
    return outcomes.every(Boolean);
  }

  vectorOf(key: string): Vector | undefined {
    return this.cache.get(this.hashOf(key));
  }

  vectorsOf(keys: readonly string[]): (Vector | undefined)[] {
    return this.cache.together(() => keys.map((key) => this.vectorOf(key)));
  }

  private async embedAndKeep(texts: Map<string, string>, urgent: boolean): Promise<boolean> {
    const keys = [...texts.keys()];
    const { passagePrefix } = this.usage;
    const prefixed = [...texts.values()].map(
      (text) => passagePrefix + text.slice(0, MAX_TEXT_LENGTH),
    );
    const made = await this.process.embed(prefixed, urgent);
    for (const key of keys) this.underWay.delete(key);
    if (made) this.cache.put(keys.map((key, index) => [this.hashOf(key), made[index]!.vector]));
    return made !== undefined;
  }

  private hashOf(key: string): Buffer {
    return createHash('sha1').update(this.identity).update(key).digest();
  }
}

/** A tokenizer falls back on single letters for words, and whole scripts, that it has not met. */
function isSpeltOut(text: string, { tokens }: Embedding): boolean {
  const pieces = tokens - MARKER_TOKENS;
  const words = text.split(/\s+/);
  const isForeign = /[^\0-\x7f]/.test(text);
  const areShort = words.join('').length / pieces < MIN_LETTERS_PER_PIECE;
  return areShort && (isForeign || pieces / words.length > MAX_PIECES_PER_WORD);
}
