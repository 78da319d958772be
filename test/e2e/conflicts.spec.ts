import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect } from '@playwright/test';
import { CLI, SHOP, test } from './support/fixtures';
import { untilIndexed } from './support/steps';

/** An agent as its harness starts it: the stdio bridge, in the agent's own worktree. */
async function agentIn(cairn, cwd: string, agent_id: string) {
  const client = new Client({ name: agent_id, version: '1.0.0' });
  const bridge = { command: process.execPath, args: [CLI, 'mcp'], cwd, env: cairn.env };
  await client.connect(new StdioClientTransport(bridge));
  return {
    close: () => client.close(),
    async ask(name: string, input: object) {
      const { content } = await client.callTool({ name, arguments: { agent_id, ...input } });
      return content[0].text;
    },
  };
}

test('two agents collide on one function, and a person settles it from the keyboard', async ({
  cairn,
}) => {
  const root = cairn.project();
  const worktree = join(cairn.folder, 'shop-rates');
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  for (const args of [
    ['init', '--quiet'],
    ['add', '--all'],
    [...identity, 'commit', '--quiet', '--message', 'Start'],
    ['worktree', 'add', '--quiet', '-b', 'rates', worktree],
  ]) {
    expect(await cairn.run('git', args, { cwd: root }).ended).toBe(0);
  }
  const { page } = await cairn.openApp(root);
  await untilIndexed(page);

  const regions = await agentIn(cairn, worktree, 'regions');
  const budget = await agentIn(cairn, root, 'budget');
  try {
    const touched = ['tax::taxRate'];
    const byRegion = { touched, intent: 'refactor/change_signature', assignment: 'Tax by region' };
    const raise = { touched, intent: { bug_fix: {} }, assignment: 'Raise the rate to 21%' };
    const save = (folder, from, to) =>
      cairn.write(folder, { 'tax.ts': SHOP['tax.ts'].replace(from, to) });

    await regions.ask('fleet_publish_intent', byRegion);
    save(worktree, 'taxRate()', 'taxRate(region: string)');
    save(root, '0.2', '0.21');
    expect(await regions.ask('fleet_record_episode', byRegion)).toContain('Class A');
    const collision = await budget.ask('fleet_record_episode', raise);
    expect(collision).toContain('Class C');
    const [escalation_id] = /esc-\d+/.exec(collision);
    const waiting = budget.ask('fleet_get_escalation', { escalation_id, wait_seconds: 50 });

    await page.getByRole('link', { name: /Inbox/ }).click();
    const item = page.getByRole('article', { name: 'Conflict' });
    for (const shown of ['Tax by region', 'Raise the rate to 21%', 'region: string', '0.21']) {
      await expect(item).toContainText(shown);
    }
    await expect(item.getByRole('button', { name: /regions proceeds/ })).toBeVisible();
    await page.keyboard.press('1');
    await page.keyboard.press('Enter');

    expect(await waiting).toContain('Your directive: defer');
    expect(await regions.ask('find_symbol', { name: 'cartTotal' })).toContain(
      'Your directive: proceed',
    );
    expect(await cairn.call('fleet_get_escalation', { escalation_id })).toMatchObject({
      status: 'resolved',
      resolved_via: 'window',
    });
  } finally {
    await Promise.all([regions.close(), budget.close()]);
  }
});
