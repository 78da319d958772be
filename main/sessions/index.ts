export { Callers, type Connection, type Identity } from './callers';
export { HOOKS_MIGRATION, HookSessions, type Session } from './hook-sessions';
export {
  SESSIONS_MIGRATION,
  type CommandRecord,
  type SessionRecord,
  type TurnRecord,
} from './log/model';
export { writesOf } from './log/command-writes';
export { SessionLog, type SessionFilter } from './log/session-log';
export { withoutInjected } from './log/words';
export { listSessions, sessionLine, type SessionServices } from './operations/list-sessions';
export { SessionRecorder } from './recorder';
export { turnsOf, type Turn } from './transcript';
export {
  relayText,
  TYPED_PROMPTS_MIGRATION,
  TypedPrompts,
  type Relay,
  type Speaker,
} from './typed-prompts';
