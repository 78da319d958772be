import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { commitAll, scratchProject } from '../support/scratch';
import { cairn, cairnJson, cliHome, environmentFor } from './support';

/** A busy machine may take longer to start a process than a hook waits. */
const PATIENT = { CAIRN_HOOK_TIMEOUT_MS: '30000' };
const SILENT = { code: 0, stdout: '', stderr: '' };

test('the commands that connect registers work, and doctor finds one that does not', async () => {
  const home = cliHome();
  const cwd = scratchProject({ 'tax.py': 'def rate():\n    return 0.2\n' });
  commitAll(cwd);
  await cairn(home, ['index'], { cwd });
  const connected = await cairn(home, ['connect', 'claude', 'opencode']);
  expect(connected.stdout).toMatch(/created .*\.claude\.json\n.*"mcpServers"/s);

  const { hooks } = JSON.parse(readFileSync(join(home.root, '.claude/settings.json'), 'utf8'));
  const runAsClaude = (payload: object) => {
    const options = { env: environmentFor(home, PATIENT), input: JSON.stringify(payload) };
    return JSON.parse(execFileSync('sh', ['-c', hooks.SessionStart[0].hooks[0].command], options));
  };
  const briefing = expect.stringContaining('is indexed');
  expect(runAsClaude({ session_id: 'a', cwd })).toEqual({
    hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: briefing },
  });
  const asCursor = { cursor_version: '3', conversation_id: 'b', workspace_roots: [cwd] };
  expect(runAsClaude(asCursor)).toEqual({ additional_context: briefing });

  vi.stubEnv('CAIRN_HOOK_TIMEOUT_MS', PATIENT.CAIRN_HOOK_TIMEOUT_MS);
  const plugin = await import(pathToFileURL(join(home.root, '.config/opencode/plugins/cairn.js')));
  const inOpenCode = await plugin.default.server({ directory: cwd });
  const parts = [{ id: 'prt_1', type: 'text', text: 'Hello' }];
  await inOpenCode['chat.message']({ sessionID: 'c' }, { message: { id: 'msg_1' }, parts });
  expect(parts).toMatchObject([{ text: 'Hello' }, { text: briefing, synthetic: true }]);

  for (const input of ['', '[1]', '{"cwd": 7, "tool_input": [null]}', '{"prompt":', '\0']) {
    expect(await cairn(home, ['hook', 'claude', 'after-edit'], { input })).toEqual(SILENT);
  }

  const config = join(home.root, '.claude.json');
  writeFileSync(config, readFileSync(config, 'utf8').replace('dist/cli.js', 'gone/dist/cli.js'));
  writeFileSync(join(cwd, '.git/config'), '[core]\nrepositoryformatversion = 99\n');
  const { ok, checks } = await cairnJson(home, ['doctor']);
  expect(ok).toBe(false);
  expect(checks.find(({ name }) => name === 'Git').status).toBe('failed');
  expect(checks.slice(-2)).toMatchObject([
    { name: 'Claude Code', status: 'failed', fix: 'Run `cairn connect claude`.' },
    { name: 'OpenCode', status: 'ok' },
  ]);
});

test('with no engine, or a silent listener in its place, a hook says nothing', async () => {
  const home = cliHome();
  const hook = () => cairn(home, ['hook', 'claude', 'prompt'], { input: '{"prompt": "Hello"}' });
  expect(await hook()).toEqual(SILENT);
  expect(existsSync(home.lock)).toBe(false);

  let heard = '';
  const silent = createServer((socket) =>
    socket.on('data', (text) => (heard += text)).on('error', () => {}),
  );
  await once(silent.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void silent.close());
  writeFileSync(home.serverInfo, JSON.stringify({ port: silent.address().port, token: 'secret' }));
  expect(await hook()).toEqual(SILENT);
  expect(heard).not.toMatch(/secret|Hello/);
});

test('a mistyped hook says what is wrong, but not with the exit code that blocks', async () => {
  const { code, stderr } = await cairn(cliHome(), ['hook', 'prompt']);
  expect(code).toBe(1);
  expect(stderr).toContain("missing required argument 'event'");
});

test('a hook gives the briefing that was missed, and the transcript that the end lacks', async () => {
  const home = cliHome();
  const said =
    'User: Which unit?\nAssistant: We decided to store all prices in cents, because floats lose money.';
  const cwd = scratchProject({ 'tax.py': 'def rate():\n    return 0.2\n', 'events.txt': said });
  const hook = async (event: string, fields = {}) => {
    const input = JSON.stringify({ sessionId: 'one', cwd, ...fields });
    return (await cairn(home, ['hook', 'copilot', event], { input, env: PATIENT })).stdout;
  };
  const afterShell = () => hook('after-shell', { toolName: 'bash' });
  expect(await hook('start')).toBe('');
  await cairn(home, ['index'], { cwd });
  expect([await afterShell(), await afterShell()]).toEqual([
    expect.stringContaining('is indexed'),
    '',
  ]);
  await hook('compact');
  expect(await afterShell()).toContain('is indexed');

  await hook('turn-end', { transcriptPath: join(cwd, 'events.txt') });
  await hook('end');
  expect((await cairn(home, ['call', 'list_inbox'])).stdout).toContain('prices in cents');
});
