import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from '../../cli/support';
import { writeFiles } from '../../support/scratch';
import { CLIENTS } from './clients';
import { userOf } from './user';

test('claude: answers follow the session into a worktree, and a subagent into its own', async () => {
  const { read, edit, shell, cairn, delegate } = CLIENTS.claude;
  const user = await userOf(['claude']);
  await user.cairn('index');
  const tax = join(user.root, '.claude/worktrees/levy/tax.py');
  const [parent, subagent] = await user.session('claude', {
    'Work apart.': [
      { name: 'EnterWorktree', input: { name: 'levy' } },
      read(tax),
      edit(tax, 'return 0.2', 'return 0.3'),
      ...delegate('Round up.', { isolation: 'worktree' }),
      cairn('get_diff_impact'),
    ],
    'Round up.': [shell("sed -i 's/return 2/return 3/' tax.py"), cairn('get_diff_impact')],
  });
  const lastAnswer = (requests) => requests.at(-1).turns.findLast((turn) => /Risk/.test(turn));
  expect(lastAnswer(subagent)).toContain('rounding');
  expect(lastAnswer(subagent)).not.toContain('cart.py:total');
  expect(lastAnswer(parent)).toContain('cart.py:total');
  expect(lastAnswer(parent)).not.toContain('rounding');

  const [{ session_id }] = (await user.call('list_sessions')).results;
  expect(await user.cairn('sessions', 'undo', session_id, '--apply')).toContain('to 2 files');
  expect(readFileSync(tax, 'utf8')).toContain('return 0.2');
});

test('codex: in its sandbox a command says what to use instead', async () => {
  const user = await userOf(['codex']);
  await user.cairn('index');
  writeFiles(user.home, { '.codex/AGENTS.override.md': 'Be brief.\n' });
  await expect(user.cairn('doctor')).rejects.toThrow(/AGENTS\.override\.md hides/);
  await user.cairn('connect', 'codex');

  const [requests] = await user.session('codex', {
    'Who calls it?': [CLIENTS.codex.shell(`node '${CLI}' callers rate`)],
  });
  expect(requests[0].text).toMatch(/Be brief\.[^]*## Cairn/);
  expect(requests[1].turns.join()).toMatch(/sandbox with no network[^]*MCP tools/);
});

test('gemini: a session whose context was compressed is told things again', async () => {
  const { shell } = CLIENTS.gemini;
  const user = await userOf(['gemini']);
  await user.cairn('index');
  // It compresses only turns before the latest prompt.
  await user.session('gemini', { 'Count a lot.': [shell('seq 3000')] });
  const [, compressed] = await user.session(
    'gemini',
    {
      'Go on.': [{ ...shell('echo one'), tokens: 900_000 }],
      '<state_snapshot>': [shell('echo two'), shell('echo three')],
    },
    { args: ['--resume', 'latest'] },
  );
  const briefings = compressed.map(({ turns }) => turns.at(-1).includes('Repository shop is'));
  expect(briefings).toEqual([false, true, false]);
});

test('a correction given in Claude Code reaches the model of a later Codex session', async () => {
  const { read, edit } = CLIENTS.claude;
  const user = await userOf(['claude', 'codex']);
  await user.cairn('index');
  const tax = join(user.root, 'tax.py');
  const request = 'Fetch the tax rate from the web.';
  const correction = 'Our servers have no network, so the rate is a constant.';
  const [old, tried] = ['return 0.2', 'return fetch_rate()'];
  await user.session('claude', { [request]: [read(tax), edit(tax, old, tried)] });
  const putBack = [read(tax), edit(tax, tried, old), { say: 'Rounding is still to do.' }];
  await user.session('claude', { [correction]: [], [request]: putBack }, { args: ['--continue'] });

  const [[{ text }]] = await user.session('codex', { 'Load the tax rate from a web service.': [] });
  expect(text).toMatch(/Last session on this branch: .*claude.*\n.*Rounding is still to do/);
  expect(text).toMatch(/memory\/.*have no network.*the user's words, unconfirmed/);
  expect(text).toMatch(/backed out: The user said: "Our servers/);
});
