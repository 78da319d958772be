import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connect } from '../../main/agents/connect';
import { agentChecks } from '../../main/agents/diagnosis';
import { systemClock } from '../../main/platform/clock';
import { testServer } from '../server/support';
import { writeFiles } from '../support/scratch';
import { scratchMachine } from './machine';

const change =
  (file: string, from, to = '') =>
  (home: string) =>
    writeFileSync(join(home, file), readFileSync(join(home, file), 'utf8').replace(from, to));

test.each([
  ['claude', /1 hook missing/, change('.claude/settings.json', 'SubagentStart', 'Other')],
  ['copilot', /out of date/, change('.copilot/hooks/cairn.json', /"matcher".*/g)],
  ['opencode', /out of date/, change('.config/opencode/plugins/cairn.js', 'after-shell')],
  ['gemini', /out of date/, change('.gemini/settings.json', / 2>\/dev\/null \|\| true/g)],
  ['cursor', /lacks --folder/, change('.cursor/mcp.json', /,\s*"--folder",\s*".*"/)],
  ['codex', /second, empty Cairn/, change('.codex/config.toml', /^env = .*/m)],
  [
    'codex',
    /override\.md hides/,
    (home) => writeFiles(home, { '.codex/AGENTS.override.md': 'Hi' }),
  ],
])('the doctor fails %s with %s', async (agent, message, damage) => {
  const { engine } = await testServer();
  const machine = scratchMachine();
  const check = async () =>
    (await agentChecks(engine.home, { home: machine.home, env: {} }, systemClock))[0];
  machine.connect([agent], { home: engine.home });
  damage(machine.home);
  expect(await check()).toMatchObject({
    status: 'failed',
    message: expect.stringMatching(message),
    fix: `Run \`cairn connect ${agent}\`.`,
  });

  // A file of Cairn's own that differs from its receipt is taken for the user's.
  rmSync(join(machine.home, '.config/opencode/plugins/cairn.js'), { force: true });
  machine.connect([agent], { home: engine.home });
  const mended = await check();
  expect(mended.status).toBe('ok');
  expect(mended.message.includes('--allow-reads')).toBe(agent === 'claude');
});

test('the doctor runs a hook in the shell that the agent would use', async () => {
  const { engine } = await testServer();
  const machine = { home: scratchMachine().home, env: {}, platform: 'win32' };
  connect(engine.home, { agents: ['gemini'], dry_run: false }, machine);
  const [{ message }] = await agentChecks(engine.home, machine, systemClock);
  expect(message).toMatch(/hooks do not reach Cairn: .*powershell\.exe ENOENT/);
});
