import { cachedDataVersionTag } from 'node:v8';
import { expect, test } from 'vitest';
import { optimiseLess } from '../../main/platform/compiler-tuning';

test('code caches are accepted again once the last piece of tuned work is over', () => {
  const usual = cachedDataVersionTag();
  const [endFirst, endSecond] = [optimiseLess(), optimiseLess()];
  endFirst();
  expect(cachedDataVersionTag()).not.toBe(usual);
  endSecond();
  expect(cachedDataVersionTag()).toBe(usual);
});
