/** What agents get through their hooks alone. The README shows these scenes' output. */
import type { Edit } from '../repository';
import type { Scene } from '../stage';

const DISCOUNTS = 'storefront/pricing/discounts.ts';
const ORDER = 'storefront/checkout/order.ts';

const renameIn = (path: string): Edit => ({ path, from: 'formatCents', to: 'formatPrice' });

export const brokenUse: Scene = {
  view: 'Home',
  says: 'An agent renames a function, and is told at once what that broke, even in a template:',
  async play({ session }) {
    const agent = session('rename');
    await agent.prompt('Rename formatCents to formatPrice');
    const told = await agent.edit(renameIn('storefront/pricing/money.ts'));
    await agent.edit(renameIn('storefront/checkout/receipt.ts'));
    await agent.answer('`formatCents` is now `formatPrice`, in the receipt too.');
    await agent.hook({ event: 'end' });
    return told;
  },
};

export const correction: Scene = {
  view: 'Sessions',
  says: 'You correct an agent. The next session, given a similar task, is told:',
  async play({ session, invoke }) {
    const first = session('summer');
    await first.prompt('Add a SUMMER coupon with a big discount');
    await first.edit({ path: DISCOUNTS, from: 'SPRING: 15', to: 'SPRING: 15, SUMMER: 60' });
    await first.answer('`SUMMER` takes 60% off.');
    await first.prompt('No, we never give a discount of over 25%.');
    await first.edit({ path: DISCOUNTS, from: 'SUMMER: 60', to: 'SUMMER: 25' });
    await first.answer('`SUMMER` now takes 25% off.');
    await first.hook({ event: 'end' });
    // This waits for what is learned from the session. No person would start the next so soon.
    await invoke('list_sessions', {});

    const next = session('autumn');
    const told = await next.prompt('Add an AUTUMN coupon with a 40% discount');
    await next.answer('You have limited discounts to 25%. Shall `AUTUMN` take that?');
    await next.hook({ event: 'end' });
    return told;
  },
};

export const mergeForecast: Scene = {
  view: 'Fleet',
  says: 'Two worktrees each build, but would not once merged. The second agent is told:',
  async play({ session, shop }) {
    const there = session('regions', shop.worktree);
    await there.prompt('Keep stock for each region');
    await there.edit({
      path: 'storefront/checkout/warehouse.ts',
      from: 'stockOf(sku: string): Promise<number> {\n  const response = await fetch(`http://warehouse/stock/${sku}',
      to: 'stockOf(sku: string, region: string): Promise<number> {\n  const response = await fetch(`http://warehouse/stock/${sku}?region=${region}',
    });
    await there.edit({
      path: 'storefront/server.ts',
      from: 'stockOf(request.body.sku)',
      to: 'stockOf(request.body.sku, request.body.region)',
    });
    await there.answer('`stockOf` now asks for the stock of one region.');

    const here = session('sold-out');
    await here.prompt('Refuse an order that has a sold-out line');
    await here.edit({ path: ORDER, from: 'reserveLines }', to: 'reserveLines, stockOf }' });
    return here.edit({
      path: ORDER,
      from: '  const reservation',
      to: `  for (const { sku } of cart.lines) {
    if ((await stockOf(sku)) === 0) throw new Error(\`\${sku} is sold out.\`);
  }
  const reservation`,
    });
  },
};

export const review: Scene = {
  view: 'Sessions',
  says: 'The rename left the template behind. Review that session, and press U to undo it:',
  async play({ invoke }) {
    const { broken } = await invoke('get_session', { session_id: 'rename' });
    const { files } = await invoke('undo_session', { session_id: 'rename' });
    return [
      ...broken.map(({ file_path, line, message }) => `${file_path}:${line}: ${message}`),
      `An undo would restore ${files.map(({ file_path }) => file_path).join(' and ')}.`,
    ].join('\n');
  },
};
