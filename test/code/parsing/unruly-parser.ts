import { existsSync, writeFileSync } from 'node:fs';
import { serveParses } from '../../../main/code/parsing/serve-parses';

/** A WebAssembly module whose start function is the one instruction `unreachable`. */
const TRAP = Buffer.from('0061736d01000000010401600000030201000801000a05010300000b', 'hex');

const hoard = [];

function spin() {
  for (;;);
}

/** A file's path picks the misbehaviour. Some write the process's id to the path in the text. */
const misbehaviours = {
  abort: () => process.abort(),
  trap: () => WebAssembly.instantiate(TRAP),
  throw() {
    throw new Error('No such construct.');
  },
  hang(marker) {
    writeFileSync(marker, String(process.pid));
    spin();
  },
  'hang-once': (marker) => existsSync(marker) || misbehaviours.hang(marker),
  wait(marker) {
    writeFileSync(marker, String(process.pid));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
  },
  grow: () => hoard.push(Buffer.alloc(128 * 1024 * 1024, 1)),
};

await serveParses('native', async ({ path, text }) => {
  await misbehaviours[path]?.(text);
  return Buffer.from(JSON.stringify({ path, length: text.length, pid: process.pid }));
});
