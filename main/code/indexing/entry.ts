import { parentPort, workerData } from 'node:worker_threads';
import { Indexer } from './indexer';
import { portLogger, serveCalls } from './serve-calls';

if (!parentPort) throw new Error('The indexer runs as a worker thread.');
const indexer = new Indexer(workerData as string, portLogger(parentPort));
serveCalls(parentPort, indexer);
