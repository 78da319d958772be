import { expect, type Page } from '@playwright/test';

export async function addFolderByPath(page: Page, path: string) {
  await page.getByLabel('Folder path').fill(path);
  await page.getByLabel('Folder path').press('Enter');
}

export async function untilIndexed(page: Page) {
  await expect(page.getByRole('navigation').getByRole('status')).toHaveText('Up to date');
}

/** By keyboard alone, and without waiting for the results before pressing Enter. */
export async function openSymbol(page: Page, name: string) {
  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.type(name);
  await page.keyboard.press('Enter');
  await expect(heading(page)).toHaveText(name);
}

export const heading = (page: Page) => page.getByRole('heading', { level: 1 });
export const source = (page: Page) => page.getByRole('region', { name: 'Source' });
export const linksIn = (page: Page, list: string) =>
  page.getByRole('list', { name: list, exact: true }).getByRole('link');
