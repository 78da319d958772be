import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { systemClock } from '../../../main/platform/clock';
import { ensureDownloaded } from '../../../main/search/embedding/download';
import { HubModel } from '../../../main/search/embedding/hub';
import { fakeClock } from '../../support/fake-clock';
import { scratchFolder, writeFiles } from '../../support/scratch';
import { mockHub } from './mock-hub';

const WEIGHTS = 'onnx/model_quantized.onnx';
const FILES = {
  'config.json': Buffer.from('{}'),
  'tokenizer.json': Buffer.from('{"a":1}'),
  'tokenizer_config.json': Buffer.from('{"b":2}'),
  [WEIGHTS]: randomBytes(8000),
};

async function trial(mishaps = [], { files = FILES, clock = systemClock } = {}) {
  const hub = await mockHub(files, mishaps);
  const folder = scratchFolder();
  const progress = [];
  const model = new HubModel('some/model', clock, new AbortController().signal);
  return {
    hub,
    folder,
    progress,
    download: () => ensureDownloaded(model, folder, (...bytes) => progress.push(bytes)),
    isWhole: () => readFileSync(join(folder, WEIGHTS)).equals(FILES[WEIGHTS]),
    starts: () => hub.downloads.flatMap((each) => /onnx from (\d+)/.exec(each)?.[1] ?? []),
  };
}

test('downloads once with progress, and then needs no network', async () => {
  const { hub, download, progress, isWhole } = await trial();
  await download();
  expect([progress[0], progress.at(-1)]).toEqual([
    [0, 8016],
    [8016, 8016],
  ]);
  hub.isDown = true;
  await download();
  expect(isWhole()).toBe(true);
});

test('carries on from where it was cut off, also in a later try', async () => {
  const { download, starts, isWhole, folder } = await trial(['cut', 'cut', 'cut']);
  await expect(download()).rejects.toThrow('was cut off');
  expect(readdirSync(join(folder, 'onnx'))).toEqual([expect.stringMatching(/\.part$/)]);
  await download();
  expect(starts()).toEqual(['0', '4000', '6000', '7000']);
  expect(isWhole()).toBe(true);
});

test('starts over where the server cannot resume', async () => {
  const { download, isWhole } = await trial(['cut', 'ignore-range']);
  await download();
  expect(isWhole()).toBe(true);
});

test('never keeps a file that arrived damaged', async () => {
  const { download, folder } = await trial(['garble', 'garble', 'garble']);
  await expect(download()).rejects.toThrow('arrived damaged');
  expect(readdirSync(join(folder, 'onnx'))).toEqual([]);
});

test('replaces a file that was damaged on the disk, and only that', async () => {
  const { hub, download, folder, isWhole } = await trial();
  await download();
  truncateSync(join(folder, WEIGHTS), 100);
  hub.downloads = [];
  hub.isDown = true;
  await expect(download()).rejects.toThrow('could not be downloaded');
  hub.isDown = false;
  await download();
  expect([hub.downloads, isWhole()]).toEqual([[`${WEIGHTS} from 0`], true]);
});

test('gives up on a server that falls silent, and resumes', async () => {
  const clock = fakeClock();
  const { download, progress, starts } = await trial(['stall'], { clock });
  const done = download();
  await expect.poll(() => progress.at(-1)?.[0]).toBe(4016);
  clock.advance(60_000);
  await done;
  expect(starts()).toEqual(['0', '4000']);
});

test('two downloads into one folder both succeed', async () => {
  const { download, isWhole } = await trial();
  await Promise.all([download(), download()]);
  expect(isWhole()).toBe(true);
});

test('without a network, uses files that were copied in by hand', async () => {
  const { hub, download, folder } = await trial();
  hub.isDown = true;
  await expect(download()).rejects.toMatchObject({ fix: expect.stringContaining('network') });
  writeFiles(folder, FILES);
  await expect(download()).resolves.toBeUndefined();
});

test('says so when a model has no weights in ONNX', async () => {
  const { download } = await trial([], { files: { ...FILES, [WEIGHTS]: undefined } });
  await expect(download()).rejects.toThrow('not published with onnx/');
});
