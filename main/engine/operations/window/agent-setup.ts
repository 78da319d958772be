import { bridgeLaunch, type Launch } from '../../../agents';
import type { Home } from '../../../platform/home';
import { operationsUsing } from '../../../platform/registry/operation';
import type { AgentCall, FirstAgentCall } from '../../first-agent-call';

export interface AgentSetup {
  bridge: Launch;
  /** Decides how a command line is quoted. */
  platform: NodeJS.Platform;
  /** Null until an agent calls a tool, after each start. */
  first_call: AgentCall | null;
}

const defineOperation = operationsUsing<{ home: Home; firstAgentCall: FirstAgentCall }>();

export const getAgentSetup = defineOperation({
  name: 'get_agent_setup',
  description:
    'Gives the command that connects an agent to this Cairn, and whether one has called.',
  audience: 'window',
  effect: 'reads',
  input: {},
  run: (_input, { home, firstAgentCall }): AgentSetup => ({
    bridge: bridgeLaunch(home),
    platform: process.platform,
    first_call: firstAgentCall.call,
  }),
  toText: ({ bridge }) => JSON.stringify({ mcpServers: { cairn: bridge } }, null, 2),
});
