import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { electronArguments } from '../../scripts/desktop-launch.js';
import { CLI, ELECTRON, test } from './support/fixtures';
import { heading, openSymbol, untilIndexed } from './support/steps';

/** Where SQLite's header holds the number of the format. */
const USER_VERSION_OFFSET = 60;

test('the port answers after the window closes, and a second start brings it back', async ({
  cairn,
}) => {
  const { app, page } = await cairn.openApp(cairn.project());
  await untilIndexed(page);

  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
  const pages = () => app.evaluate(({ webContents }) => webContents.getAllWebContents().length);
  await expect.poll(pages).toBe(0);
  expect(await cairn.call('find_symbol', { name: 'taxRate' })).toMatchObject({ total: 1 });

  cairn.project({ 'mail.py': 'def send():\n    pass\n' }, 'post');
  const reopened = app.waitForEvent('window');
  const second = cairn.run(ELECTRON, [...electronArguments(), 'post'], { cwd: cairn.folder });
  expect(await second.ended).toBe(0);
  await expect((await reopened).getByRole('article', { name: 'post' })).toContainText('Python');
  expect(await pages()).toBe(1);
});

test('the page has no Node, and cannot leave or open a window', async ({ cairn }) => {
  const { app, page } = await cairn.openApp();
  await expect(heading(page)).toHaveText('Get started');

  const reach = await page.evaluate(() => ({
    node: ['require', 'process', 'Buffer', 'module'].filter((name) => name in window),
    bridge: Object.keys(window.cairn).sort(),
    opened: window.open('cairn://window/'),
  }));
  expect(reach).toEqual({
    node: [],
    bridge: ['invoke', 'on', 'openInEditor', 'pathOf', 'pickFolder'],
    opened: null,
  });

  const blocked = await page.evaluate(() => {
    const script = Object.assign(document.createElement('script'), { text: 'window.ran = true' });
    document.body.append(script);
    return !('ran' in window);
  });
  expect(blocked).toBe(true);
  await expect.poll(() => cairn.pageErrors.length).toBe(1);
  expect(cairn.pageErrors.pop()).toContain('Content Security Policy');

  const prevented = await app.evaluate(({ webContents }, port) => {
    const [contents] = webContents.getAllWebContents();
    contents.executeJavaScript(`location.href = 'http://127.0.0.1:${port}/health'`);
    return new Promise((resolve) => {
      contents.once('will-navigate', (event) => resolve(event.defaultPrevented));
    });
  }, cairn.serverInfo().port);
  expect(prevented).toBe(true);
});

test('the bridge refuses a window that is not the app’s own', async ({ cairn }) => {
  const { app, page } = await cairn.openApp();
  await expect(heading(page)).toHaveText('Get started');
  const reply = await app.evaluate(
    async ({ BrowserWindow }, preload) => {
      const other = new BrowserWindow({ show: false, webPreferences: { preload } });
      await other.loadURL('about:blank');
      return other.webContents.executeJavaScript(`cairn.invoke('get_status', {})`);
    },
    join(CLI, '../preload.cjs'),
  );
  expect(reply).toMatchObject({ error: { code: 'forbidden' } });
});

test('the app takes over from a headless engine, and cairn stop quits it', async ({ cairn }) => {
  const headless = await cairn.serve();
  await cairn.call('index_directory', { path: cairn.project(), wait: true });
  const { token } = cairn.serverInfo();

  const { app, page } = await cairn.openApp();
  expect(await headless.ended).toBe(0);
  await untilIndexed(page);
  await openSymbol(page, 'taxRate');
  expect(cairn.serverInfo()).toMatchObject({ token, pid: await app.evaluate(() => process.pid) });

  const closed = app.waitForEvent('close');
  expect(await cairn.run(process.execPath, [CLI, 'stop']).ended).toBe(0);
  await closed;
  expect(existsSync(join(cairn.home, 'server.json'))).toBe(false);
});

test('the tray says what is going on, and pauses watching', async ({ cairn }) => {
  const { app, page } = await cairn.openApp();
  await app.evaluate(({ Tray }) => {
    const { setContextMenu } = Tray.prototype;
    Tray.prototype.setContextMenu = function (menu) {
      globalThis.trayItems = menu.items;
      setContextMenu.call(this, menu);
    };
  });
  const labels = () => app.evaluate(() => globalThis.trayItems?.map(({ label }) => label));
  await cairn.call('index_directory', { path: cairn.project() });
  await expect.poll(labels).toContain('Watching 1 repository');

  await app.evaluate(() => {
    globalThis.trayItems.find(({ label }) => label === 'Pause watching').click();
  });
  await expect.poll(labels).toContain('Resume watching');
  await page.getByRole('link', { name: 'Home' }).click();
  await page.getByRole('button', { name: 'Resume', exact: true }).click();
  await expect.poll(labels).toContain('Pause watching');
});

test('a start that fails says why', async ({ cairn }) => {
  await (await cairn.serve()).stop();
  const database = readFileSync(join(cairn.home, 'cairn.db'));
  database.writeUInt32BE(9999, USER_VERSION_OFFSET);
  cairn.write(cairn.home, { 'cairn.db': database });

  const app = cairn.run(ELECTRON, electronArguments());
  await expect.poll(app.output).toMatch(/Cairn could not start\. .*cairn\.db has format 9999/);
});
