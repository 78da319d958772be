import type { Checkouts } from '../../code';
import { operationsUsing } from '../../platform/registry/operation';
import type { Platform } from '../../platform/platform';
import type { Conflicts } from '../conflicts';
import type { Fleet } from '../fleet';

export interface CrewServices extends Platform {
  fleet: Fleet;
  conflicts: Conflicts;
  checkouts: Checkouts;
}

export const defineOperation = operationsUsing<CrewServices>();
