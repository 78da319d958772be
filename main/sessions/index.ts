export { programOf, stepsOf } from './log/commands';
export { Callers, type Connection, type Identity } from './callers';
export { HOOKS_MIGRATION, HookSessions, type Session } from './hook-sessions';
export {
  SESSIONS_MIGRATION,
  type CommandRecord,
  type SessionRecord,
  type TurnRecord,
} from './log/model';
export { writesOf } from './log/command-writes';
export {
  deleteSessions,
  digestOf,
  SessionLog,
  type SessionFilter,
  type StoredTurn,
} from './log/session-log';
export { typedIn } from './log/words';
export { listSessions, sessionLine, type SessionServices } from './operations/list-sessions';
export { SessionRecorder, type SessionEvent } from './recorder';
export {
  IMPORT_STAGE,
  importTranscripts,
  type Imported,
  type TranscriptPlace,
} from './transcripts/importing';
export { turnsOf, type Turn } from './transcripts/messages';
export {
  relayText,
  TYPED_PROMPTS_MIGRATION,
  TypedPrompts,
  type Relay,
  type Speaker,
} from './typed-prompts';
