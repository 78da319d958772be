import { cpSync, truncateSync } from 'node:fs';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { LOW_PRIORITY } from '../../../main/platform/workers/child';
import { Embedder } from '../../../main/search/embedding/embedder';
import { IDLE_MS } from '../../../main/search/embedding/model-process';
import { similarity } from '../../../main/search/vectors/vector';
import { testEngine } from '../../support/engine';
import { fakeClock } from '../../support/fake-clock';
import { homeWithModel, realModel } from '../../support/model';
import { isRunning } from '../../support/processes';
import { scratchFolder } from '../../support/scratch';

let folder: string;
beforeAll(async () => void (folder = await realModel()), 600_000);

async function embedderOf(
  embedding_model = folder,
  { clock = undefined, runtime = undefined } = {},
) {
  const { platform } = await testEngine({ home: homeWithModel({ embedding_model }), clock });
  const embedder = new Embedder(platform, runtime);
  onTestFinished(() => embedder.close());
  return { embedder, model: await embedder.prepare() };
}

const passages = (count: number) =>
  Array.from({ length: count }, (_, at) => ({ key: `${at}`, text: `word ${at} `.repeat(60) }));

test('puts texts of like meaning near each other, whatever shares their batch', async () => {
  const { model } = await embedderOf();
  const texts = ['bill the card once more', 'draw a circle', `a ${'very '.repeat(9000)} long one`];
  await model.embedPassages(texts.map((text) => ({ key: text, text })));
  const nearness = async (query: string) => {
    const { vector } = await model.embedQuery(query);
    return texts.map((text) => similarity(vector, model.vectorOf(text)));
  };
  const [billing, drawing] = await nearness('retry a failed payment');
  expect(billing).toBeGreaterThan(drawing + 0.2);
  expect((await nearness('draw a circle'))[1]).toBeGreaterThan(0.97);
});

test('tells gibberish from words', async () => {
  const { model } = await embedderOf();
  expect((await model.embedQuery('qqzzxx wwkkjj')).isGibberish).toBe(true);
  expect((await model.embedQuery('deserialize a webhook payload')).isGibberish).toBe(false);
});

test('answers a query before the passages that came first', async () => {
  const { model } = await embedderOf();
  const bulk = model.embedPassages(passages(40)).then(() => 'passages');
  expect(await Promise.race([bulk, model.embedQuery('now').then(() => 'query')])).toBe('query');
});

test('runs at low priority, ends when idle and starts again when needed', async () => {
  const clock = fakeClock();
  const { embedder, model } = await embedderOf(folder, { clock });
  const before = await model.embedQuery('hello');
  const { pid } = embedder.status;
  expect(getPriority(pid)).toBeGreaterThanOrEqual(LOW_PRIORITY);
  clock.advance(IDLE_MS);
  await expect.poll(() => isRunning(pid)).toBe(false);
  expect(await model.embedQuery('hello')).toEqual(before);
});

test('loses no work when its process is killed, and gives up if that goes on', async () => {
  const { embedder, model } = await embedderOf();
  const work = model.embedPassages(passages(3));
  process.kill(embedder.status.pid, 'SIGKILL');
  expect(await work).toBe(true);

  const doomed = model.embedPassages(passages(500));
  const killed = new Set();
  await expect
    .poll(() => {
      const { pid, message } = embedder.status;
      if (pid && !killed.has(pid)) process.kill(pid, 'SIGKILL');
      killed.add(pid);
      return message;
    })
    .toMatch(/keeps crashing/);
  expect(await doomed).toBe(false);
  const { vector } = await (await embedder.restart()).embedQuery('hello');
  expect(vector).toHaveLength(384);
});

test('names the cause when a folder holds a damaged model', async () => {
  const copy = scratchFolder();
  cpSync(folder, copy, { recursive: true });
  truncateSync(join(copy, 'onnx/model_quantized.onnx'), 5000);
  const { embedder, model } = await embedderOf(copy);
  expect(await model.embedQuery('hello')).toBeUndefined();
  expect(embedder.status).toMatchObject({ state: 'failed' });
  expect(embedder.status.message).toContain('cannot be run');
});

test('names the cause when there is no model to run', async () => {
  const messageFor = async (...args) => (await embedderOf(...args)).embedder.status.message;
  expect(await messageFor(scratchFolder())).toContain('lacks config.json');
  expect(await messageFor('../elsewhere')).toContain('names no model');
  expect(await messageFor(folder, { runtime: 'an-absent-package' })).toContain('not installed');
});
