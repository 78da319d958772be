import { expect, type Page } from '@playwright/test';

/** The address of each view in the sidebar, so that a new view is checked without being listed. */
export async function viewAddresses(page: Page): Promise<string[]> {
  const links = page.getByRole('navigation', { name: 'Views' }).getByRole('link');
  await links.first().waitFor();
  const addresses = await links.evaluateAll((all) => all.map((link) => link.getAttribute('href')));
  return [...new Set(addresses)];
}

export async function visit(page: Page, address: string) {
  await page.evaluate((hash) => (location.hash = hash), address);
  await untilDrawn(page);
}

/** Until nothing is loading, and the page has stayed the same for a few frames. */
export async function untilDrawn(page: Page) {
  const isDrawn = () =>
    page.evaluate(async () => {
      const before = document.body.innerHTML;
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      const isLoading = document.querySelector('[role=status][aria-label=Loading]');
      return !isLoading && document.querySelector('h1') && document.body.innerHTML === before;
    });
  await expect.poll(isDrawn, { intervals: [0] }).toBeTruthy();
}

/** Calls `look` on the view as it is, and again for each of its tabs and modes. */
export async function inEachMode(page: Page, look: () => Promise<void>) {
  await look();
  const others = page.getByRole('main').getByRole('radio', { checked: false });
  for (const radio of await others.elementHandles()) {
    // An earlier choice may have taken this one off the page.
    if (!(await radio.evaluate((input) => input.isConnected))) continue;
    await radio.dispatchEvent('click');
    await untilDrawn(page);
    await look();
  }
}

export async function symbolAddress(cairn, view: string, name: string, repo = 'shop') {
  const { results } = await cairn.call('find_symbol', { name, repo_id: repo });
  return `#/${view}?${new URLSearchParams({ repo, id: results[0].id })}`;
}

export async function inboxAddresses(cairn): Promise<string[]> {
  const { results } = await cairn.call('list_inbox');
  return results.map(({ item_id }) => `#/inbox?item=${item_id}`);
}

export async function resize(app, page: Page, width: number, height: number) {
  await app.evaluate(
    ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(...size),
    [width, height],
  );
  await page.waitForFunction((wanted) => innerWidth === wanted, width);
}
