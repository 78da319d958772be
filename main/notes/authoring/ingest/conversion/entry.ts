import { Worker } from 'node:worker_threads';
import { CairnError } from '../../../../platform/errors';
import { parentProcess, serveCalls } from '../../../../platform/workers/serve-calls';
import { convert } from './convert';
import { OUT_OF_MEMORY, type ConverterCalls } from './protocol';

/** A limit on the heap would miss the buffers that a small archive can unpack into. */
const MEMORY_GUARD = `
  const { workerData: limit } = require('node:worker_threads');
  const sleeper = new Int32Array(new SharedArrayBuffer(4));
  while (process.memoryUsage.rss() <= limit) Atomics.wait(sleeper, 0, 0, 25);
  require('node:fs').writeSync(2, ${JSON.stringify(OUT_OF_MEMORY)});
  process.kill(process.pid, 'SIGKILL');
`;

let guard: Worker | undefined;

serveCalls<ConverterCalls>(parentProcess(), {
  convert(request) {
    guard ??= new Worker(MEMORY_GUARD, { eval: true, workerData: request.maxMemoryBytes });
    return convert(request).catch((error) => Promise.reject(CairnError.from(error)));
  },
});
