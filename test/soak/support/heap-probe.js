// Loaded into an engine. On SIGUSR2 it collects garbage, and prints what the main thread still holds.
import { Session } from 'node:inspector';

const session = new Session();
session.connect();
process.on('SIGUSR2', () =>
  session.post('HeapProfiler.collectGarbage', () => {
    const { heapUsed, external } = process.memoryUsage();
    process.stdout.write(`${heapUsed + external}\n`);
  }),
);
