import type { Page } from 'playwright';
import { timeToShow } from './measures';

interface Shown {
  repo: string;
  /** The id of the one that the Symbol view shows. */
  symbol: string;
}

export async function addressesOfViews(page: Page, { repo, symbol }: Shown) {
  const links = page.getByRole('navigation').getByRole('link');
  const all = await links.evaluateAll((each) => each.map((link) => link.getAttribute('href')));
  // Home comes last, since the window is already there.
  const views = [...new Set(all.toReversed())].filter((view) => view !== '#/home').concat('#/home');
  return views.map((view) => [
    view.slice(2),
    `${view}?${new URLSearchParams({ repo, ...(view === '#/symbol' && { id: symbol }) })}`,
  ]);
}

/** By view: the first time that it is shown, and `runs` more. */
export async function timeViews(page: Page, shown: Shown, runs: number) {
  await untilUpToDate(page);
  const views = await addressesOfViews(page, shown);
  const times: Record<string, number[]> = {};
  for (let run = 0; run <= runs; run++) {
    for (const [view, address] of views) (times[view] ??= []).push(await timeToShow(page, address));
  }
  return times;
}

export function untilUpToDate(page: Page) {
  return page.getByRole('navigation').getByText('Up to date').waitFor({ timeout: 120_000 });
}
