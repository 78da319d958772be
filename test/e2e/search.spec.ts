import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { projectRoot, SHOP, test } from './support/fixtures';
import { heading, untilIndexed } from './support/steps';

const MODELS = join(projectRoot, '.cache', 'models');
const BILLING = {
  ...SHOP,
  'billing.py': [
    'def reattempt_declined_charge(invoice, card):',
    '    for attempt in range(3):',
    '        gateway.bill(card, invoice.amount)',
    '',
  ].join('\n'),
};

function withModel(cairn, settings = {}) {
  Object.assign(cairn.env, { CAIRN_EMBEDDING_MODEL: '', CAIRN_MODELS: MODELS });
  cairn.write(cairn.home, { 'settings.json': JSON.stringify({ port: 0, ...settings }) });
}

test('the real model runs in the app, and the palette finds code by what it does', async ({
  cairn,
}) => {
  withModel(cairn);
  const { page } = await cairn.openApp(cairn.project(BILLING));
  await expect(page.getByRole('article', { name: 'shop' })).toContainText(/Embedded\s*100%/, {
    timeout: 90_000,
  });

  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.type('where do we retry failed payments');
  await expect(page.getByRole('dialog')).toContainText('By meaning and keyword');
  await page.keyboard.press('Enter');
  await expect(heading(page)).toHaveText('reattempt_declined_charge');
});

test('Home says why search is by keyword only, and Settings puts it right', async ({ cairn }) => {
  const folder = join(cairn.folder, 'my-model');
  withModel(cairn, { embedding_model: folder });
  const { page } = await cairn.openApp(cairn.project(BILLING));
  await untilIndexed(page);
  await expect(page.getByRole('main')).toContainText(`${folder} does not exist.`);

  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('link', { name: 'Search', exact: true }).click();
  const model = page.getByRole('region', { name: 'Search model' });
  await model.getByRole('button', { name: 'Use the default' }).click();
  await expect(model).toContainText('100% embedded', { timeout: 90_000 });
  const { model: name } = await cairn.call('get_model_status');

  await model.getByRole('textbox', { name: 'Model' }).fill(folder);
  await model.getByRole('button', { name: 'Use', exact: true }).click();
  await expect(model).toContainText('Unavailable');
  cpSync(join(MODELS, name), folder, { recursive: true });
  await model.getByRole('button', { name: 'Retry' }).click();
  await expect(model).toContainText('Ready');

  await model.getByRole('button', { name: 'Turn off' }).click();
  await expect(model).toContainText('No model');
  expect(await cairn.call('find_code', { query: 'tax' })).toMatchObject({ mode: 'lexical' });
});

test('Settings saves a change, and explains a value that it refuses', async ({ cairn }) => {
  const { page } = await cairn.openApp();
  await page.getByRole('link', { name: 'Settings' }).click();
  const enter = async (label: string, text: string) => {
    await page.getByLabel(label).fill(text);
    await page.getByLabel(label).blur();
  };
  await page.getByRole('link', { name: 'Limits' }).click();
  await enter('Largest source file', '0.5');
  await page.getByRole('link', { name: 'Indexing' }).click();
  await enter('Ignore everywhere', 'vendor/\n\n*.gen.ts');
  await enter('Save window', '900');
  await expect(page.getByRole('alert')).toContainText('50');
  expect((await cairn.call('get_settings')).settings).toMatchObject({
    max_file_bytes: 512 * 1024,
    ignore: ['vendor/', '*.gen.ts'],
    save_window_ms: 10,
  });
});
