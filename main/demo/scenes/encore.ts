import type { Edit } from '../repository';
import { undone, type Scene, type Stage } from '../stage';

const STOCK_FILE = 'warehouse/stock.py';
const RESTOCKING_FILE = 'warehouse/restocking.py';

const BULK_ORDER: Edit = { path: RESTOCKING_FILE, from: '50 - available(sku)', to: '500' };

/** agent-c carries its task through while the newcomer looks around. */
export const ENCORE: Scene[] = [
  {
    view: 'Fleet',
    says: 'agent-c declares what it is about to change.',
    async play({ c }: Stage): Promise<void> {
      await c.call('get_impact', { symbol: 'is_low' });
      await c.call('fleet_publish_intent', {
        touched: ['is_low', 'reorder_quantity'],
        intent: { feature_add: {} },
        assignment: 'Reorder stock sooner',
      });
    },
  },
  {
    view: 'Map',
    says: 'agent-c saves is_low, which pulses.',
    async play({ c }: Stage): Promise<void> {
      await c.save({ path: STOCK_FILE, from: '< LOW_STOCK', to: '<= 2 * LOW_STOCK' });
      await c.call('fleet_update', { progress: 0.3 });
    },
  },
  {
    view: 'Replay',
    says: 'agent-c tries ordering in bulk.',
    play: ({ c }) => c.save(BULK_ORDER),
  },
  {
    view: 'Replay',
    says: 'It backs that out, which leaves a dead end in reorder_quantity.',
    async play({ c }: Stage): Promise<void> {
      await c.save(undone(BULK_ORDER));
      const reason = 'A shelf holds 80, so an order of 500 has nowhere to go.';
      await c.call('annotate_episode', { symbol: 'reorder_quantity', reason });
    },
  },
  {
    view: 'Brain',
    says: 'agent-c fills the shelf instead, and remembers why.',
    async play({ c }: Stage): Promise<void> {
      await c.save({ path: RESTOCKING_FILE, from: '50 -', to: '80 -' });
      await c.call('remember', {
        text: 'We chose 80 in `reorder_quantity`: a shelf holds no more.',
      });
      await c.call('fleet_update', { progress: 0.7 });
    },
  },
  {
    view: 'Services',
    says: 'agent-c adds the missing route, and the unmatched call finds it.',
    play: ({ c }) =>
      c.save({
        path: 'warehouse/app.py',
        from: '@app.get("/purchases")',
        to: `@app.get("/deliveries/<sku>")
def read_delivery(sku):
    return "tomorrow" if available(sku) else "next week"


@app.get("/purchases")`,
      }),
  },
  {
    view: 'Fleet',
    says: 'agent-c checks its work, and completes its task.',
    async play({ c }: Stage): Promise<void> {
      await c.call('get_diff_impact', {});
      await c.call('fleet_unlock', { resource: 'warehouse/*.py' });
      await c.call('fleet_complete', { task_id: 'T3' });
    },
  },
];
