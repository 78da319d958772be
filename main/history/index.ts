export { commitAt, CommittedFiles } from './as-of/committed';
export { Past } from './as-of/past';
export { findIn, subjectIn } from './as-of/reading';
export { pointInput } from './asking';
export type { Author } from './claims';
export { deadEndKey } from './dead-ends';
export { commitsBySymbol } from './evolution/churn';
export { filesChangedWith } from './evolution/cochange';
export { commitsLike } from './evolution/like-commits';
export { History } from './history';
export type {
  Change,
  ChangeKind,
  DeadEnd,
  Episode,
  EpisodeHeader,
  ExplainedDeadEnd,
} from './model';
export {
  namedSymbolText,
  pastLines,
  pastOf,
  withDeadEnds,
  type NamedSymbol,
  type SymbolPast,
} from './operations/context';
export { historyOperations, historyWindowOperations } from './operations';
export type { LatestEpisode } from './operations/latest-episodes';
export { defineHistoryQuery } from './operations/subject';
export { deadEndText } from './operations/text';
export { backedOutOf, eraseReasons, type BackedOut } from './reasons';
export { CREDITS_MIGRATION } from './store/crediting';
export type { ErasedCode } from './store/erasing';
export { maskStoredSources } from './store/masking';
export { commitsSeenAt } from './store/moving';
export { digestOf } from './store/packing';
export { HISTORY_DETAILS_MIGRATION, HISTORY_MIGRATION } from './store/schema';
export { serveErasures } from './store/scrubbing';
export { lineOrigins } from './undo/line-origins';
export { unfollowedFiles } from './undo/unfollowed';
export { netChangesOf, type FileChange, type NetChange } from './undo/net-change';
export { applyUndo, isUndoId, planUndo, type UndoPlan, type UndoServices } from './undo/undo';
export { eraseSessionWrites, WRITES_MIGRATION, type TurnRef, type Write } from './store/writes';
export { symbolWarnedOf } from './warnings';
