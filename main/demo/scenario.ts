import type { Invoke } from '../engine/operations';
import { createShop } from './repository';
import { deadEnd, indexing } from './scenes/code';
import { conflict, questions, tasks } from './scenes/fleet';
import { lessons, memories, staleMemory, teamMemory } from './scenes/knowledge';
import { brokenUse, correction, mergeForecast, review } from './scenes/unasked';
import { stageFor, type Scene, type Stage } from './stage';

/** After these, every view has something to show, and the Inbox has each kind that work raises. */
export const OPENING: Scene[] = [
  indexing,
  brokenUse,
  correction,
  mergeForecast,
  review,
  deadEnd,
  memories,
  teamMemory,
  lessons,
  staleMemory,
  tasks,
  questions,
  conflict,
];

/**
 * Makes the demo's repository in `folder`, and plays the opening against any engine, without
 * pauses. Value counts the calls only if `invoke` goes through the port.
 */
export async function fillWithDemo(invoke: Invoke, folder: string, now: number): Promise<Stage> {
  const stage = stageFor(invoke, await createShop(folder, now));
  for (const scene of OPENING) await scene.play(stage);
  return stage;
}
