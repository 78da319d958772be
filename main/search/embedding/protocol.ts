import type { Vector } from '../vectors/vector';

/** What the main process and the model's process say to each other. */

export interface ModelToLoad {
  folder: string;
  /** Which of the folder's files holds the weights, in the words of Transformers.js. */
  dtype: 'q8' | 'fp32';
  pooling: 'mean' | 'cls';
  threads: number;
}

export interface Embedding {
  vector: Vector;
  /** How many pieces the model made of the text. */
  tokens: number;
}

export interface EmbedderCalls {
  embed: {
    /** The first call loads `model`. What is `urgent` goes first, as someone is waiting for it. */
    input: { model: ModelToLoad; texts: string[]; urgent: boolean };
    output: { embeddings: Embedding[]; peakBytes: number };
  };
}
