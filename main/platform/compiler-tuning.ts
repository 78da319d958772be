/**
 * Indexing is a few seconds spread over hundreds of small functions. Left alone, V8 spends almost
 * as long optimising them as running them. Each function here returns what undoes it. Call that
 * when the work is over: under any but the usual flags V8 refuses every code cache, even Node's own.
 */
import { setFlagsFromString } from 'node:v8';

type Tuning = () => () => void;

/** Makes each function quicker to optimise, and hardly slower to run. */
export const inlineLess = tuning('--max-inlined-bytecode-size-cumulative', 100, 920);

/** For when no core is free. Later versions have a cheap tier for warm code instead of this flag. */
export const optimiseLater: Tuning =
  Number.parseInt(process.versions.v8, 10) < 12
    ? tuning('--interrupt-budget', 400_000, 66 * 1024)
    : () => () => {};

function tuning(flag: string, tuned: number, usual: number): Tuning {
  let holders = 0;
  const set = (value: number): void => {
    // Chromium forbids a change of flags once it runs.
    if (process.versions.electron && !process.env.ELECTRON_RUN_AS_NODE) return;
    setFlagsFromString(`${flag}=${value}`);
  };
  return () => {
    if (holders++ === 0) set(tuned);
    return () => void (--holders === 0 && set(usual));
  };
}
