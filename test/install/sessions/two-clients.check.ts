import { join } from 'node:path';
import { expect, test } from 'vitest';
import { deferred } from '../../../main/platform/deferred';
import { git } from '../../support/scratch';
import { CLIENTS } from './clients';
import { userOf } from './user';

test('claude and codex, in two worktrees and with no tool of ours, are each warned before the merge', async () => {
  const { claude, codex } = CLIENTS;
  const user = await userOf(['claude', 'codex']);
  await user.cairn('index');
  const [lands, refunds] = ['lands', 'refunds'].map((branch) => {
    git(user.root, 'worktree', 'add', '--quiet', '-b', branch, join(user.home, branch));
    return join(user.home, branch);
  });
  const [changed, called] = [deferred(), deferred()];
  const tax = join(lands, 'tax.py');
  const caller = 'from tax import rate\\n\\n\\ndef refund():\\n    return rate()\\n';

  const [[first], [second]] = await Promise.all([
    user.session(
      'claude',
      {
        'Give each land its rate.': [
          claude.read(tax),
          claude.edit(tax, 'def rate():', 'def rate(land):'),
          async () => (changed.resolve(), await called.promise, claude.shell('git status')),
        ],
      },
      { cwd: lands, args: ['--output-format', 'stream-json', '--verbose'] },
    ),
    user.session(
      'codex',
      {
        'Add refunds.': [
          async () => (await changed.promise, codex.shell(`printf '${caller}' > refund.py`)),
          () => (called.resolve(), { say: 'Done.' }),
        ],
      },
      { cwd: refunds },
    ),
  ]);
  const use = /def rate\(land\): refund\.py:5/.source;
  expect(first.at(-1).text).toMatch(new RegExp(`Merging with refunds .*Add refunds.*\n.*${use}`));
  expect(second.at(-1).text).toMatch(new RegExp(`Merging with lands .*each land.*\n.*${use}`));
  // What the client shows to the person, and not to its model.
  expect(user.shown.claude).toMatch(/leave these uses broken.*cart\.py:5.*merging with refunds/);
});
