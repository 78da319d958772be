import { CONSOLIDATION_TABLES } from '../authoring/consolidation/records';
import { OPEN_PORTS_TABLE } from '../sources/brain/open-ports';
import { attachBrain } from './attach-brain';
import { brainAction } from './brain-api';
import { forget, restoreMemory, updateMemory } from './change-memory';
import { compileWiki } from './compile-wiki';
import { consolidationOperations } from './consolidate';
import { endSession } from './end-session';
import { ingest } from './ingest';
import { lintBrain } from './lint-brain';
import { readMemory } from './read-memory';
import { recall } from './recall';
import { remember } from './remember';

export const UPKEEP_MIGRATION = CONSOLIDATION_TABLES + OPEN_PORTS_TABLE;

export const memoryOperations = [
  remember,
  recall,
  readMemory,
  updateMemory,
  forget,
  restoreMemory,
  attachBrain,
  endSession,
  ...consolidationOperations,
  ingest,
  compileWiki,
  lintBrain,
  brainAction,
];
