import type { Checkouts } from '../code';
import type { Platform } from '../platform/platform';
import { operationsUsing } from '../platform/registry/operation';
import type { Embedder } from '../search';
import type { SessionRecorder } from '../sessions';
import type { Anchors } from './anchors/anchors';
import type { Notes } from './notes';
import type { Prompts } from './ranking/prompts';
import type { Brains } from './sources/brain/brains';
import type { Anchoring } from './sources/brain/memories/anchoring';
import type { Lessons } from './sources/lessons/lessons';
import type { SessionNotes } from './sources/sessions';

export interface BrainServices extends Platform {
  brains: Brains;
  anchors: Anchors;
  anchoring: Anchoring;
  notes: Notes;
  lessons: Lessons;
  embedder: Embedder;
  prompts: Prompts;
  sessionNotes: SessionNotes;
  sessionRecorder: SessionRecorder;
  checkouts: Checkouts;
}

export const defineBrainOperation = operationsUsing<BrainServices>();
