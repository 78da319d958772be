import { join } from 'node:path';
import type { InputOf } from '../../engine/operations';
import { applyEdit, type Edit } from '../repository';
import type { Scene } from '../stage';

const DISCOUNTS = 'storefront/pricing/discounts.ts';

export const session: Scene = {
  view: 'Sessions',
  says: 'An agent that calls no tool works on coupons. Its hooks record two turns, ready to undo.',
  async play({ invoke, shop }) {
    type Heard = Omit<InputOf<'run_hook'>, 'agent'>;
    const hook = (heard: Heard) =>
      invoke('run_hook', { ...heard, agent: 'agent-d', session_id: 'coupons', repo_id: shop.root });
    const edit = async (change: Edit): Promise<void> => {
      const edits = [{ path: join(shop.root, change.path), passages: [change.from] }];
      await hook({ event: 'before-edit', edits });
      applyEdit(shop.root, change);
      await hook({ event: 'after-edit', edits });
    };

    await hook({ event: 'prompt', prompt: 'Add a SUMMER coupon that takes 20% off' });
    await edit({ path: DISCOUNTS, from: 'SPRING: 15', to: 'SPRING: 15, SUMMER: 20' });
    await hook({ event: 'after-shell', command: { text: 'npm test', exit_code: 0 } });
    await hook({ event: 'turn-end', answer: '`SUMMER` now takes 20% off. The tests pass.' });

    await hook({ event: 'prompt', prompt: 'Accept coupons in lower case too' });
    await edit({ path: DISCOUNTS, from: 'code in', to: 'code.toUpperCase() in' });
    await edit({ path: DISCOUNTS, from: 'COUPONS[coupon]', to: 'COUPONS[coupon.toUpperCase()]' });
    await hook({ event: 'turn-end', answer: 'A code is put in capitals before it is looked up.' });
    await hook({ event: 'end' });
  },
};
