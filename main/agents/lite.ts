// The part of the public face that a hook and the command's parser load. It must stay quick to start.

export { checksText, type Check } from './checks';
export type { AgentDescription } from './description';
export { HOOK_EVENTS, PROBE_FIELD, type HookEvent, type Payload } from './hooks/events';
export { objectOf, readPayload } from './hooks/payload';
export { AGENTS, CONFIG_VARIABLES, configVariablesIn } from './supported';
