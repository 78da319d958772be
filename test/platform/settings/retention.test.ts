import { rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DAY_MS, systemClock } from '../../../main/platform/clock';
import { committedProject, fold, following } from '../../history/support';

test('no save is deleted while the settings cannot be read, even with no last good ones', async () => {
  const root = committedProject();
  const first = await following(root);
  const { home } = first;
  await first.save(fold(1));
  await first.close();
  writeFileSync(home.settings, '{ "history_days": 3650 "ignore": [] }');
  rmSync(home.lastGoodSettings, { force: true });

  const clock = { ...systemClock, now: () => systemClock.now() + 100 * DAY_MS };
  const second = await following(root, { home, clock });
  const kinds = async () => (await second.replay()).map(({ kind }) => kind);
  expect(await kinds()).toEqual(['commit', 'working_tree']);

  writeFileSync(home.settings, '{ "history_days": 30 }');
  await second.call('get_settings');
  expect(await kinds()).toEqual(['commit']);
});
