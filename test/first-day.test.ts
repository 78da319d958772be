import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cairn, cliHome, environmentFor } from './cli/support';
import { pathWithCairn, patternOf, stepsOf } from './support/pages';
import { scratchFolder, writeFiles } from './support/scratch';

interface Turn {
  session: string;
  folder?: string;
  writes: Record<string, string>;
}

const cart = (total: string) => `from tax import rate\n\ndef total(net):\n    return ${total}\n`;

const withId = (text: string) => text.replace('SESSION', 'rename');

/** What the agent does for each of the page's prompts. */
const TURNS: Record<string, Turn> = {
  'Rename rate to tax_rate, in tax.py only.': {
    session: 'rename',
    writes: { 'tax.py': 'def tax_rate():\n    return 0.2\n' },
  },
  'Round the total to two decimals.': {
    session: 'round',
    writes: { 'cart.py': cart('round(net * (1 + rate()), 2)') },
  },
  'No, we never round the total. Only the invoice rounds prices.': {
    session: 'round',
    writes: { 'cart.py': cart('net * (1 + rate())') },
  },
  'Add shipping to the total, rounded up.': { session: 'shipping', writes: {} },
  'Give rate a required country parameter.': {
    session: 'countries',
    folder: 'shop-countries',
    writes: {
      'tax.py': "def rate(country):\n    return 0.19 if country == 'DE' else 0.2\n",
      'cart.py': cart("net * (1 + rate('DE'))"),
    },
  },
  'Add a refund function that uses rate.': {
    session: 'refund',
    writes: { 'refund.py': 'from tax import rate\n\ndef refund(net):\n    return net * rate()\n' },
  },
};

test.skipIf(process.platform === 'win32')(
  'every command of docs/first-day.md works, and all that the page shows is what Cairn prints',
  async () => {
    const home = cliHome();
    const folder = scratchFolder();
    writeFiles(home.root, { '.gitconfig': '[user]\nname = Test\nemail = test@example.invalid\n' });
    // A busy machine may take longer to start a process than a hook waits.
    const env = { PATH: pathWithCairn(scratchFolder()), CAIRN_HOOK_TIMEOUT_MS: '30000' };
    let cwd = folder;
    let told = '';
    let last: { session_id: string; cwd: string } | undefined;

    function run(command: string) {
      const noted = join(home.root, 'cwd');
      const script = `exec 2>&1; ${command}\ncode=$?; pwd > '${noted}'; exit $code`;
      const options = { cwd, env: environmentFor(home, env), encoding: 'utf8' } as const;
      const result = spawnSync('sh', ['-c', script], options);
      cwd = readFileSync(noted, 'utf8').trim();
      return result;
    }

    /** Runs a hook as Claude Code does, and gives what it told the model. */
    async function hook(event: string, payload = {}): Promise<string> {
      const input = JSON.stringify({ ...last, ...payload });
      const { stdout } = await cairn(home, ['hook', 'claude', event], { input, env });
      return JSON.parse(stdout || '{}').hookSpecificOutput?.additionalContext ?? '';
    }

    async function play(prompt: string, turn: Turn): Promise<string> {
      const root = join(folder, turn.folder ?? 'shop');
      if (last?.session_id !== turn.session) {
        if (last) await hook('end');
        // It waits for what is learned from a session, which no person would be too quick for.
        run('cairn sessions');
        last = { session_id: turn.session, cwd: root };
        await hook('start');
      }
      const said = [await hook('prompt', { prompt })];
      for (const [path, content] of Object.entries(turn.writes)) {
        writeFiles(root, { [path]: content });
        const tool_input = { file_path: join(root, path), content };
        said.push(await hook('after-edit', { tool_name: 'Write', tool_input }));
      }
      await hook('turn-end', { last_assistant_message: 'Done.' });
      return said.join('\n');
    }

    const steps = stepsOf('docs/first-day.md');
    const prompts = steps.filter(({ kind }) => kind === 'prompt').map(({ text }) => text);
    expect(prompts).toEqual(Object.keys(TURNS));
    for (const step of steps) {
      if (step.kind === 'prompt') told = await play(step.text, TURNS[step.text]);
      else if (step.kind === 'told') expect.soft(told).toMatch(patternOf(step.text));
      else {
        const { status, stdout } = run(withId(step.text));
        const finds = step.text.startsWith('cairn check');
        expect.soft(status, `${step.text}\n${stdout}`).toBe(finds ? 1 : 0);
        if (step.shown === undefined) continue;
        expect.soft(stdout).toMatch(patternOf(withId(step.shown), { isWhole: true }));
      }
    }
  },
  180_000,
);
