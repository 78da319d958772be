import { productOf, type Vector } from '../vectors/vector';
import type { Model } from './model';

/**
 * Numbers words, and holds one model's vector of each. Texts have far fewer distinct words than
 * tokens, so these are a cheap and rough stand-in for the vectors of the texts themselves.
 */
export class Vocabulary {
  private readonly ids = new Map<string, number>();
  private readonly words: { text: string; vector?: Vector; squares?: number }[] = [];

  constructor(readonly model: Model) {}

  /** Every id is below this. */
  get size(): number {
    return this.words.length;
  }

  idOf(text: string): number {
    let id = this.ids.get(text);
    if (id === undefined) {
      // A copy, because a piece of a string keeps the whole of it in memory.
      const own = structuredClone(text);
      this.ids.set(
        own,
        (id = this.words.push({ text: own, vector: this.model.vectorOf(keyOf(own)) }) - 1),
      );
    }
    return id;
  }

  isEmbedded(id: number): boolean {
    return this.words[id]?.vector !== undefined;
  }

  /** Says whether it could. */
  async embed(ids: readonly number[]): Promise<boolean> {
    const words = ids.map((id) => this.words[id]!);
    const passages = words.map(({ text }) => ({ key: keyOf(text), text }));
    if (!(await this.model.embedPassages(passages))) return false;
    const vectors = this.model.vectorsOf(passages.map(({ key }) => key));
    words.forEach((word, at) => (word.vector = vectors[at]));
    return true;
  }

  /** By id, and undefined for a word that has no vector yet. Each word's length is found once. */
  similaritiesTo(query: Vector): (id: number) => number | undefined {
    const ofQuery = productOf(query, query);
    return (id) => {
      const word = this.words[id];
      if (!word?.vector) return undefined;
      word.squares ??= productOf(word.vector, word.vector);
      return productOf(query, word.vector) / (Math.sqrt(ofQuery * word.squares) || 1);
    };
  }
}

function keyOf(word: string): string {
  return `word ${word}`;
}
