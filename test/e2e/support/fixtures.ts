import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { _electron, test as base, expect } from '@playwright/test';
import { electronArguments, electronEnvironment } from '../../../scripts/desktop-launch.js';
import { forgetAgentFolders } from '../../support/agent-folders';

forgetAgentFolders();

export const projectRoot = join(import.meta.dirname, '../../..');
export const CLI = join(projectRoot, 'dist/cli.js');
export const ELECTRON = process.env.CAIRN_TEST_ELECTRON;

export const SHOP = {
  'tax.ts': 'export function taxRate(): number {\n  return 0.2;\n}\n',
  'cart.ts': [
    "import { taxRate } from './tax';",
    'export function cartTotal(net: number): number {',
    '  return net * (1 + taxRate());',
    '}',
    '',
  ].join('\n'),
};

export const DAMAGED_HOME = {
  'cairn.db': 'This is not a database, and it is long enough to tell.',
};

/** A scratch computer for each test. Whatever it starts is ended, and no page may log an error. */
export const test = base.extend<{ cairn: ReturnType<typeof scratchComputer> }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async cairn({}, use) {
    const computer = scratchComputer();
    await use(computer);
    await computer.close();
    expect(computer.pageErrors).toEqual([]);
  },
});

export function scratchComputer() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'cairn-e2e-')));
  const home = join(folder, 'cairn-home');
  const env = {
    ...electronEnvironment(),
    CAIRN_HOME: home,
    HOME: folder,
    CAIRN_EMBEDDING_MODEL: 'off',
  };
  const cleanups = [];
  const pageErrors: string[] = [];

  function write(root: string, files: Record<string, string | Buffer>) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    }
    return root;
  }

  async function launch(args: string[]) {
    // Given an executablePath, Playwright would not hold the app back until it has attached.
    const app = await _electron.launch({ args, env });
    cleanups.push(() => app.close());
    const page = await app.firstWindow();
    page.on('pageerror', (error) => pageErrors.push(error.message));
    page.on('console', (message) => {
      // A browser logs each refused call and lost connection, which the page shows and handles.
      const isNetwork = /^(Failed to load resource|WebSocket connection)/.test(message.text());
      if (message.type() === 'error' && !isNetwork) pageErrors.push(message.text());
    });
    return { app, page };
  }

  /** Starts a program. `output()` is all that it has printed so far. */
  function run(command: string, args: string[], options = {}) {
    const child = spawn(command, args, { ...options, env: { ...env, ...options.env } });
    let output = '';
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text) => (output += text));
    const ended = once(child, 'exit').then(([exitCode]) => exitCode);
    const stop = () => (child.kill(), ended);
    cleanups.push(stop);
    return { output: () => output, ended, stop };
  }

  const serverInfo = () => JSON.parse(readFileSync(join(home, 'server.json'), 'utf8'));
  write(home, { 'settings.json': '{ "port": 0 }' });

  return {
    folder,
    home,
    /** What each program that is started from now on is given. */
    env,
    pageErrors,
    write,
    run,
    serverInfo,
    project: (files = SHOP, name = 'shop') => write(join(folder, name), files),
    openApp: (...args: string[]) => launch([...electronArguments(), ...args]),
    async openBrowser(url: string) {
      const profile = `--user-data-dir=${join(folder, 'browser')}`;
      const browser = electronArguments(join(import.meta.dirname, 'plain-browser.js'));
      const { page } = await launch(['--disable-gpu', profile, ...browser]);
      await page.goto(url);
      return page;
    },
    /** Runs `cairn serve` until it listens. */
    async serve(port = 0) {
      const server = run(process.execPath, [CLI, 'serve', '--port', String(port)]);
      await expect.poll(server.output).toContain('#token=');
      return { ...server, signInUrl: /http:\S+/.exec(server.output())[0] };
    },
    /** Calls an operation through the port. */
    async call(operation: string, input = {}) {
      const { port, token } = serverInfo();
      const response = await fetch(`http://127.0.0.1:${port}/v1/${operation}`, {
        method: 'POST',
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        body: JSON.stringify(input),
      });
      return response.json();
    },
    async close() {
      for (const cleanup of cleanups.reverse()) await cleanup();
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
