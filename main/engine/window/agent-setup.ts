import { locateHome, type Home } from '../../platform/home';
import { builtPath } from '../../platform/installation';
import { operationsUsing } from '../../platform/operations/operation';
import type { AgentCall, FirstAgentCall } from './first-agent-call';

/** How an agent starts the stdio bridge of this installation. It holds no token. */
export interface BridgeCommand {
  command: string;
  args: string[];
  env: Record<string, string>;
}

export interface AgentSetup {
  bridge: BridgeCommand;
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
    bridge: bridgeCommand(home),
    platform: process.platform,
    first_call: firstAgentCall.call,
  }),
  toText: ({ bridge }) => JSON.stringify({ mcpServers: { cairn: bridge } }, null, 2),
});

function bridgeCommand(home: Home): BridgeCommand {
  const env: BridgeCommand['env'] = {};
  // Electron stands in for Node, so the packaged app needs none installed.
  if (process.versions.electron) env.ELECTRON_RUN_AS_NODE = '1';
  if (home.root !== locateHome({}).root) env.CAIRN_HOME = home.root;
  return { command: process.execPath, args: [builtPath('cli.js'), 'mcp', '--tools', 'core'], env };
}
