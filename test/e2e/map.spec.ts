import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { threeTopics } from '../code/analysis/projects';
import { test } from './support/fixtures';
import { heading, untilIndexed } from './support/steps';

const drawing = (page: Page) => page.getByRole('application');
const panel = (page: Page) => page.getByRole('complementary', { name: 'Map as a list' });
const selection = (page: Page) => panel(page).getByRole('heading').first();
const rows = (page: Page, list: string) =>
  page.getByRole('list', { name: list }).getByRole('button');

async function openMap(cairn, files = threeTopics()) {
  const root = cairn.project(files);
  const { app, page } = await cairn.openApp(root);
  await untilIndexed(page);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.getByRole('link', { name: 'Map' }).click();
  return { app, page, root };
}

/** How often the map is drawn during the next few frames. */
function drawingsSoon(page: Page) {
  return drawing(page).evaluate(async (canvas: HTMLCanvasElement) => {
    const context = canvas.getContext('2d');
    let drawings = 0;
    context.fillRect = function (...box) {
      drawings += 1;
      CanvasRenderingContext2D.prototype.fillRect.apply(this, box);
    };
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
    return drawings;
  });
}

test('the keys lead from the whole map down to one function, and Back returns', async ({
  cairn,
}) => {
  const { page } = await openMap(cairn);
  await expect(rows(page, 'Communities')).toHaveText([/stock/, /billing/, /mail/]);
  for (const list of ['Files', 'Symbols']) {
    await drawing(page).press('ArrowRight');
    await drawing(page).press('Enter');
    await expect(rows(page, list).first()).toBeVisible();
  }
  await drawing(page).press('ArrowRight');
  await drawing(page).press('Enter');
  await expect(heading(page)).toHaveText('stock0');

  await page.getByRole('button', { name: 'Back' }).click();
  await expect(selection(page)).toHaveText('stock0');
  await expect(rows(page, 'Links').filter({ hasText: 'crate_a0' })).toBeVisible();
  await drawing(page).press('Escape');
  await expect(selection(page)).toHaveText('stock.ts');
});

test('a search flies to a symbol, which a click then opens', async ({ cairn }) => {
  const { page } = await openMap(cairn);
  await page.getByLabel('Find on the map').fill('crate_b2');
  await page.keyboard.press('Enter');
  await expect(selection(page)).toHaveText('crate_b2');
  await expect(async () => {
    await drawing(page).hover();
    await expect(page.getByRole('tooltip')).toContainText('crate_b2', { timeout: 500 });
  }).toPass();
  await drawing(page).click();
  await expect(heading(page)).toHaveText('crate_b2');
});

test('a save pulses and updates the map, which then draws no more', async ({ cairn }) => {
  const { page, root } = await openMap(cairn);
  await expect(panel(page)).toContainText('64 of 77 symbols');
  await expect.poll(() => drawingsSoon(page)).toBe(0);
  cairn.write(root, { 'src/util.ts': 'export function log() {}\nexport function warn() {}\n' });
  await expect.poll(() => drawingsSoon(page), { intervals: [0] }).toBeGreaterThan(5);
  await expect(panel(page)).toContainText('65 of 78 symbols');
  await expect.poll(() => drawingsSoon(page)).toBe(0);
});

test('tests can be shown, churn says when it has no commits, and the image is a PNG', async ({
  cairn,
}) => {
  const { app, page } = await openMap(cairn, {
    ...threeTopics(),
    'test/mail.test.ts':
      "import { mail0 } from '../src/mail/mail';\nfunction check() {\n  mail0();\n}\n",
  });
  await expect(panel(page)).toContainText(/13 of 14 files\s*64 of/);
  await page.getByRole('radio', { name: 'With tests' }).press('Space');
  await expect(panel(page)).toContainText(/14 files\s*65 of/);
  const sizes = (await rows(page, 'Communities').allInnerTexts()).map((row) => /\d+/.exec(row)[0]);
  expect(sizes.reduce((sum, size) => sum + Number(size), 0)).toBe(65);
  await page.getByRole('radio', { name: 'Churn' }).press('Space');
  await expect(page.getByText('No churn to show')).toBeVisible();

  const image = join(cairn.folder, 'map.png');
  await app.evaluate(({ session }, path) => {
    session.defaultSession.once('will-download', (_event, item) => item.setSavePath(path));
  }, image);
  await page.getByRole('button', { name: 'Export an image' }).click();
  await expect.poll(() => existsSync(image) && readFileSync(image, 'latin1')).toMatch(/^.PNG/);
});

test('a folder without code says why its map is empty', async ({ cairn }) => {
  const { page } = await openMap(cairn, { 'notes.txt': 'Nothing yet.' });
  await expect(page.getByRole('heading', { name: 'No symbols in shop' })).toBeVisible();
});
