import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../support/scratch';
import { program } from '../programs.js';
import { run } from './user';

test("on Windows's Node, Cairn indexes, follows a save, answers and connects", async () => {
  const home = scratchFolder();
  const env = {
    HOME: home,
    PATH: '/usr/bin:/bin',
    WINEDEBUG: '-all',
    // Wine would offer to download these.
    WINEDLLOVERRIDES: 'mscoree,mshtml=',
    CAIRN_EMBEDDING_MODEL: 'off',
    CAIRN_HOOK_TIMEOUT_MS: '30000',
  };
  // This ends only the programs of the Wine prefix in that home.
  onTestFinished(() => run(['wineserver', '--kill'], { env }));
  // Windows's Node cannot use a Unix pipe.
  const wine = (...args) =>
    run(['sh', '-c', 'wine "$@" >out 2>&1 </dev/null', 'sh', ...args], { cwd: home, env });
  await wine('winecfg', '-v', 'win10');
  await wine(program('windows-node'), join(import.meta.dirname, 'in-windows.js'));

  const output = readFileSync(join(home, 'out'), 'utf8');
  const seen = JSON.parse(/^\{"platform".*/m.exec(output)?.[0] ?? '{}');
  expect(seen, output).toMatchObject({
    platform: 'win32',
    index: expect.stringContaining('1 file'),
    callers: expect.stringContaining('total'),
    mcp: expect.stringContaining('cart.py:total'),
    briefing: expect.stringContaining('Repository shop is indexed'),
    left: [],
    stop: expect.stringContaining('stopped'),
  });

  // The line names Windows's paths, so from here Cairn seems to have been uninstalled.
  const inPowerShell = [program('powershell'), '-NoProfile', '-Command', seen.hookLine];
  const options = { env: { ...env, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1' }, input: '{}' };
  expect(await run(inPowerShell, options)).toEqual({ code: 0, stdout: '', stderr: '' });
});
