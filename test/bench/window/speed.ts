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
import { addressesOfViews, timeViews, untilUpToDate } from './views';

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
  const shown = { repo: 'shop', symbol };
  const times = await timeViews(page, shown, runs);
  const rows = [];
  for (const [view, address] of await addressesOfViews(page, shown)) {
    const [first, ...later] = times[view];
    const frames = await framesWhileIdle(page, address);
    rows.push([view, milliseconds(first), milliseconds(median(later)), `${frames}`]);
  }
  return rows;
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
