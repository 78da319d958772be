// npm run screenshots: draws every image in docs/images with the real app.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import sharp from 'sharp';
import { django } from '../bench/downloads';
import { playDemo } from '../e2e/support/demo';
import { projectRoot, test } from '../e2e/support/fixtures';
import { untilIndexed } from '../e2e/support/steps';
import { resize, symbolAddress, untilDrawn, visit } from '../e2e/support/views';

test('home, session, inbox, symbol and replay, from the demo', async ({ cairn }) => {
  const page = await openWindow(cairn);
  await playDemo(cairn);
  await untilIndexed(page);

  await visit(page, '#/home');
  await shoot(page, 'home');

  await visit(page, '#/sessions?id=rename');
  await shoot(page, 'session');

  const { results } = await cairn.call('list_inbox');
  const conflict = results.find(({ label }) => label === 'Conflict');
  await visit(page, `#/inbox?item=${conflict.item_id}`);
  await shoot(page, 'inbox');

  await visit(page, await symbolAddress(cairn, 'symbol', 'cartTotal'));
  await shoot(page, 'symbol');

  await page.getByRole('radio', { name: 'History' }).check();
  await page.getByRole('list', { name: 'Dead ends' }).getByRole('link').click();
  await expect(page.getByRole('note')).toBeVisible();
  await shoot(page, 'replay');
});

test('map, from Django', async ({ cairn }) => {
  const path = join(cairn.folder, 'django');
  cpSync(django.folder(), path, { recursive: true });
  const page = await openWindow(cairn);
  await cairn.call('index_directory', { path, wait: true, history: false });
  await untilIndexed(page);
  await visit(page, '#/map');
  await page.getByRole('application').waitFor();
  await shoot(page, 'map');
});

async function openWindow(cairn): Promise<Page> {
  const { app, page } = await cairn.openApp();
  await resize(app, page, 1280, 800);
  await page.emulateMedia({ colorScheme: 'light', reducedMotion: 'reduce' });
  return page;
}

async function shoot(page: Page, name: string) {
  await page.mouse.move(0, 0);
  await untilDrawn(page);
  await sharp(await page.screenshot())
    .png({ palette: true, dither: 0, effort: 10 })
    .toFile(join(projectRoot, 'docs/images', `${name}.png`));
}
