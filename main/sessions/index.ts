export { Callers, type Connection, type Identity } from './callers';
export { HOOKS_MIGRATION, HookSessions, type Session } from './hook-sessions';
export { turnsOf, withoutInjected, type Turn } from './transcript';
export {
  relayText,
  TYPED_PROMPTS_MIGRATION,
  TypedPrompts,
  type Relay,
  type Speaker,
} from './typed-prompts';
