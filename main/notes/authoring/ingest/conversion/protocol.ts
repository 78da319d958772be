import type { Chunk } from '../chunks';

export type SourceType = 'md' | 'txt' | 'html' | 'pdf' | 'docx';

export interface ConversionRequest {
  /** Absolute, and already checked. */
  path: string;
  /** What messages call it. */
  name: string;
  type: SourceType;
  maxMemoryBytes: number;
}

export interface Converted {
  chunks: (Chunk & { tags: string[] })[];
  /** How many credentials were left out. */
  redacted: number;
  warnings: string[];
}

export interface ConverterCalls {
  convert: { input: ConversionRequest; output: Converted };
}

/** The last words of a converter that ends itself. */
export const OUT_OF_MEMORY = 'out of memory';
