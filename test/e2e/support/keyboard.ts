import { expect, type Locator, type Page } from '@playwright/test';
import { heading } from './steps';

const MOST_TABS = 60;

/** Presses Tab until `target` has the focus. */
export async function tabTo(target: Locator) {
  await target.waitFor();
  const hasFocus = () => target.evaluate((element) => element === document.activeElement);
  for (let tabs = 0; tabs < MOST_TABS && !(await hasFocus()); tabs++) {
    await target.page().keyboard.press('Tab');
  }
  await expect(target).toBeFocused();
}

export async function activate(target: Locator) {
  await expect(target).toBeEnabled();
  await tabTo(target);
  await target.page().keyboard.press('Enter');
}

export async function goTo(page: Page, view: string) {
  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.type(`go to ${view}`);
  await page.keyboard.press('Enter');
  await expect(heading(page)).toHaveText(view);
}
