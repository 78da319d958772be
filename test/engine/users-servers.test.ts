import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { testEngine } from '../support/engine';
import { scratchFolder } from '../support/scratch';

test('orient names the servers of connected agents, and follows their config', async () => {
  const home = scratchFolder();
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, home);
  const config = join(home, '.claude.json');
  writeFileSync(config, '{"mcpServers": {"team-slack": {"command": "slack"}}}');
  const { call, text } = await testEngine();
  const advice = () =>
    text('orient', { task: 'Send a Slack message to the team about the outage' });
  expect(await advice()).not.toContain('team-slack');

  await call('connect_agents', { agents: ['claude'] });
  expect(await advice()).toContain('team-slack');
  writeFileSync(config, readFileSync(config, 'utf8').replace('team-slack', 'our-own-slack'));
  expect(await advice()).toContain('our-own-slack');
});
