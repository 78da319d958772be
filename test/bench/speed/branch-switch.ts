import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { commitAll, git } from '../../support/scratch';
import { cairn } from '../contenders';
import { filesIn, largePython } from '../downloads';
import { announce, median, milliseconds, seconds, timeOf, type Table } from '../report';
import { withTrial, type Ask, type Trial } from '../trial';
import { freshCall, SETTLE_MS } from './saves';

const FILES = 2000;
const CHANGED_FILES = 1000;
const QUERY_PAUSE_MS = 50;
const TIMEOUT_MS = 300_000;

export async function branchSwitch(): Promise<Table[]> {
  announce(`Switching ${CHANGED_FILES} of ${FILES} files`);
  const { index, switches } = await withTrial(cairn, largePython, measure);
  const rows = [
    ['', 'time', 'of a first index', 'queries', 'their median', 'the slowest'],
    ['first index', seconds(index), '', '', '', ''],
    ...Object.entries(switches).map(([name, { time, queries }]) => [
      name,
      seconds(time),
      (time / index).toFixed(2),
      String(queries.length),
      ...[median(queries), Math.max(...queries)].map(milliseconds),
    ]),
  ];
  const title = `A branch switch that changes ${CHANGED_FILES} of Home Assistant's ${FILES} files`;
  return [{ title, rows }];
}

async function measure(trial: Trial) {
  const { root } = trial.sandbox;
  const last = makeBranches(root);
  const index = await timeOf(() => trial.index());
  const ask = await trial.connect();
  const switchTo = async (branch: string) => {
    await sleep(3 * SETTLE_MS);
    const start = performance.now();
    git(root, 'switch', '--quiet', branch);
    const queries = await queryUntil(ask, last, branch === 'changed');
    return { time: performance.now() - start, queries };
  };
  return {
    index,
    switches: { 'to a new branch': await switchTo('changed'), back: await switchTo('main') },
  };
}

/** Keeps the core and the first components. On the branch, every second file moves down and grows. */
function makeBranches(root: string) {
  const isCore = (path: string) => !path.includes('components');
  const all = filesIn(root, '.py');
  const own = all.filter((path) => path.startsWith('homeassistant'));
  const paths = [...new Set([...own.filter(isCore), ...own])].slice(0, FILES);
  for (const path of all) if (!paths.includes(path)) rmSync(join(root, path));
  commitAll(root);

  git(root, 'switch', '--quiet', '--create', 'changed');
  const changed = paths.filter((_, index) => index % (FILES / CHANGED_FILES) === 0);
  const calls = changed.map((path) => {
    const [file, call] = [join(root, path), freshCall()];
    writeFileSync(file, `# Changed on the branch.\n${readFileSync(file, 'utf8')}${call.source}`);
    return call;
  });
  commitAll(root);
  git(root, 'switch', '--quiet', 'main');
  return calls.at(-1);
}

/** Asks until the graph is whole and shows the branch. Every answer meanwhile must be a real one. */
async function queryUntil(ask: Ask, { callee, caller }, isExpected: boolean) {
  const start = performance.now();
  const times = [];
  while (performance.now() - start < TIMEOUT_MS) {
    const asked = performance.now();
    const { ok, text } = await ask('find_symbol', 'HomeAssistant');
    times.push(performance.now() - asked);
    if (!ok || !text.includes('core.py')) throw new Error(`A query went unanswered: ${text}`);
    const isWhole = !/partial/i.test(text);
    if (isWhole && (await ask('callers', callee)).text.includes(caller) === isExpected)
      return times;
    await sleep(QUERY_PAUSE_MS);
  }
  throw new Error('The switch was never seen.');
}
