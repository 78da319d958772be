import { expect, test } from 'vitest';
import { deferred } from '../../main/platform/deferred';
import { Turns } from '../../main/platform/serial-queue';

test('work waits for the work before it, also when that fails', async () => {
  const turns = new Turns();
  const gate = deferred();
  const steps = [];

  const first = turns.take(async () => {
    await gate.promise;
    steps.push('first');
    throw new Error('no room');
  });
  void turns.take(() => steps.push('second'));
  gate.resolve();

  await expect(first).rejects.toThrow('no room');
  await turns.ended();
  expect(steps).toEqual(['first', 'second']);
});
