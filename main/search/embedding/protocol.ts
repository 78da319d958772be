import type { Vector } from '../vectors/vector';

/** What the main process and the model's process say to each other. */

export interface ModelToLoad {
  folder: string;
  /** Which of the folder's files holds the weights, in the words of Transformers.js. */
  dtype: 'q8' | 'fp32';
  pooling: 'mean' | 'cls';
  threads: number;
}

export interface EmbedRequest {
  id: number;
  texts: string[];
  /** Someone is waiting for it, so it goes before all that is not. */
  urgent: boolean;
}

export interface Embedding {
  vector: Vector;
  /** How many pieces the model made of the text. */
  tokens: number;
}

/** The model comes first, and once. */
export type ToEmbedder = { load: ModelToLoad } | EmbedRequest;

export type FromEmbedder =
  | { id: number; embeddings: Embedding[]; peakBytes: number }
  /** The model cannot be loaded or run, and another try would end the same way. */
  | { failure: string };
