// Where the app meets a Linux desktop. Only the desktop's own dialogs and programs are stood in for.
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect, type Page } from '@playwright/test';
import { electronArguments } from '../../scripts/desktop-launch.js';
import { strictly } from './support/demo';
import { CLI, DAMAGED_HOME, ELECTRON, SHOP, test } from './support/fixtures';
import { heading, openSymbol, untilIndexed } from './support/steps';
import { visit } from './support/views';

test.skip(process.platform !== 'linux', 'Elsewhere these reach outside the scratch home.');

test('the folder picker, a dropped folder, the editor, and notifications', async ({ cairn }) => {
  const shop = cairn.project(SHOP, 'my #1 shop');
  const opened = installEditor(cairn);
  const { app, page } = await cairn.openApp();

  await test.step('a picker that is cancelled adds nothing, and the next one adds its folder', async () => {
    await app.evaluate(({ dialog }, folder) => {
      const answers = [[], [folder]].map((filePaths) => ({ canceled: !filePaths[0], filePaths }));
      dialog.showOpenDialog = async () => answers.shift();
    }, shop);
    const choose = page.getByRole('button', { name: 'Choose a folder' });
    await choose.click();
    await expect(page.getByRole('alert')).toBeHidden();
    await choose.click();
    await expect(page.getByText('2 files')).toBeVisible();
    await untilIndexed(page);
  });

  await test.step('the editor that the desktop knows is given the file and the line', async () => {
    await openSymbol(page, 'cartTotal');
    await page.getByRole('button', { name: 'Open in editor' }).click();
    await expect.poll(opened).toBe(`vscode://file${cairn.folder}/my%20%231%20shop/cart.ts:2\n`);
  });

  await test.step('a dropped folder is added, and a dropped file is refused in words', async () => {
    const post = cairn.project({ 'mail.py': 'def send():\n    pass\n' }, 'pöst "office"');
    await drop(page, post);
    await expect(page.getByRole('article', { name: /office/ })).toContainText('Python');
    await drop(page, join(post, 'mail.py'));
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText('is not a folder');
    await page.keyboard.press('Escape');
  });

  await test.step('a notification keeps markup as text, and its click opens the item', async () => {
    await app.evaluate(({ BrowserWindow, Notification }) => {
      globalThis.shown = [];
      Notification.isSupported = () => true;
      Notification.prototype.show = function () {
        globalThis.shown.push(this);
      };
      BrowserWindow.getAllWindows()[0].close();
    });
    const bodies = () => app.evaluate(() => globalThis.shown.map(({ body }) => body));
    const ask = (text: string) =>
      strictly(cairn)('fleet_decide', { repo_id: shop, agent_id: 'a', text });
    await ask('Is <b>tax</b> & duty due?');
    await expect.poll(bodies).toEqual(['a: Is &lt;b&gt;tax&lt;/b&gt; &amp; duty due?']);

    const reopened = app.waitForEvent('window');
    await app.evaluate(() => globalThis.shown[0].emit('click'));
    await expect((await reopened).getByRole('article')).toContainText('Is <b>tax</b> & duty due?');
  });
});

test('start at login, and the relaunch after a restore', async ({ cairn }) => {
  const entry = join(cairn.folder, '.config/autostart/cairn.desktop');
  const { app, page } = await cairn.openApp(cairn.project());
  await untilIndexed(page);

  await test.step('the login entry starts the app with no window', async () => {
    await visit(page, '#/settings?section=general');
    await page.getByRole('switch', { name: 'Start at login' }).click();
    await expect.poll(() => existsSync(entry)).toBe(true);
    await cairn.call('create_backup');
    await app.close();
    cairn.write(cairn.home, DAMAGED_HOME);

    const [, command] = /^Exec=(.*)/m.exec(readFileSync(entry, 'utf8'));
    cairn.run('sh', ['-c', `exec ${command} --remote-debugging-port=0`], {
      env: { CAIRN_HOME: undefined },
    });
    await expect.poll(() => pidOf(cairn)).toBeDefined();
    expect(await addressesOf(cairn)).toEqual([]);
  });

  try {
    await test.step('a restore from the Inbox starts the app again, with its window', async () => {
      expect(await cairn.run(ELECTRON, electronArguments()).ended).toBe(0);
      const before = await windowOf(cairn);
      const firstPid = pidOf(cairn);
      await expect(heading(before)).toHaveText('Inbox');
      await expect(before.getByRole('button', { name: /^Restore and restart/ })).toBeEnabled();
      await before.keyboard.press('r');
      await before.keyboard.press('Enter');

      await expect.poll(() => pidOf(cairn) ?? firstPid).not.toBe(firstPid);
      const after = await windowOf(cairn);
      await visit(after, '#/home');
      await expect(after.getByRole('article', { name: /shop/ })).toBeVisible();

      await visit(after, '#/settings?section=general');
      await after.getByRole('switch', { name: 'Start at login' }).click();
      await expect.poll(() => existsSync(entry)).toBe(false);
    });
  } finally {
    // The app that started itself is no child of this test.
    await cairn.run(process.execPath, [CLI, 'stop']).ended;
  }
});

/** As the desktop hands files over, so that the page gets a `File` with a real path. */
async function drop(page: Page, path: string) {
  const devTools = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    if (type === 'drop') await expect(page.getByText('Drop a folder to index it')).toBeVisible();
    await devTools.send('Input.dispatchDragEvent', { type, x: 400, y: 300, data });
  }
}

/** Registers an editor for `vscode:` links. Gives what the desktop has been asked to open. */
function installEditor(cairn) {
  const log = join(cairn.folder, 'opened.txt');
  const scheme = 'x-scheme-handler/vscode';
  cairn.write(cairn.folder, {
    'opened.txt': '',
    'bin/xdg-open': `#!/bin/sh\nprintf '%s\\n' "$1" >> '${log}'\n`,
    // Some versions of Electron ask this program, and others read the two files below.
    'bin/xdg-mime': `#!/bin/sh\n[ "$3" != ${scheme} ] || echo editor.desktop\n`,
    '.config/mimeapps.list': `[Default Applications]\n${scheme}=editor.desktop\n`,
    '.local/share/applications/editor.desktop': `[Desktop Entry]\nType=Application\nName=Editor\nExec=xdg-open %u\nMimeType=${scheme};\n`,
  });
  for (const name of ['xdg-open', 'xdg-mime']) chmodSync(join(cairn.folder, 'bin', name), 0o755);
  cairn.env.PATH = `${join(cairn.folder, 'bin')}:${cairn.env.PATH}`;
  // Without these, the machine's own desktop could answer.
  Object.assign(cairn.env, {
    XDG_DATA_HOME: join(cairn.folder, '.local/share'),
    DBUS_SESSION_BUS_ADDRESS: 'disabled:',
  });
  return () => readFileSync(log, 'utf8');
}

function pidOf(cairn): number | undefined {
  return existsSync(join(cairn.home, 'server.json')) ? cairn.serverInfo().pid : undefined;
}

/** An app that Playwright did not start is reached through the port that it notes in its profile. */
function debuggerOf(cairn): string {
  const [port] = readFileSync(join(cairn.home, 'desktop/DevToolsActivePort'), 'utf8').split('\n');
  return `http://127.0.0.1:${port}`;
}

async function addressesOf(cairn): Promise<string[]> {
  const pages = await (await fetch(`${debuggerOf(cairn)}/json/list`)).json();
  return pages.map(({ url }) => url);
}

async function windowOf(cairn): Promise<Page> {
  await expect.poll(() => addressesOf(cairn)).toEqual([expect.stringMatching(/^cairn:/)]);
  const browser = await chromium.connectOverCDP(debuggerOf(cairn));
  return browser.contexts()[0].pages()[0];
}
