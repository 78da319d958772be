import { expect, test } from 'vitest';
import { deferred } from '../../main/platform/deferred';
import { SerialQueue } from '../../main/platform/serial-queue';

test('work waits for the work before it, also when that fails', async () => {
  const queue = new SerialQueue();
  const gate = deferred();
  const steps = [];

  const first = queue.take(async () => {
    await gate.promise;
    steps.push('first');
    throw new Error('no room');
  });
  void queue.take(() => steps.push('second'));
  gate.resolve();

  await expect(first).rejects.toThrow('no room');
  await queue.ended();
  expect(steps).toEqual(['first', 'second']);
});

test('all who ask before shared work has begun get one run, and later ones another', async () => {
  const queue = new SerialQueue();
  const gate = deferred();
  let runs = 0;
  const ask = () => queue.share(() => (runs++, gate.promise));

  const early = [ask(), ask()];
  await expect.poll(() => runs).toBe(1);
  const late = [ask(), ask()];
  gate.resolve();
  await Promise.all([...early, ...late]);
  expect(runs).toBe(2);
});
