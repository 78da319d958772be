import { readFileSync } from 'node:fs';
import {
  ANCHOR_SUBJECTS_MIGRATION,
  ANCHORS_MIGRATION,
  BRAIN_MIGRATION,
  migrateRetention,
  TEAM_MIGRATION,
  UPKEEP_MIGRATION,
} from '../notes';
import { CATALOG_MIGRATION, FORGOTTEN_ROOTS_MIGRATION, GRAPH_SCHEMA } from '../code';
import { PLANS_MIGRATION } from '../work';
import { CLAIMS_MIGRATION, CONFLICTS_MIGRATION, FLEET_MIGRATION } from '../fleet';
import {
  CREDITS_MIGRATION,
  HISTORY_DETAILS_MIGRATION,
  HISTORY_MIGRATION,
  WRITES_MIGRATION,
} from '../history';
import type { IndexFormat } from '../platform/database/index-db';
import type { Migration } from '../platform/database/user-db';
import { INBOX_MIGRATION } from '../platform/inbox/store';
import { builtPath, VERSION } from '../platform/installation';
import { NOTICES_MIGRATION } from '../platform/notices';
import { HOOKS_MIGRATION, SESSIONS_MIGRATION, TYPED_PROMPTS_MIGRATION } from '../sessions';
import { MASKING_MIGRATION } from './masking-migration';
import { VALUE_COSTS_MIGRATION, VALUE_MIGRATION } from './value/store';

/** In order: the format's version is the length of this list. Only ever add to its end. */
export const USER_DB_MIGRATIONS: readonly Migration[] = [
  CATALOG_MIGRATION,
  INBOX_MIGRATION + NOTICES_MIGRATION,
  FLEET_MIGRATION,
  ANCHORS_MIGRATION,
  BRAIN_MIGRATION,
  PLANS_MIGRATION,
  VALUE_MIGRATION,
  HISTORY_MIGRATION,
  CONFLICTS_MIGRATION,
  UPKEEP_MIGRATION,
  HOOKS_MIGRATION,
  CREDITS_MIGRATION,
  MASKING_MIGRATION,
  CLAIMS_MIGRATION,
  TEAM_MIGRATION,
  TYPED_PROMPTS_MIGRATION,
  FORGOTTEN_ROOTS_MIGRATION,
  ANCHOR_SUBJECTS_MIGRATION,
  migrateRetention,
  HISTORY_DETAILS_MIGRATION,
  SESSIONS_MIGRATION,
  WRITES_MIGRATION,
  VALUE_COSTS_MIGRATION,
];

export function indexFormat(): IndexFormat {
  const revision = VERSION + readFileSync(builtPath('index-revision'), 'utf8');
  return { schema: GRAPH_SCHEMA, revision };
}
