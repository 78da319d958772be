import type { AgentSetup } from '../../../main/engine/window/agent-setup';

/** How to register the bridge with one agent. */
export interface AgentRecipe {
  agent: string;
  instruction: string;
  noun: 'command' | 'configuration';
  text(setup: Pick<AgentSetup, 'bridge' | 'platform'>): string;
}

export const AGENT_RECIPES: readonly AgentRecipe[] = [
  {
    agent: 'Claude Code',
    instruction: 'Run this in a terminal, then start a new session.',
    noun: 'command',
    text({ bridge, platform }) {
      const env = Object.entries(bridge.env).flatMap(([name, value]) => ['-e', `${name}=${value}`]);
      const add = ['claude', 'mcp', 'add', 'cairn', '--scope', 'user', ...env];
      const words = [...add, '--', bridge.command, ...bridge.args];
      return words.map((word) => quoted(word, platform)).join(' ');
    },
  },
  {
    agent: 'Codex',
    instruction: 'Add this to ~/.codex/config.toml.',
    noun: 'configuration',
    text({ bridge }) {
      // A JSON string is also a TOML string.
      const string = (value: string): string => JSON.stringify(value);
      const env = Object.entries(bridge.env).map(([name, value]) => `${name} = ${string(value)}`);
      return [
        '[mcp_servers.cairn]',
        `command = ${string(bridge.command)}`,
        `args = [${bridge.args.map(string).join(', ')}]`,
        ...(env.length > 0 ? [`env = { ${env.join(', ')} }`] : []),
      ].join('\n');
    },
  },
  {
    agent: 'VS Code',
    instruction: 'Add this to .vscode/mcp.json.',
    noun: 'configuration',
    text: ({ bridge }) => json({ servers: { cairn: { type: 'stdio', ...bridge } } }),
  },
  {
    agent: 'Cursor and others',
    instruction: "Add this to ~/.cursor/mcp.json, or to your agent's list of MCP servers.",
    noun: 'configuration',
    text: ({ bridge }) => json({ mcpServers: { cairn: bridge } }),
  },
];

function json(value: unknown): string {
  return JSON.stringify(value, null, 2);
}

function quoted(word: string, platform: string): string {
  if (/^[\w./:=@-]+$/.test(word)) return word;
  return platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", `'\\''`)}'`;
}
