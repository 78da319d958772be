import { join } from 'node:path';
import type { InputOf } from '../../engine/operations';
import type { Scene } from '../stage';

type Memory = InputOf<'remember'> & { then?: Omit<InputOf<'update_memory'>, 'id'> };

const MEMORIES: Memory[] = [
  {
    type: 'decision',
    text: 'Money is a whole number of cents, because floats drifted in `sumCents`. See [[Money]].',
    then: { tier: 'semantic', pinned: true },
  },
  {
    type: 'pattern',
    text: 'Reserve stock before charging: `placeOrder` can release a hold, but cannot refund. See [[Checkout]].',
    then: { tier: 'episodic' },
  },
  {
    type: 'decision',
    text: '`cartTotal` rounds tax once, after the coupon comes off. See [[Money]].',
  },
  { type: 'gotcha', text: '`shippingFor` charges a flat 4.95, wherever the parcel goes.' },
  {
    type: 'discovery',
    text: 'Nothing in the warehouse serves the route that `deliveryDate` asks.',
  },
  { type: 'preference', text: 'Keep each pull request to one service.' },
  // These two differ only in a number, so a person is asked which is right.
  { type: 'discovery', text: 'The warehouse holds a reservation for 15 minutes before release.' },
  { type: 'discovery', text: 'The warehouse holds a reservation for 30 minutes before release.' },
  {
    type: 'decision',
    text: 'Gift cards stay switched off until the spring sale has ended.',
    then: { ttl_days: 0 },
  },
];

const ARTICLES = [
  {
    title: 'Checkout',
    body: '# Checkout\n\n`placeOrder` reserves [[Stock]], and then charges the total in [[Money]].',
  },
  {
    title: 'Stock',
    body: '# Stock\n\nThe warehouse holds each line of an order until [[Checkout]] has charged for it.',
  },
];

const GATE = { verified: true, durable: true, rediscovery_minutes: 60, not_derivable: true };

const LESSONS = [
  ['Test a checkout that fails', 'Seed the warehouse stock before running the checkout tests'],
  ['Test a cart with a coupon', 'Checkout tests fail unless the warehouse stock is seeded first'],
  ['Test a sold-out line', 'Seed stock in the warehouse first, then run the checkout tests'],
] as const;

export const memories: Scene = {
  view: 'Brain',
  says: 'The agents remember what they learn, and write linked articles.',
  async play({ a, c, shop }) {
    for (const { then, ...memory } of MEMORIES) {
      const { id } = await a.call('remember', memory);
      if (then) await a.call('update_memory', { id, ...then });
    }
    const { chunks } = await c.call('ingest', { path: join(shop.root, 'docs', 'money.md') });
    await c.call('compile_wiki', {
      title: 'Money',
      body: '# Money\n\nAmounts are whole cents. `taxOn` rounds once, on the total after discounts, before [[Checkout]].',
      source_chunks: chunks,
    });
    for (const article of ARTICLES) await c.call('compile_wiki', article);
    await c.call('get_context', { prompt: 'How is tax rounded in cartTotal?' });
    await c.call('recall', { query: 'coupon tax', depth: 2 });
    await c.call('consolidate', {});
    await c.call('end_session', {
      session_id: 'first-look',
      transcript: 'User: We decided to keep carts in memory until there is a second storefront.',
    });
  },
};

export const staleMemory: Scene = {
  view: 'Inbox',
  says: 'shippingFor changes, so the memory about it goes stale.',
  async play({ a }) {
    await a.save({
      path: 'storefront/pricing/shipping.ts',
      from: 'return subtotal >= FREE_FROM ? 0 : 495;',
      to: 'if (subtotal >= FREE_FROM) return 0;\n  return subtotal >= FREE_FROM / 2 ? 295 : 495;',
    });
    await a.call('get_symbol_context', { symbol: 'shippingFor' });
  },
};

export const teamMemory: Scene = {
  view: 'Team',
  says: 'Two hard-won facts are committed for the whole team.',
  async play({ c }) {
    await c.call('team_remember', {
      name: 'charge-is-final',
      type: 'gotcha',
      description: 'A card charge cannot be taken back on the same day',
      fact: 'The payment provider refuses a refund until the charge from `chargeCard` has settled.',
      why: 'A failed order once left a customer paying overnight for nothing.',
      how_to_apply: 'Do everything that can fail before the charge.',
      gate: GATE,
    });
    await c.call('team_remember', {
      name: 'one-warehouse-process',
      type: 'decision',
      description: 'The warehouse runs as a single process',
      fact: 'Stock levels live in memory, and `take` has no lock.',
      why: 'Two processes each sold the last kettle.',
      how_to_apply: 'Move stock to a database before adding workers.',
      gate: GATE,
    });
  },
};

export const lessons: Scene = {
  view: 'Lessons',
  says: 'Three tasks teach the same lesson, which becomes a pattern. Other work is paused.',
  async play({ a, c }) {
    for (const [description, lesson] of LESSONS) {
      await a.call('record_experience', {
        task_type: 'test',
        description,
        outcome: 'success',
        lessons: [lesson],
        tags: ['checkout', 'warehouse'],
      });
    }
    await c.call('orient', { task: 'Add a checkout test for a sold-out kettle' });
    await c.call('pause_work', {
      skill: 'debug',
      phase: 2,
      context: 'Stock goes missing when the second line of an order is sold out.',
      decisions: ['The fault is in the warehouse, not the storefront.'],
      open_questions: ['Should an order be filled in part?'],
      next_step: 'Make reserve put back the lines that it has already taken',
      artifacts: ['warehouse/reservations.py'],
    });
  },
};
