import type { Checkouts } from '../../code';
import type { History } from '../../history';
import type { Anchors } from '../../notes';
import { operationsUsing } from '../../platform/registry/operation';
import type { Platform } from '../../platform/platform';
import type { Conflicts } from '../conflicts';
import type { Fleet } from '../fleet';

export interface FleetServices extends Platform {
  fleet: Fleet;
  conflicts: Conflicts;
  checkouts: Checkouts;
  anchors: Anchors;
  history: History;
}

export const defineOperation = operationsUsing<FleetServices>();
