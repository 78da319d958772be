import { setFlagsFromString } from 'node:v8';

const USUAL_BYTES = 920;
const TUNED_BYTES = 100;

let holders = 0;

/**
 * Indexing is a few seconds spread over hundreds of small functions, and V8 spends almost as long
 * optimising them as running them. With less inlining each is quicker to optimise, and hardly slower.
 *
 * Returns what undoes it. Call that when the work is over: under any but the usual flags V8 refuses
 * every code cache, even Node's own.
 */
export function inlineLess(): () => void {
  if (holders++ === 0) limitInlining(TUNED_BYTES);
  return () => void (--holders === 0 && limitInlining(USUAL_BYTES));
}

function limitInlining(bytes: number): void {
  // Chromium forbids a change of flags once it runs.
  if (process.versions.electron && !process.env.ELECTRON_RUN_AS_NODE) return;
  setFlagsFromString(`--max-inlined-bytecode-size-cumulative=${bytes}`);
}
