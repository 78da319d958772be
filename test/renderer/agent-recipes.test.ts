import { execFileSync } from 'node:child_process';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { AGENT_RECIPES } from '../../renderer/views/first-run/agent-recipes';

const bridge = {
  command: "/Apps/Jo's $tools/cairn",
  args: ['C:\\Program Files\\"cairn"\\cli.js', 'mcp'],
  env: { CAIRN_HOME: '/data/my home' },
};

const textFor = (name: string) =>
  AGENT_RECIPES.find(({ agent }) => agent.startsWith(name)).text({ bridge, platform: 'linux' });

test.skipIf(process.platform === 'win32')('a shell reads the command word for word', () => {
  const words = execFileSync('sh', ['-c', `printf '%s\\n' ${textFor('Claude')}`]);
  expect(String(words).trimEnd().split('\n').slice(-6)).toEqual([
    '-e',
    'CAIRN_HOME=/data/my home',
    '--',
    bridge.command,
    ...bridge.args,
  ]);
});

test('each configuration parses back to the same command', () => {
  expect(parseToml(textFor('Codex')).mcp_servers.cairn).toEqual(bridge);
  expect(JSON.parse(textFor('Cursor')).mcpServers.cairn).toEqual(bridge);
  expect(JSON.parse(textFor('VS Code')).servers.cairn).toEqual({ type: 'stdio', ...bridge });
});
