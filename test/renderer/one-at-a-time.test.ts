import { expect, onTestFinished, test, vi } from 'vitest';
import { oneAtATime } from '../../renderer/engine/one-at-a-time';

test('a burst of requests runs the work at once, and once more after the last', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  let version = 0;
  const seen = [];
  const request = oneAtATime(async () => void seen.push(version), 100);

  for (version = 1; version < 50; version++) request();
  await vi.runAllTimersAsync();
  expect(seen).toEqual([1, 50]);
});
