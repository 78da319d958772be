import { builtPath } from '../../platform/installation';
import type { Logger } from '../../platform/log';
import { Supervisor } from '../../platform/workers/supervisor';
import type { Calls, GraphStage } from './protocol';

/** The main thread's handle on the thread that writes the index. */
export class IndexerThread extends Supervisor<Calls, GraphStage> {
  constructor(databasePath: string, log: Logger) {
    super(
      {
        title: 'The indexer',
        kind: 'thread',
        path: builtPath('indexer.js'),
        workerData: databasePath,
        // With a limit of 2 GB or more, V8 lets a heap grow to four times what is in use, not two.
        maxHeapMb: 2000,
      },
      log,
    );
    this.start();
  }

  override async close(): Promise<void> {
    const closing = this.run && this.call('close', {});
    this.closed = true;
    // A thread that fails here has been logged, and has ended all the same.
    await closing?.catch(() => undefined);
    await super.close();
  }
}
