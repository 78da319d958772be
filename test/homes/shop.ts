import { vi } from 'vitest';
import { commitAll, scratchProject, writeFiles } from '../support/scratch';

export const taxWith = (rate: string) => ({ 'tax.py': `def rate():\n    return ${rate}\n` });

/** The repository that the stored homes know. Its commit has the same id every time. */
export function shopRepository() {
  for (const role of ['AUTHOR', 'COMMITTER'])
    vi.stubEnv(`GIT_${role}_DATE`, '2026-01-01T00:00:00Z');
  const root = scratchProject(taxWith('0.2'), 'shop');
  writeFiles(root, {
    'cart.py': 'from tax import rate\n\n\ndef total(net):\n    return net * rate()\n',
  });
  commitAll(root, 'Open the shop');
  return root;
}
