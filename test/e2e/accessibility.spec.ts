import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { playDemo } from './support/demo';
import { SHOP, test } from './support/fixtures';
import { linksIn } from './support/steps';
import { inboxAddresses, inEachMode, symbolAddress, untilDrawn } from './support/views';
import { viewAddresses, visit } from './support/views';

test('axe finds nothing serious in any view, in either theme, empty or full', async ({ cairn }) => {
  // About seventy screens, each of which takes seconds on a busy machine.
  test.setTimeout(10 * 60_000);
  const { page } = await cairn.openApp();
  // A colour that is still fading in would be measured halfway.
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const check = async () => expect.soft(await violationsOn(page)).toEqual([]);

  const views = await viewAddresses(page);
  expect(views).toEqual(expect.arrayContaining(['#/home', '#/settings']));
  for (const address of views) await visit(page, address).then(check);
  await visit(page, '#/settings');
  for (const section of await linksIn(page, 'Sections').all()) {
    await section.click();
    await untilDrawn(page).then(check);
  }

  await playDemo(cairn);
  const ofOneFunction = ['symbol', 'replay'].map((view) => symbolAddress(cairn, view, 'cartTotal'));
  for (const address of [...views, ...(await Promise.all(ofOneFunction))]) {
    await visit(page, address);
    // The choices in Settings are not modes.
    await (address === '#/settings' ? check() : inEachMode(page, check));
  }
  for (const address of await inboxAddresses(cairn)) await visit(page, address).then(check);
  await visit(page, '#/brain?q=coupon');
  await linksIn(page, 'Results').filter({ hasText: 'User:' }).first().click();
  await untilDrawn(page).then(check);

  // Notices and breaks have backgrounds of their own.
  const till = cairn.project(SHOP, 'till');
  await cairn.call('index_directory', { path: till, wait: true });
  cairn.write(till, { 'tax.ts': SHOP['tax.ts'].replace('()', '(land: string)') });
  await visit(page, await symbolAddress(cairn, 'symbol', 'taxRate', 'till'));
  await page.getByRole('list', { name: 'Broken now' }).waitFor();
  await cairn.call('unwatch_directory', { path: till });
  await page.getByRole('button', { name: 'Resume' }).waitFor().then(check);
  await visit(page, '#/home').then(check);

  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.type('cart');
  await page.getByRole('region', { name: 'Preview' }).waitFor();
  await untilDrawn(page).then(check);

  // The check can fail.
  await page.getByRole('dialog').evaluate((open) => open.append(document.createElement('button')));
  expect(await violationsOn(page)).toEqual([expect.stringContaining('button-name')]);
});

async function violationsOn(page: Page) {
  const lines = [];
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    // Sending axe to the page takes longer than running it, so that is done once.
    const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined;
    // Electron cannot open the extra page that axe would otherwise gather its results in.
    const axe = new AxeBuilder({ page, axeSource })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] });
    // A theme changes only colours.
    if (colorScheme === 'dark') axe.withRules(['color-contrast', 'link-in-text-block']);
    for (const { id, impact, nodes } of (await axe.analyze()).violations) {
      if (impact !== 'serious' && impact !== 'critical') continue;
      const [{ html, failureSummary }] = nodes;
      lines.push(`${await page.title()}, ${colorScheme}: ${id} at ${html}. ${failureSummary}`);
    }
  }
  return lines;
}
