import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Ask } from '../trial';

export const SAVES = 10;
/** Lets work in the background end, so that it is not charged to the next measurement. */
export const SETTLE_MS = 1000;

const POLL_MS = 5;
const TIMEOUT_MS = 120_000;

/** Each save brings a new function and its caller, and counts until that caller is listed. */
export async function timeSaves(ask: Ask, path: string) {
  const original = readFileSync(path, 'utf8');
  const times = [];
  while (times.length < SAVES) {
    await sleep(SETTLE_MS / 2);
    const call = freshCall();
    const start = performance.now();
    writeFileSync(path, withCall(path, original, call));
    await untilListed(ask, call);
    times.push(performance.now() - start);
  }
  return times;
}

/** The names are unlike any other, so that no suggestion of a similar one can pass for the answer. */
export function freshCall() {
  const [callee, caller] = [0, 1].map(() => `f${randomUUID().slice(-12)}`);
  const source = `\n\ndef ${callee}():\n    pass\n\n\ndef ${caller}():\n    ${callee}()\n`;
  return { callee, caller, source };
}

function withCall(path: string, text: string, { callee, caller, source }) {
  if (path.endsWith('.py')) return text + source;
  const functions = `static void ${callee}() {}\nstatic void ${caller}() { ${callee}(); }\n`;
  return path.endsWith('.java') ? text.replace(/\}\s*$/, `${functions}}\n`) : text + functions;
}

async function untilListed(ask: Ask, { callee, caller }) {
  const start = performance.now();
  while (!(await ask('callers', callee)).text.includes(caller)) {
    if (performance.now() - start > TIMEOUT_MS) throw new Error('A save was never seen.');
    await sleep(POLL_MS);
  }
}
