import type { Checkouts } from '../../../code';
import type { Anchors } from '../../anchors/anchors';
import { operationsUsing } from '../../../platform/registry/operation';
import type { Platform } from '../../../platform/platform';
import type { Brains } from './brains';
import type { Prompts } from './context/prompts';
import type { Anchoring } from './memories/anchoring';

export interface BrainServices extends Platform {
  brains: Brains;
  anchors: Anchors;
  anchoring: Anchoring;
  prompts: Prompts;
  checkouts: Checkouts;
}

export const defineBrainOperation = operationsUsing<BrainServices>();
