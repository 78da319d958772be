export { HOOKS_MIGRATION, HookSessions, type Session } from './hook-sessions';
export { turnsOf, type Turn } from './transcript';
