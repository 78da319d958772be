export const HOOK_EVENTS = ['start', 'prompt', 'before-edit', 'after-edit', 'end'] as const;
export type HookEvent = (typeof HOOK_EVENTS)[number];

/** What an agent sends to a hook. */
export type Payload = Record<string, unknown>;
