export type { Anchor } from './anchors/anchor';
export { Anchors } from './anchors/anchors';
export { ANCHOR_SUBJECTS_MIGRATION, ANCHORS_MIGRATION } from './anchors/baselines';
export { eraseAnchoredCode } from './anchors/erasing';
export { idsAround, noteLines, notesAbout, type Notes } from './anchors/notes';
export { staleMark } from './anchors/text';
export { Consolidator } from './authoring/consolidation/consolidator';
export { DailyConsolidation } from './authoring/consolidation/daily';
export type { Report } from './authoring/consolidation/report';
export { defineProposals } from './authoring/findings/proposals';
export { projectLayout } from './authoring/onboarding/layout';
export { onboard } from './authoring/onboarding/onboard';
export type { Card, Expiry } from './browsing/cards';
export type { LinkGraph, LinkNode } from './browsing/link-graph';
export type { Neighbour, Opened } from './browsing/opened';
export type { Order, Shelves } from './browsing/shelves';
export { brainWindowOperations } from './operations/browse';
export { endSession } from './operations/end-session';
export { memoryOperations } from './operations';
export { lessonOperations, type ExperienceBrief, type WholeExperience } from './operations/lessons';
export { COLD_START_ADVICE } from './operations/record-experience';
export { teamOperations } from './operations/team';
export { UPKEEP_MIGRATION, upkeepOperations } from './operations/upkeep';
export { GLOBAL } from './sources/brain/brain';
export { Brains } from './sources/brain/brains';
export {
  gatherFromBrain,
  type BrainContext,
  type ContextPointer,
} from './sources/brain/context/gather';
export { Prompts } from './sources/brain/context/prompts';
export { weighted } from './sources/brain/context/score';
export { Anchoring } from './sources/brain/memories/anchoring';
export { textInput } from './sources/brain/memories/inputs';
export { pointerLine } from './sources/brain/memories/pointer';
export { OpenPorts } from './sources/brain/open-ports';
export { rank } from './sources/brain/search/rank';
export type { BrainServices } from './sources/brain/services';
export { attachedFolders, BRAIN_LAYOUT } from './sources/brain/store/attached';
export type { MemoryType, Tier } from './sources/brain/store/document';
export { BRAIN_MIGRATION } from './sources/brain/store/usage';
export { JsonFile, problemLines, type Problem } from './sources/lessons/json-file';
export { Lessons } from './sources/lessons/lessons';
export { bestOf, patternsFor, type Match } from './sources/lessons/matcher';
export { patternLine, type Category, type Pattern } from './sources/lessons/patterns/pattern';
export {
  lessonPointerLine,
  lessonsFor,
  type LessonPointer,
} from './sources/lessons/prompt-lessons';
export {
  COLD_START_COUNT,
  tagsOf,
  TASK_TYPES,
  type Confidence,
  type Experience,
  type Outcome,
  type TaskType,
} from './sources/lessons/records/experience';
export { taskTypeOf } from './sources/lessons/records/task-type';
export type { LessonServices } from './sources/lessons/services';
export { experienceLine } from './sources/lessons/text';
export { placeIfAny, type Workplace } from './sources/lessons/workplace';
export { findingLine, lint } from './sources/team/lint';
export { matchEntries } from './sources/team/recall/entries';
export type { PersonalMemories } from './sources/team/recall/recall';
export type { Entry, EntryType } from './sources/team/store/entry';
export { configOf, STORE_PATH } from './sources/team/store/location';
export { readSnapshot } from './sources/team/store/snapshot';
export type { Survey, SurveyedEntry } from './sources/team/survey';
export { Team } from './sources/team/team';
export { TEAM_MIGRATION } from './sources/team/writing/own-writes';
export { typeOf } from './sources/team/writing/promotion';
export type { Decision } from './sources/team/writing/prune';
