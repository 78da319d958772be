export { workOperations } from './operations';
export { orient } from './operations/orient';
export { PausedWork } from './pauses/paused-work';
export type { SavedState } from './pauses/state';
export { placesForTask, type PlaceServices } from './places';
export type { Plan, PlanStatus } from './plans/plan';
export { Plans } from './plans/plans';
export { PLANS_MIGRATION } from './plans/store';
export { Guide } from './routing/guide';
