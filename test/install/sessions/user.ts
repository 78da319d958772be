import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFailed, onTestFinished } from 'vitest';
import { packageRoot } from '../../../native/package-root';
import { CLI } from '../../cli/support';
import { commitAll, scratchFolder, writeFiles } from '../../support/scratch';
import { CLIENTS } from './clients';
import { scriptedModel } from './scripted-model';

export const SHOP = {
  'tax.py': 'def rate():\n    return 0.2\n\n\ndef rounding():\n    return 2\n',
  'cart.py': 'from tax import rate\n\n\ndef total(net):\n    return net * rate()\n',
};

const HOOK_LOG = `const [, , command, , event] = process.argv;
if (command === 'hook') require('fs').appendFileSync(__dirname + '/hooks.log', event + ' ');`;

const PROGRAM_TIMEOUT_MS = 90_000;

/** Runs a program to its end, with exactly the environment in `options`. */
export async function run([command, ...args]: string[], { input = undefined, ...options }) {
  const stdio = [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'];
  const child = spawn(command, args, {
    ...options,
    stdio,
    timeout: PROGRAM_TIMEOUT_MS,
    killSignal: 'SIGKILL',
  });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) child[name].on('data', (text) => (output[name] += text));
  child.stdin?.on('error', () => {}).end(input);
  const [code] = await once(child, 'close');
  return { code, ...output };
}

/** Someone with a scratch home and a git repository, who has connected these clients. */
export async function userOf(
  clients: string[],
  { files = SHOP, connect = ['--allow-reads'] } = {},
) {
  const home = scratchFolder();
  const root = join(home, 'shop');
  // Nothing of this machine's reaches a client. Codex hides XDG_DATA_HOME from its servers.
  const env = {
    HOME: home,
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    XDG_DATA_HOME: join(home, 'data'),
    CAIRN_HOOK_TIMEOUT_MS: '4000',
    NODE_OPTIONS: `--require ${JSON.stringify(join(home, 'hook-log.cjs'))}`,
  };
  writeFiles(root, files);
  commitAll(root);
  writeFiles(home, { 'data/cairn/settings.json': '{"port": 0, "embedding_model": "off"}' });
  writeFiles(home, { 'hook-log.cjs': HOOK_LOG, 'hooks.log': '' });
  for (const id of clients) writeFiles(home, CLIENTS[id].config ?? {});

  async function cairn(...args: string[]) {
    const { code, stdout, stderr } = await run([process.execPath, CLI, ...args], {
      cwd: root,
      env,
    });
    expect(code, stdout + stderr).toBe(0);
    return stdout;
  }
  onTestFinished(() => run([process.execPath, CLI, 'stop'], { env }));
  await cairn('connect', ...clients, ...connect);

  const shown = {};

  return {
    /** What each client last printed. */
    shown,
    home,
    root,
    env,
    cairn,
    /** The events for which a client has run Cairn's hook. */
    hooksRun: () => new Set(readFileSync(join(home, 'hooks.log'), 'utf8').match(/\S+/g)),
    call: async (name: string, input = {}) =>
      JSON.parse(await cairn('call', name, JSON.stringify(input), '--json')),

    /**
     * A whole session, begun with the first prompt of `scripts`. Gives the requests that reached the
     * model for each prompt. `args` go to the client.
     */
    async session(id: string, scripts, { cwd = root, args = CLIENTS[id].patience ?? [] } = {}) {
      const model = await scriptedModel(scripts);
      onTestFailed(() => keepRequests(model.requests));
      const launch = CLIENTS[id].launch(Object.keys(scripts)[0], model.url);
      const ended = await run([...launch.command, ...args], {
        cwd,
        env: { ...env, ...launch.env },
      });
      shown[id] = ended.stdout + ended.stderr;
      expect(model.errors).toEqual([]);
      expect(ended.code, ended.stdout + ended.stderr).toBe(0);
      return Object.values(model.requests);
    },
  };
}

/** Leaves each conversation's last request in `test-results/sessions/`. */
function keepRequests(requests) {
  const name = expect.getState().currentTestName.replace(/\W+/g, '-');
  const last = Object.values(requests).flatMap((each) => each.at(-1)?.turns ?? []);
  writeFiles(join(packageRoot, 'test-results/sessions'), { [`${name}.txt`]: last.join('\n\n') });
}
