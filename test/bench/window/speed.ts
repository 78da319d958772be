import type { Page } from 'playwright';
import { fillWithDemo } from '../../../main/demo/scenario';
import { locateHome } from '../../../main/platform/home';
import { Lifetime } from '../../../main/platform/lifetime';
import { findEngine } from '../../../main/server/client/connect';
import { cairn } from '../contenders';
import { announce, median, milliseconds, quantile, seconds, type Table } from '../report';
import { withTrial } from '../trial';
import { appLauncher } from './app';
import { generated } from './generated';
import { framesWhileIdle, IDLE_MS, scriptWhilePanning, timeToShow } from './measures';

const LARGE_MAP = '#/map?repo=project';
/** Presses of the zoom key that lead from each level of detail to the next. */
const ZOOMS = { communities: 0, files: 4, symbols: 4 };

export function windowSpeed({ runs }: { runs: number }): Promise<Table[]> {
  return withTrial(cairn, generated, async (trial) => {
    announce(`Indexing ${generated.name}, and playing the demo`);
    const variables = { ...cairn.env(trial.sandbox), HOME: trial.sandbox.home };
    await trial.index();
    const engine = await findEngine(locateHome(variables));
    await fillWithDemo((name, input) => engine.invoke(name, input), trial.sandbox.home, Date.now());
    const { results } = await engine.invoke('find_symbol', { repo_id: 'shop', name: 'cartTotal' });
    await trial.stop();

    const lifetime = new Lifetime();
    try {
      const launch = await appLauncher(variables, lifetime);
      const rows = await launchRows(launch, runs);
      const { page } = await launch();
      const views = await viewRows(page, results[0].id, runs);
      return [
        {
          title: `The app, with the demo and ${generated.name} in its home. Medians of ${runs}.`,
          rows: [['', 'Time', 'Aim'], ...rows, ...(await panRows(page))],
        },
        {
          title: "Switching to each view of the demo's shop. The aims are 100 ms, and no frames.",
          rows: [['View', 'First', 'Later', `Frames in ${IDLE_MS} ms of idling`], ...views],
        },
      ];
    } finally {
      await lifetime.close();
    }
  });
}

async function launchRows(launch, runs: number) {
  announce('Launching');
  const [usable, mapped] = [[], []];
  for (let run = 0; run < runs; run++) {
    const { page, startedAt, close } = await launch();
    const shownAt = await page.waitForFunction(
      () => document.querySelector('main')?.textContent.includes('shop') && Date.now(),
    );
    usable.push((await shownAt.jsonValue()) - startedAt);
    await untilUpToDate(page);
    mapped.push(await timeToShow(page, LARGE_MAP));
    await page.evaluate(() => localStorage.clear());
    await close();
  }
  return [
    ['From launch until Home lists the repositories', seconds(median(usable)), '1.5 s'],
    ['The first Map after a launch, with no layout remembered', seconds(median(mapped)), '2 s'],
  ];
}

async function viewRows(page: Page, symbol: string, runs: number) {
  announce('Switching views');
  await untilUpToDate(page);
  const links = page.getByRole('navigation').getByRole('link');
  const all = await links.evaluateAll((each) => each.map((link) => link.getAttribute('href')));
  // Home comes last, since the window is already there.
  const views = [...new Set(all.toReversed())].filter((view) => view !== '#/home').concat('#/home');
  const addressOf = (view: string) =>
    `${view}?${new URLSearchParams({ repo: 'shop', ...(view === '#/symbol' && { id: symbol }) })}`;

  const times = views.map(() => []);
  for (let run = 0; run <= runs; run++) {
    for (const [at, view] of views.entries()) {
      times[at].push(await timeToShow(page, addressOf(view)));
    }
  }
  const frames = [];
  for (const view of views) frames.push(await framesWhileIdle(page, addressOf(view)));
  return times.map(([first, ...later], at) => {
    return [views[at].slice(2), milliseconds(first), milliseconds(median(later)), `${frames[at]}`];
  });
}

async function panRows(page: Page) {
  announce('Panning');
  await timeToShow(page, LARGE_MAP);
  const rows = [];
  for (const [level, presses] of Object.entries(ZOOMS)) {
    for (let press = 0; press < presses; press++) {
      await page.getByRole('application').press('+', { delay: 300 });
    }
    const times = await scriptWhilePanning(page);
    const figures = [0.5, 0.95].map((share) => milliseconds(quantile(times, share))).join(' and ');
    rows.push([`Script in a frame of panning over ${level}: median and 95th`, figures, '16 ms']);
  }
  return rows;
}

function untilUpToDate(page: Page) {
  return page.getByRole('navigation').getByText('Up to date').waitFor({ timeout: 120_000 });
}
