import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { databasesIn } from '../../main/engine/recovery/repair';
import { graphOf } from '../support/indexed';
import { scratchFolder } from '../support/scratch';
import { Dice, report, sized } from './support/plan';
import { furnish, saveRate, shopOf } from './support/project';
import { Served } from './support/served';

const ROUNDS = sized(30, 2);
const PAGE_BYTES = 4096;

test('whichever pages of a database are ruined, Cairn comes back by itself', async () => {
  const dice = new Dice();
  const served = await new Served().start();
  const { home } = served;
  const root = shopOf(served);
  await furnish(served, root);
  await served.call('create_backup');
  const graph = await graphOf(served);
  await served.stop();
  const sound = scratchFolder();
  cpSync(home.root, sound, { recursive: true });

  let restores = 0;
  for (let round = 0; round < ROUNDS; round++) {
    rmSync(home.root, { recursive: true });
    cpSync(sound, home.root, { recursive: true });
    const index = databasesIn(home).find((path) => basename(path) === 'shop.db');
    const path = [home.indexDatabase, home.userDatabase, index][round % 3];
    ruin(path, dice);
    await served.start();

    const useIt = async () => {
      const { results } = await served.call('list_inbox');
      const offer = results.find(({ kind }) => kind === 'damaged_database');
      if (offer) {
        await served.call('settle_inbox_item', { item_id: offer.item_id, action: 'restore' });
        restores++;
      }
      saveRate(root, 1);
      await served.call('get_timeline', { symbol: 'rate' });
      await served.call('fleet_status');
      expect((await served.call('recall', { query: 'exports' })).total).toBe(1);
      expect((await served.call('find_code', { query: 'rate' })).total).toBeGreaterThan(0);
      return graphOf(served);
    };
    await expect.poll(useIt, { message: `round ${round}, ${path}` }).toEqual(graph);
    await served.stop();
  }
  report(`${ROUNDS} damaged databases, ${restores} of them replaced by the backup on offer`);
});

function ruin(path: string, dice: Dice) {
  const bytes = readFileSync(path);
  const pages = bytes.length / PAGE_BYTES;
  for (let left = Math.ceil(pages * dice.pick([0.02, 0.1, 0.3])); left > 0; left--) {
    const start = dice.below(pages) * PAGE_BYTES;
    bytes.fill(dice.pick([0, 0xa5]), start, start + PAGE_BYTES);
  }
  writeFileSync(path, bytes);
}
