import { setFlagsFromString } from 'node:v8';

/**
 * Indexing is a few seconds spread over hundreds of small functions. With its default inlining, V8
 * spends almost as long optimising them as running them, on cores that the parsers need.
 */
export function limitInlining(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=100');
}
