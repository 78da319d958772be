import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { announce, median, milliseconds, quantile, seconds } from '../report';
import { someFunctions, withClone, type Clone } from './clone';

const SAVES = 1000;
const CYCLES = 200;
const QUERY_GAP_MS = 20;
const PARSERS_END_MS = 500;
const IDLE_QUERIES = 200;

export function historySpeed({ repository }: { repository?: string }) {
  return withClone(repository, async (clone) => {
    await clone.engine.invoke('index_directory', { path: clone.root, wait: true, history: false });
    const functions = await someFunctions(clone, 50);
    const rows = [
      ['Measure', 'Median', '95th percentile'],
      ...(await readCommits(clone, functions)),
      ...(await saveOften(clone, functions[0].file_path)),
      ...(await commitOften(clone)),
    ];
    return [{ title: `History of ${repository}, without a transport`, rows }];
  });
}

async function readCommits({ engine, root }: Clone, functions: { id: string }[]) {
  const { invoke } = engine;
  const askWhile = async (goesOn: (count: number) => boolean) => {
    const times: number[] = [];
    while (goesOn(times.length)) {
      // Timed from when it is due, so that waiting for the main thread counts.
      const due = performance.now() + QUERY_GAP_MS;
      await sleep(QUERY_GAP_MS);
      await invoke('get_impact', { symbol: functions[times.length % functions.length].id });
      times.push(performance.now() - due);
    }
    return times;
  };
  await askWhile((count) => count < functions.length);
  const idle = await askWhile((count) => count < IDLE_QUERIES);

  announce('Reading past commits');
  const [start, cpuBefore] = [performance.now(), cpuTime()];
  const { job_id } = await invoke('index_directory', { path: root, history: true, embed: false });
  const busy = await askWhile(() => !engine.platform.jobs.get(job_id).finished_at);
  const { total } = engine.platform.jobs.get(job_id).stages.at(-1);
  const elapsed = performance.now() - start;
  await sleep(PARSERS_END_MS);
  return [
    [`Reading ${total} commits`, seconds(elapsed), ''],
    ['CPU time for that, with the queries', seconds(cpuTime() - cpuBefore), ''],
    ['Their size on disk', megabytes(bytesOf(engine)), ''],
    row('get_impact when idle', idle),
    row('get_impact meanwhile', busy),
  ];
}

/** Rewrites one function at the end of a real file, in Python, JavaScript or TypeScript. */
async function saveOften({ engine, root }: Clone, path: string) {
  announce(`Saving ${path} ${SAVES} times`);
  const original = readFileSync(join(root, path), 'utf8');
  const before = bytesOf(engine);
  const answers: number[] = [];
  for (let save = 0; save < SAVES; save++) {
    const start = performance.now();
    writeFileSync(join(root, path), original + probe(path, save));
    await engine.invoke('get_source_window', { symbol: 'bench_probe' });
    answers.push(performance.now() - start);
    await engine.history.caughtUp({ root });
  }
  const replays: number[] = [];
  let episodes = 0;
  while (replays.length < 20) {
    const start = performance.now();
    episodes = (await engine.invoke('get_episode_replay', { symbol: 'bench_probe' })).episodes
      .length;
    replays.push(performance.now() - start);
  }
  return [
    row('Save to answer', answers),
    [`Disk for ${SAVES} saves`, megabytes(bytesOf(engine) - before), ''],
    row(`Replay of ${episodes} episodes, with diffs`, replays),
  ];
}

async function commitOften({ engine, root, git }: Clone) {
  announce(`Adding and committing ${CYCLES} times`);
  let failures = 0;
  for (let cycle = 0; cycle < CYCLES; cycle++) {
    writeFileSync(join(root, 'cycle.py'), probe('cycle.py', cycle));
    await git('add', '--all')
      .then(() => git('commit', '--quiet', '--message', `Cycle ${cycle}`))
      .catch(() => failures++);
  }
  const input = { symbol: 'cycle.py:bench_probe', include_working_tree: false };
  const { total } = await engine.invoke('get_timeline', input);
  return [[`${CYCLES} cycles of add and commit`, `${failures} failed, ${total} recorded`, '']];
}

function probe(path: string, version: number) {
  const steps = Array.from(
    { length: 12 },
    (_, step) => `    total = total * ${step} + ${step === 6 ? version : 1}\n`,
  );
  const body = `${steps.join('')}    return total\n`;
  return path.endsWith('.py')
    ? `\n\ndef bench_probe(total):\n${body}`
    : `\nfunction bench_probe(total) {\n${body}}\n`;
}

/** In milliseconds. On Linux it includes the parsers and git, once they have ended. */
function cpuTime() {
  const { user, system } = process.cpuUsage();
  const stat = process.platform === 'linux' ? readFileSync('/proc/self/stat', 'utf8') : '';
  const childTicks = stat.split(') ').at(-1).split(' ').slice(13, 15);
  return (user + system) / 1000 + childTicks.reduce((sum, ticks) => sum + Number(ticks) * 10, 0);
}

function bytesOf({ platform }: Clone['engine']) {
  platform.userDb.pragma('wal_checkpoint(TRUNCATE)');
  return statSync(platform.home.userDatabase).size;
}

function megabytes(bytes: number) {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

function row(label: string, times: number[]) {
  return [label, ...[median(times), quantile(times, 0.95)].map(milliseconds)];
}
