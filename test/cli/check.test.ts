import { expect, test } from 'vitest';
import { commitAll, git, scratchProject, writeFiles } from '../support/scratch';
import { cairn, cliHome } from './support';

test('check indexes a new clone, and fails on a confirmed break, of which a turn ends by telling', async () => {
  const home = cliHome();
  const tax = (head: string) => ({ 'tax.py': `def ${head}:\n    return 1\n` });
  const cwd = scratchProject({ ...tax('rate()'), 'cart.py': 'import tax\n\ntax.rate()\n' });
  commitAll(cwd);
  expect(await cairn(home, ['check'], { cwd })).toMatchObject({ code: 0, stdout: '' });

  writeFiles(cwd, tax('rate(land)'));
  const hook = async (event: string) => {
    const input = JSON.stringify({ session_id: 'a', cwd, tool_name: 'Bash' });
    const env = { CAIRN_HOOK_TIMEOUT_MS: '30000' };
    return JSON.parse((await cairn(home, ['hook', 'claude', event], { input, env })).stdout);
  };
  expect((await hook('after-shell')).hookSpecificOutput.additionalContext).toContain('cart.py:3');
  expect(await hook('turn-end')).toEqual({ systemMessage: expect.stringContaining('cart.py:3') });

  commitAll(cwd);
  expect(await cairn(home, ['check', '--base', 'HEAD~1'], { cwd })).toMatchObject({
    code: 1,
    stdout: 'cart.py:3: the arguments do not fit def rate(land)\n',
  });
  git(cwd, 'checkout', '--quiet', '-b', 'refunds', 'HEAD~1');
  writeFiles(cwd, { 'refund.py': 'import tax\n\ntax.rate()\n' });
  expect(await cairn(home, ['check', '--with', 'main'], { cwd })).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^refund.py:3: the arguments do not fit .* merging main.*\n$/),
  });
  const unknown = await cairn(home, ['check', '--base', 'nowhere'], { cwd });
  expect(unknown).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no branch, tag or commit'),
  });
});
