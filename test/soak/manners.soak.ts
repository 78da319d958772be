import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { builtPath, VERSION } from '../../main/platform/installation';
import { mebibytes, median, milliseconds } from '../bench/report';
import { reportOf } from '../support/indexed';
import { writeFiles } from '../support/scratch';
import { cpuMsOf, descriptorsOf, residentBytesOf, sumOverFamily } from './support/machine';
import { IS_SHORT, report, sized } from './support/plan';
import { furnish, saveRate, shopOf } from './support/project';
import { Served } from './support/served';

/** After this long, all that follows a change has been done: tidying, and the rolling backup. */
const SETTLED_MS = 70_000;
const IDLE_MS = 5 * 60_000;
const timed = test.skipIf(IS_SHORT);

test('watching many files takes few descriptors, and lets a folder be renamed', async () => {
  const served = await new Served().start();
  const { pid } = served.process;
  const root = join(served.env.HOME, 'many');
  const count = sized(20_000, 400);
  for (let index = 0; index < count; index++) {
    const path = `top${index % 10}/inner${index % 200}/m${index}.py`;
    writeFiles(root, { [path]: `def hum${index}(): pass\n` });
  }
  await served.call('index_directory', { path: root, watch: false, history: false });
  const state = async () => (await served.call('get_status')).state;
  await expect.poll(state, { timeout: 600_000, interval: 500 }).toBe('idle');
  const before = descriptorsOf(pid);
  await served.call('watch_directory', { path: root });

  renameSync(join(root, 'top0'), join(root, 'moved'));
  const places = async () => {
    const { results } = await served.call('find_symbol', { name: 'hum0' });
    return results.map(({ file_path }) => file_path);
  };
  await expect.poll(places).toEqual(['moved/inner0/m0.py']);
  await expect.poll(() => reportOf(served)).toMatchObject({ freshness: 'fresh', files: count });
  report(`${count} files: ${before} descriptors unwatched, ${descriptorsOf(pid)} watched`);
  expect(descriptorsOf(pid) - before).toBeLessThan(50);
});

timed('an index of 2,000 namesakes keeps to a budget, and gives memory back', async () => {
  const served = await new Served().start();
  const memory = () => sumOverFamily(served.process.pid, residentBytesOf);
  const root = join(served.env.HOME, 'namesakes');
  for (let index = 0; index < 2000; index++) {
    writeFiles(root, { [`m${index}.js`]: 'function init() {}\ninit();\n' });
  }
  writeFiles(root, { 'bundle.js': 'init();'.repeat(750_000) });
  const indexed = await served.call('index_directory', { path: root, wait: true });
  const peak = sumOverFamily(served.process.pid, (pid) => residentBytesOf(pid, 'VmHWM'));
  await sleep(SETTLED_MS);
  report(`Memory: ${mebibytes(peak)} at the peak, ${mebibytes(memory())} afterwards`);
  expect(indexed).toMatchObject({ files: 2000, skipped_total: 1 });
  expect(peak).toBeLessThan(1.5 * 2 ** 30);
  expect(memory()).toBeLessThan(0.8 * peak);
});

timed('five idle minutes write to no index or memory, and take next to no time', async () => {
  const served = await new Served().start();
  const { pid } = served.process;
  const root = shopOf(served);
  await furnish(served, root);
  saveRate(root, 7);
  await served.call('remember', { text: 'This edit stays uncommitted.' });
  await sleep(SETTLED_MS);

  const stamps = () =>
    readdirSync(served.home.root, { recursive: true, encoding: 'utf8' })
      // The fleet's leases and deadlines run on, and are kept there.
      .filter((name) => !name.startsWith('cairn.db'))
      .map((name) => `${name} ${statSync(join(served.home.root, name)).mtimeMs}`)
      .sort();
  const [before, cpuBefore] = [stamps(), sumOverFamily(pid, cpuMsOf)];
  await sleep(IDLE_MS);
  const share = (sumOverFamily(pid, cpuMsOf) - cpuBefore) / IDLE_MS;
  report(`${(100 * share).toFixed(2)}% of a core`);
  expect(stamps().filter((stamp) => !before.includes(stamp))).toEqual([]);
  expect(share).toBeLessThan(0.005);
});

timed('a hook ends within 300 ms when a silent listener has the port', async () => {
  const { env, home } = new Served();
  const listener = createServer((socket) => socket.on('error', () => {})).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  onTestFinished(() => void listener.close());
  const stale = { port: listener.address().port, token: 'old', pid: process.pid, version: VERSION };
  writeFileSync(home.serverInfo, JSON.stringify(stale));

  const input = JSON.stringify({ prompt: 'Why is the tax wrong?', cwd: env.HOME });
  const times = Array.from({ length: 11 }, () => {
    const begun = performance.now();
    const args = [builtPath('cli.js'), 'hook', 'claude', 'prompt'];
    const { status, stdout } = spawnSync(process.execPath, args, { env, input, encoding: 'utf8' });
    expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
    return performance.now() - begun;
  });
  report(`A median of ${milliseconds(median(times))}, from the start of the process`);
  expect(median(times)).toBeLessThan(300);
});
