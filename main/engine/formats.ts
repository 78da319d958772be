import { readFileSync } from 'node:fs';
import { BRAIN_MIGRATION } from '../notes/sources/brain/store/usage';
import { UPKEEP_MIGRATION } from '../notes/operations/upkeep';
import { CATALOG_MIGRATION } from '../code/repositories/catalog';
import { GRAPH_SCHEMA } from '../code/store/schema';
import { PLANS_MIGRATION } from '../work/plans/store';
import { CONFLICTS_MIGRATION } from '../fleet/conflicts';
import { CREW_MIGRATION } from '../fleet/tasks/schema';
import { ANCHORS_MIGRATION } from '../notes/anchors/baselines';
import { CREDITS_MIGRATION } from '../history/store/crediting';
import { HISTORY_MIGRATION } from '../history/store/schema';
import type { IndexFormat } from '../platform/database/index-db';
import type { Migration } from '../platform/database/user-db';
import { INBOX_MIGRATION } from '../platform/inbox/store';
import { builtPath, VERSION } from '../platform/installation';
import { NOTICES_MIGRATION } from '../platform/notices';
import { HOOKS_MIGRATION } from '../sessions/hook-sessions';
import { VALUE_MIGRATION } from './value/store';

/** In order: the format's version is the length of this list. Only ever add to its end. */
export const USER_DB_MIGRATIONS: readonly Migration[] = [
  CATALOG_MIGRATION,
  INBOX_MIGRATION + NOTICES_MIGRATION,
  CREW_MIGRATION,
  ANCHORS_MIGRATION,
  BRAIN_MIGRATION,
  PLANS_MIGRATION,
  VALUE_MIGRATION,
  HISTORY_MIGRATION,
  CONFLICTS_MIGRATION,
  UPKEEP_MIGRATION,
  HOOKS_MIGRATION,
  CREDITS_MIGRATION,
];

export function indexFormat(): IndexFormat {
  const revision = VERSION + readFileSync(builtPath('index-revision'), 'utf8');
  return { schema: GRAPH_SCHEMA, revision };
}
