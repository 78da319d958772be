import { join } from 'node:path';
import { testEngine } from '../support/engine';
import { commitAll, scratchFolder, writeFiles } from '../support/scratch';
import { sessionIn } from './hooked-session';

export { sessionIn };

export const taxWith = (rate: string) =>
  `def rate():\n    return ${rate}\n\n\ndef rounding():\n    return 2\n`;

export const SHOP = {
  'tax.py': taxWith('0.2'),
  'cart.py': 'from tax import rate\n\n\ndef total(net):\n    return net * rate()\n',
};

export async function recordingShop(options = {}) {
  const root = join(scratchFolder(), 'shop');
  writeFiles(root, SHOP);
  commitAll(root);
  const engine = await testEngine(options);
  await engine.call('index_directory', { path: root, wait: true });
  const shop = { ...engine, root };
  return {
    ...shop,
    session: (id: string, common = {}, agent = 'claude') => sessionIn(shop, id, common, agent),
    sessions: async (filter = {}) => (await engine.call('list_sessions', filter)).results,
  };
}
