import type { Scene } from '../stage';

const TAX_FILE = 'storefront/pricing/tax.ts';

export const tasks: Scene = {
  view: 'Fleet',
  says: 'Three agents share out tasks, and one locks the warehouse.',
  async play({ a, b, c }) {
    await a.call('fleet_add_task', { title: 'Lower the tax on books' });
    await a.call('fleet_add_task', { title: 'Tax by region' });
    await a.call('fleet_add_task', { title: 'Reorder stock sooner' });
    await a.call('fleet_add_task', { title: 'Show the tax on the receipt', after: 'T2' });
    await a.call('fleet_claim', { task_id: 'T1' });
    await b.call('fleet_claim', { task_id: 'T2' });
    await c.call('fleet_claim', { task_id: 'T3' });
    await c.call('fleet_lock', { resource: 'warehouse/*.py' });
    await a.call('fleet_update', { progress: 0.6 });
    await b.call('fleet_update', { progress: 0.4 });
  },
};

export const questions: Scene = {
  view: 'Inbox',
  says: 'A plan, a question and an alert wait for you.',
  async play({ a, c }) {
    await c.call('propose_plan', {
      title: 'Expire reservations that are never paid',
      size: 'medium',
      steps: [
        { description: 'Note when each reservation is made', files: ['warehouse/reservations.py'] },
        { description: 'Release those older than HOLD_MINUTES', verify: 'pytest warehouse' },
        { description: 'Reserve again at checkout', files: ['storefront/checkout/order.ts'] },
      ],
    });
    await a.call('fleet_decide', { text: 'Do e-books count as books for the lower rate?' });
    await c.call('fleet_alert', {
      text: 'The storefront calls /deliveries, which nothing serves.',
    });
  },
};

export const conflict: Scene = {
  view: 'Inbox',
  says: 'agent-a and agent-b both change the signature of taxRate. You decide who goes first.',
  async play({ a, b }) {
    const work = { touched: ['taxRate'], intent: { refactor: { pattern: 'change_signature' } } };
    const books = { ...work, assignment: 'Lower the tax on books' };
    const regions = { ...work, assignment: 'Tax by region' };
    const from = 'taxRate(country: string): number {';

    await b.call('fleet_publish_intent', regions);
    await b.save({
      path: TAX_FILE,
      from,
      to: `taxRate(country: string, region = ''): number {\n  if (region === 'Heligoland') return 0;`,
    });
    await b.call('fleet_record_episode', regions);
    await a.save({
      path: TAX_FILE,
      from,
      to: 'taxRate(country: string, isBook = false): number {\n  if (isBook) return 7;',
    });
    await a.call('fleet_record_episode', books);
  },
};
