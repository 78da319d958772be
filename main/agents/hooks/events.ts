export const HOOK_EVENTS = [
  'start',
  'subagent-start',
  'prompt',
  'before-edit',
  'after-edit',
  'after-shell',
  'before-call',
  'turn-end',
  'compact',
  'end',
] as const;
export type HookEvent = (typeof HOOK_EVENTS)[number];

/** What an agent sends to a hook. */
export type Payload = Record<string, unknown>;

/** A hook that is sent this field only shows that it can reach the engine, by printing it back. */
export const PROBE_FIELD = 'cairn_doctor';
