import { parentPort, workerData } from 'node:worker_threads';
import { portLogger, serveCalls } from '../../platform/workers/serve-calls';
import { Indexer } from './indexer';
import { wasCancelled, type Calls, type GraphStage } from './protocol';

if (!parentPort) throw new Error('The indexer runs as a worker thread.');
const indexer = new Indexer(workerData as string, portLogger(parentPort));
serveCalls<Calls, GraphStage>(parentPort, indexer, wasCancelled);
