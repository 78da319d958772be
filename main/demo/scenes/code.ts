import { TOTAL_FILE, type Edit } from '../repository';
import { undone, type Scene } from '../stage';

const TAX_EACH_LINE: Edit = {
  path: TOTAL_FILE,
  from: 'const tax = taxOn(net, cart.country);',
  to: `let tax = 0;
  for (const line of cart.lines) {
    tax += taxOn(line.price * line.quantity, cart.country);
  }`,
};

export const indexing: Scene = {
  view: 'Map',
  says: 'A shop is indexed: a storefront that calls a warehouse over HTTP.',
  async play({ invoke, shop, a, c }) {
    await invoke('index_directory', { path: shop.root, embed: false, wait: true });
    await a.call('find_code', { query: 'total of a cart' });
    await a.call('get_symbol_context', { symbol: 'cartTotal' });
    await a.call('get_impact', { symbol: 'taxOn' });
    await c.call('get_api_topology', {});
    await c.call('find_symbol', { name: 'reserve' });
  },
};

export const deadEnd: Scene = {
  view: 'Replay',
  says: 'agent-a tries something in cartTotal, backs it out, and says why.',
  async play({ a }) {
    await a.call('get_episode_replay', { symbol: 'cartTotal' });
    await a.save({
      path: TOTAL_FILE,
      from: '  const subtotal',
      to: '  if (cart.lines.length === 0) return 0;\n  const subtotal',
    });
    await a.save(TAX_EACH_LINE);
    await a.save(undone(TAX_EACH_LINE));
    await a.call('annotate_episode', {
      symbol: 'cartTotal',
      reason: 'Taxing each line ignores the coupon, and is a cent off on long carts.',
    });
    await a.save({ path: TOTAL_FILE, from: 'shippingFor(subtotal)', to: 'shippingFor(net)' });
    await a.call('fleet_record_episode', {
      touched: ['cartTotal'],
      intent: { bug_fix: {} },
      assignment: 'Stop charging shipping for an empty cart',
    });
  },
};
