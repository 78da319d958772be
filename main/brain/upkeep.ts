import { brainAction } from './actions/brain-action';
import { OPEN_PORTS_TABLE } from './actions/open-ports';
import { consolidationOperations } from './consolidation/operations';
import { CONSOLIDATION_TABLES } from './consolidation/records';
import { ingest } from './ingest/ingest';
import { endSession } from './sessions/end-session';
import { compileWiki } from './wiki/compile-wiki';
import { lintBrain } from './wiki/lint-brain';

export const UPKEEP_MIGRATION = CONSOLIDATION_TABLES + OPEN_PORTS_TABLE;

/** What fills a brain and keeps it in order, beyond single memories. */
export const upkeepOperations = [
  endSession,
  ...consolidationOperations,
  ingest,
  compileWiki,
  lintBrain,
  brainAction,
];
