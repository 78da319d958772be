import { rmSync } from 'node:fs';
import { parentPort } from 'node:worker_threads';
import { connect } from '../../platform/database/connection';
import { isDamaged } from '../../platform/database/damage';
import { CairnError } from '../../platform/errors';
import { serveCalls } from '../../platform/workers/serve-calls';
import type { InspectorCalls } from './inspector';
import { copyNotes } from './notes-copy';

if (!parentPort) throw new Error('The inspector runs as a worker thread.');
serveCalls<InspectorCalls>(
  parentPort,
  { findDamaged: (paths) => paths.filter(isDamaged), copy, copyNotes },
  () => new CairnError('cancelled', 'The check was cancelled.', 'It runs again when needed.'),
);

function copy({ from, to }: InspectorCalls['copy']['input']): void {
  const database = connect(from, 'FULL');
  try {
    rmSync(to, { force: true });
    // It reads every row, so a damaged database gives an error and not a damaged copy.
    database.prepare('VACUUM INTO ?').run(to);
  } finally {
    database.close();
  }
}
