import { setFlagsFromString } from 'node:v8';

/** Each flag, with its value while tuned and V8's own. */
const FLAGS = [
  { name: '--max-inlined-bytecode-size-cumulative', tuned: 100, usual: 920 },
  // Later versions have a cheap tier for warm code instead of this flag.
  ...(Number.parseInt(process.versions.v8, 10) < 12
    ? [{ name: '--interrupt-budget', tuned: 400_000, usual: 66 * 1024 }]
    : []),
];

let holders = 0;

/**
 * Indexing is a few seconds spread over hundreds of small functions. Left alone, V8 spends almost
 * as long optimising them as running them, on cores that the parsers need. Call the result when the
 * work is over: under other flags than the usual, V8 refuses every code cache, even Node's own.
 */
export function optimiseLess(): () => void {
  if (holders++ === 0) setFlags('tuned');
  return () => void (--holders === 0 && setFlags('usual'));
}

function setFlags(values: 'tuned' | 'usual'): void {
  // Chromium forbids a change of flags once it runs.
  if (process.versions.electron && !process.env.ELECTRON_RUN_AS_NODE) return;
  for (const flag of FLAGS) setFlagsFromString(`${flag.name}=${flag[values]}`);
}
