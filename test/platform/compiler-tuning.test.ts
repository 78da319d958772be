import { cachedDataVersionTag } from 'node:v8';
import { expect, test } from 'vitest';
import { inlineLess } from '../../main/platform/compiler-tuning';

test('code caches are accepted again once the last piece of tuned work is over', () => {
  const usual = cachedDataVersionTag();
  const [endFirst, endSecond] = [inlineLess(), inlineLess()];
  endFirst();
  expect(cachedDataVersionTag()).not.toBe(usual);
  endSecond();
  expect(cachedDataVersionTag()).toBe(usual);
});
