import { setFlagsFromString } from 'node:v8';

/**
 * Indexing is a few seconds spread over hundreds of small functions. Left alone, V8 spends almost
 * as long optimising them as running them, on cores that the parsers need.
 */
export function optimiseLess(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=100');
  // Later versions have a cheap tier for warm code instead of this flag.
  if (Number.parseInt(process.versions.v8, 10) < 12)
    setFlagsFromString('--interrupt-budget=400000');
}
