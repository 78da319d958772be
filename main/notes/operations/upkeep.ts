import { brainAction } from './brain-action';
import { OPEN_PORTS_TABLE } from '../sources/brain/open-ports';
import { consolidationOperations } from './consolidate';
import { CONSOLIDATION_TABLES } from '../authoring/consolidation/records';
import { ingest } from './ingest';
import { endSession } from './end-session';
import { compileWiki } from './compile-wiki';
import { lintBrain } from './lint-brain';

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
