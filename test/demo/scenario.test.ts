import { expect, test } from 'vitest';
import { fillWithDemo } from '../../main/demo/scenario';
import { ENCORE } from '../../main/demo/scenes/encore';
import { testEngine } from '../support/engine';
import { scratchFolder } from '../support/scratch';

test('the demo gives every feature something to show, and plays to its end', async () => {
  const { invoke, call, text, platform } = await testEngine();
  const stage = await fillWithDemo(invoke, scratchFolder(), Date.now());

  const waiting = () => platform.inbox.list('open').map(({ kind }) => kind);
  // The demo has no damaged or restored database, no second clone, and no long silence or disuse.
  const absent = [
    'damaged_database',
    'restored_backup',
    'notes_offer',
    'unused_notes',
    'fleet_stall',
  ];
  const kinds = platform.inbox.definedKinds.filter((kind) => !absent.includes(kind));
  await expect.poll(() => waiting().sort()).toEqual(kinds.sort());
  expect(await text('get_session', { session_id: 'rename' })).toMatch(/cart\.ejs:2/);
  expect(await text('get_episode_replay', { symbol: 'cartTotal' })).toContain('a cent off');
  for (const tier of ['working', 'episodic', 'semantic']) {
    const { results } = await call('recall', { query: 'cents stock coupon', tier });
    expect(results, tier).not.toEqual([]);
  }
  expect((await call('list_patterns')).results).toHaveLength(1);
  expect(await text('get_service_diagram')).toMatch(/storefront[^]*warehouse/);

  for (const scene of ENCORE) await scene.play(stage);
  expect(await text('get_episode_replay', { symbol: 'reorder_quantity' })).toContain('A shelf');
}, 120_000);
