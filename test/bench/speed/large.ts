import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cairn } from '../contenders';
import { django, largePython, sizeOf } from '../downloads';
import { announce, mebibytes, median, milliseconds, seconds, timeOf, type Table } from '../report';
import { withTrial, type Trial } from '../trial';
import { measureIndex } from './first-index';
import { SAVES, SETTLE_MS, timeSaves } from './saves';

const SAVED_FILES = {
  'an ordinary file': 'homeassistant/components/sun/sensor.py',
  'a file that thousands import': 'homeassistant/const.py',
};

export async function large({ runs }): Promise<Table[]> {
  announce(`Indexing ${django.name} and ${largePython.name}`);
  const small = [];
  while (small.length < runs) small.push((await withTrial(cairn, django, measureIndex)).time);
  const { time, peak, restart, saves } = await withTrial(cairn, largePython, measure);

  const [ours, base] = [sizeOf(largePython), sizeOf(django)];
  const rows = [
    ['', cairn.name, `times ${django.name}'s`],
    ['size', ours.text, (ours.bytes / base.bytes).toFixed(1)],
    ['first index', seconds(time), (time / median(small)).toFixed(1)],
    ['peak memory, all processes', mebibytes(peak), ''],
    ['restart to first answer', milliseconds(restart), ''],
    ...saves.map(([file, times]) => [`save to answer, ${file}`, milliseconds(median(times)), '']),
  ];
  return [{ title: `${largePython.name}: one index, and the median of ${SAVES} saves`, rows }];
}

async function measure(trial: Trial) {
  const index = await measureIndex(trial);
  const restart = await timeOf(async () => (await trial.connect())('find_symbol', 'HomeAssistant'));
  const ask = await trial.connect();
  await sleep(3 * SETTLE_MS);
  const saves: [string, number[]][] = [];
  for (const [file, path] of Object.entries(SAVED_FILES)) {
    saves.push([file, await timeSaves(ask, join(trial.sandbox.root, path))]);
  }
  return { ...index, restart, saves };
}
