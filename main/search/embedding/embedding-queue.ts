import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Encoder } from './encoder';
import type { Embedding } from './protocol';

/** With padding. Larger batches are no quicker, and one that has begun cannot be interrupted. */
const BATCH_TOKENS = 128;

interface Text {
  tokens: number[];
  resolve(embedding: Embedding): void;
  reject(error: unknown): void;
}

/** Feeds the model small batches of texts of like length, and urgent texts before any other. */
export class EmbeddingQueue {
  private readonly urgent: Text[] = [];
  private readonly bulk: Text[] = [];
  private isRunning = false;

  constructor(private readonly encoder: Encoder) {}

  embed(texts: readonly string[], urgent: boolean): Promise<Embedding[]> {
    const added: Text[] = [];
    const embeddings = texts.map((text) => {
      const tokens = this.encoder.tokenize(text);
      return new Promise<Embedding>((resolve, reject) => added.push({ tokens, resolve, reject }));
    });
    added.sort((a, b) => b.tokens.length - a.tokens.length);
    (urgent ? this.urgent : this.bulk).push(...added);
    if (!this.isRunning) void this.run();
    return Promise.all(embeddings);
  }

  private async run(): Promise<void> {
    this.isRunning = true;
    while (this.urgent.length + this.bulk.length > 0) {
      // An urgent text goes alone, as its neighbours in a batch would sway its vector a little.
      const batch = this.urgent.length > 0 ? this.urgent.splice(0, 1) : takeBatch(this.bulk);
      try {
        const vectors = await this.encoder.encode(batch.map(({ tokens }) => tokens));
        batch.forEach((text, at) =>
          text.resolve({ vector: vectors[at]!, tokens: text.tokens.length }),
        );
      } catch (error) {
        for (const text of batch) text.reject(error);
      }
      // Lets in the messages that came meanwhile.
      await nextTurn();
    }
    this.isRunning = false;
  }
}

function takeBatch(texts: Text[]): Text[] {
  let width = 0;
  const end = texts.findIndex(({ tokens }, index) => {
    width = Math.max(width, tokens.length);
    return index > 0 && width * (index + 1) > BATCH_TOKENS;
  });
  return texts.splice(0, end < 0 ? texts.length : end);
}
