import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Lifetime } from '../../main/platform/lifetime';

test('releases in reverse order, one at a time, and once', async () => {
  const lifetime = new Lifetime();
  const released = [];
  lifetime.defer(() => released.push('first'));
  lifetime.own({ close: () => setImmediate().then(() => released.push('second')) });
  void lifetime.close();
  await lifetime.close();
  expect(released).toEqual(['second', 'first']);
});

test('carries on past failures, and reports them all', async () => {
  const lifetime = new Lifetime();
  const released = [];
  lifetime.defer(() => released.push('first'));
  lifetime.defer(() => Promise.reject('late'));
  lifetime.defer(() => JSON.parse('broken'));
  await expect(lifetime.close()).rejects.toMatchObject({
    errors: [expect.any(SyntaxError), 'late'],
  });
  expect(released).toEqual(['first']);
});
