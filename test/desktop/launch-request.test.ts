import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { launchRequestOf } from '../../main/desktop/launch-request';

test('the folder is the first plain argument after the app, from where it was started', () => {
  const folder = resolve('/work', 'shop');
  expect(launchRequestOf(['cairn', '--flag', 'shop'], '/work')).toEqual({ folder });
  expect(launchRequestOf(['electron', '--flag', '.', 'shop'], '/work', true)).toEqual({ folder });
  expect(launchRequestOf(['electron', '.'], '/work', true)).toEqual({});
});
