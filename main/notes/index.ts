export type { Anchor } from './anchors/anchor';
export { Anchors } from './anchors/anchors';
export { ANCHOR_SUBJECTS_MIGRATION, ANCHORS_MIGRATION } from './anchors/baselines';
export { eraseAnchoredCode } from './anchors/erasing';
export { idsAround, noteLines, notesAbout, type AnchoredNotes } from './anchors/notes';
export { notesOnCode } from './answers/about-code';
export { similarTasks } from './answers/similar-tasks';
export { Consolidator } from './authoring/consolidation/consolidator';
export { DailyConsolidation } from './authoring/consolidation/daily';
export type { Report } from './authoring/consolidation/report';
export { defineProposals, proposeFindings } from './authoring/findings/proposals';
export {
  learnedIn,
  learnFrom,
  learnFromImport,
  type LearningServices,
} from './authoring/learning/learner';
export { explainsFailure } from './authoring/learning/variants';
export { projectLayout } from './authoring/onboarding/layout';
export { onboard } from './authoring/onboarding/onboard';
export type { Card, Expiry } from './browsing/cards';
export type { LinkGraph, LinkNode } from './browsing/link-graph';
export type { Neighbour, Opened } from './browsing/opened';
export type { Order, Shelves } from './browsing/shelves';
export { withoutNote } from './erasing';
export { problemLines, type MemoryType, type NoteType, type Problem, type Tier } from './note';
export { Notes } from './notes';
export { brainWindowOperations } from './operations/browse';
export { eraseSession, type ErasedCounts } from './operations/erase-session';
export { memoryOperations, UPKEEP_MIGRATION } from './operations';
export { lessonOperations, type ExperienceBrief, type WholeExperience } from './operations/lessons';
export { COLD_START_ADVICE } from './operations/record-experience';
export { teamOperations } from './operations/team';
export { checkoutIfAny } from './optional-checkout';
export { pointerLine, pointerTo, type Pointer } from './pointer';
export { notesForPrompt, type ContextPointer, type NoteContext } from './ranking/context';
export { Prompts } from './ranking/prompts';
export { weighted } from './ranking/score';
export { migrateRetention } from './retention-migration';
export type { BrainServices } from './services';
export { GLOBAL } from './sources/brain/brain';
export { Brains } from './sources/brain/brains';
export { Anchoring } from './sources/brain/memories/anchoring';
export { textInput } from './sources/brain/memories/inputs';
export { OpenPorts } from './sources/brain/open-ports';
export { attachedFolders, BRAIN_LAYOUT } from './sources/brain/store/attached';
export { BRAIN_MIGRATION } from './sources/brain/store/usage';
export { DeadEndNotes, explainedKeyOf } from './sources/dead-ends';
export { Documents } from './sources/documents/documents';
export { JsonFile } from './sources/lessons/json-file';
export { Lessons } from './sources/lessons/lessons';
export { patternLine, type Category, type Pattern } from './sources/lessons/patterns/pattern';
export {
  COLD_START_COUNT,
  ownerOf,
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
export { SessionNotes } from './sources/sessions';
export { findingLine, lint } from './sources/team/lint';
export type { Entry } from './sources/team/store/entry';
export { configOf, STORE_PATH } from './sources/team/store/location';
export { readSnapshot } from './sources/team/store/snapshot';
export type { Survey, SurveyedEntry } from './sources/team/survey';
export { Team } from './sources/team/team';
export { TEAM_MIGRATION } from './sources/team/writing/own-writes';
export type { Decision } from './sources/team/writing/prune';
