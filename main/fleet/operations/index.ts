import { agentOperations } from './agents';
import { escalationOperations } from './escalations';
import { preflight, publishIntent, withdrawIntent } from './intents';
import { getMapAgents } from './map-agents';
import { getNodeState } from './node-state';
import { recordEpisode } from './record-episode';
import { statusOperations } from './status';
import { workOperations } from './tasks';

export const conflictOperations = [
  preflight,
  publishIntent,
  recordEpisode,
  withdrawIntent,
  getNodeState,
  ...escalationOperations,
];

export const taskOperations = [
  ...statusOperations,
  ...agentOperations,
  ...workOperations,
  getMapAgents,
];
