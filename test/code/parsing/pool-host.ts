import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { ParserPool } from '../../../main/code/parsing/parser-pool';
import { systemClock } from '../../../main/platform/clock';

// Stands for Cairn: a process with a thread whose pool is stuck on a file.
if (isMainThread) {
  new Worker(new URL(import.meta.url), { workerData: process.argv.slice(2) });
} else {
  const [entry, marker] = workerData;
  const pool = new ParserPool({ clock: systemClock, log: console, timeoutMs: () => 60_000, entry });
  await pool.parse('hang', marker);
}
