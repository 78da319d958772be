import type { Logger } from '../../platform/log';
import { Thread } from '../../platform/threads/thread';
import type { Calls, GraphStage } from './protocol';

/** The main thread's handle on the thread that writes the index. */
export class IndexerThread extends Thread<Calls, GraphStage> {
  constructor(databasePath: string, log: Logger) {
    super({ title: 'The indexer', file: 'indexer.js', workerData: databasePath }, log);
    this.start();
  }

  override async close(): Promise<void> {
    const closing = this.worker && this.call('close', {});
    this.closed = true;
    // A thread that fails here has been logged, and has ended all the same.
    await closing?.catch(() => undefined);
    await super.close();
  }
}
