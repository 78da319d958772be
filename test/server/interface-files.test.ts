import { join } from 'node:path';
import { expect, test } from 'vitest';
import { interfaceFiles } from '../../main/server/interface-files';
import { scratchFolder, scratchProject, writeFiles } from '../support/scratch';

const built = { 'renderer/index.html': '<h1>App</h1>', 'renderer/assets/app.js': 'start();' };

test('serves the page and its assets under a strict content policy', async () => {
  const files = interfaceFiles(join(scratchProject(built), 'renderer'));
  const page = await files.request('/');
  expect(await page.text()).toBe('<h1>App</h1>');
  expect(page.headers.get('content-security-policy')).toMatch(/^default-src 'none';/);
  expect(page.headers.get('content-security-policy')).not.toMatch(/unsafe|\*/);
  const script = await files.request('/assets/app.js');
  expect(script.headers.get('content-type')).toContain('javascript');
  expect(await script.text()).toBe('start();');
});

test('serves nothing from outside its folder', async () => {
  const files = interfaceFiles(join(scratchProject({ ...built, 'outside.js': '1' }), 'renderer'));
  for (const path of ['/../outside.js', '/..%2foutside.js', '/%2e%2e%5coutside.js']) {
    expect((await files.request(path)).status).toBe(404);
  }
});

test('says how to build the interface, and serves it once it is built', async () => {
  const folder = scratchFolder();
  const files = interfaceFiles(join(folder, 'renderer'));
  expect(await (await files.request('/')).text()).toContain('npm run build');
  writeFiles(folder, built);
  expect(await (await files.request('/')).text()).toBe('<h1>App</h1>');
});
