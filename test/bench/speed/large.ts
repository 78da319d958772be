import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cairnByDefault } from '../contenders';
import { javaBase, largePython, linuxPart, sizeOf } from '../downloads';
import { watchProcesses } from '../processes';
import { announce, mebibytes, median, milliseconds, seconds, timeOf, type Table } from '../report';
import { withTrial, type Trial } from '../trial';
import { SAVES, SETTLE_MS, timeSaves } from './saves';

/** Each saves an ordinary file, and one that thousands depend on. */
export const LARGE = {
  python: {
    corpus: largePython,
    saved: ['homeassistant/components/sun/sensor.py', 'homeassistant/const.py'],
  },
  java: {
    corpus: javaBase,
    saved: ['java.base/java/util/Timer.java', 'java.base/java/lang/String.java'],
  },
  c: { corpus: linuxPart, saved: ['fs/ext4/dir.c', 'include/linux/list.h'] },
};

export async function large({ corpus, saved }): Promise<Table[]> {
  announce(`Indexing ${corpus.name}`);
  const rows = await withTrial(cairnByDefault, corpus, (trial) => measure(trial, saved));
  const title = `${corpus.name}, ${sizeOf(corpus).text}: one index, and the median of ${SAVES} saves`;
  return [{ title, rows: [['', cairnByDefault.name], ...rows] }];
}

async function measure(trial: Trial, saved: string[]) {
  const indexing = watchProcesses();
  const time = await timeOf(() => trial.index());
  const whole = time + (await timeOf(() => trial.indexWhole()));
  const peak = indexing.stop();
  await trial.stop();
  const processes = watchProcesses();
  const restart = await timeOf(async () => (await trial.connect())('find_symbol', 'main'));
  const rows = [
    ['first index', seconds(time)],
    ['until search by meaning covers it', seconds(whole)],
    ['peak memory meanwhile, all processes', mebibytes(peak)],
    ['restart to first answer', milliseconds(restart)],
  ];
  const ask = await trial.connect();
  await sleep(3 * SETTLE_MS);
  for (const path of saved) {
    const times = await timeSaves(ask, join(trial.sandbox.root, path));
    rows.push([`save to answer, ${path}`, milliseconds(median(times))]);
  }
  for (const operation of ['list_communities', 'find_dead_code']) {
    const ended = trial.call(operation, {}).then(
      () => '',
      () => ', failed',
    );
    rows.push([operation, seconds(await timeOf(() => ended)) + (await ended)]);
  }
  return [...rows, ['peak memory since the restart', mebibytes(processes.stop())]];
}
