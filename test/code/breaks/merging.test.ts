import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commitAll, git, writeFiles } from '../../support/scratch';
import { withWorktrees } from './worktrees';

const SHOP = `
  //- tax.py
  class Land:
      def tax_rate(self):
          return 1

  def rate(land):
      share = 1
      share += 1
      share += 2
      return share
  //- cart.py
  import tax

  def total():
      return tax.rate('de')
`;
const CALLER = "import tax\n\ndef refund():\n    return tax.rate('fr')\n";

async function twoSessions(files = SHOP) {
  const shop = await withWorktrees(files);
  return { ...shop, years: await shop.worktree('years'), refunds: await shop.worktree('refunds') };
}

test('a new signature meets a new caller: both are told once, and again when it clears', async () => {
  const { years, refunds, call, text } = await twoSessions();
  await years.hook('prompt', { prompt: 'Make rates depend on the year.' });
  years.edit('cart.py', "'de'", "'de', 2020");
  expect(await years.save('tax.py', '(land)', '(land, year)')).toBe('');
  const warning = await refunds.write('refund.py', CALLER);
  expect(warning).toMatch(
    /Merging with years .*\n.*def rate\(land, year\): refund\.py:4 \(refund\) on this side/,
  );
  expect(warning).toContain('"Make rates depend on the year."');
  expect(await years.hook('after-shell')).toMatch(
    /Merging with refunds .*\n.*refund\.py:4 \(refund\) on that side/,
  );
  expect(await refunds.save('refund.py', '\n\n', '\n\n\n')).toBe('');
  expect(await years.hook('prompt')).toBe('');
  expect(await years.hook('turn-end')).toMatch(/^Cairn: merging with refunds/);

  years.commit();
  expect(await refunds.forecast('years')).toEqual({
    branch: 'years',
    root: years.root,
    broken: [
      expect.objectContaining({
        ...{ file_path: 'refund.py', line: 5, symbol_id: 'refund.py:refund', side: 'ours' },
        ...{ target: 'tax.py:rate', cause: 'signature', certainty: 'confirmed' },
      }),
    ],
    overlaps: [],
    unchecked: [],
  });
  expect(await text('get_diff_impact', { repo_id: refunds.root })).toMatch(
    /On merging years[^]*Risk: high/,
  );
  expect((await call('get_merge_forecasts')).results).toHaveLength(1);
  expect(await call('fleet_status')).toMatchObject({ active_agents: 2, pending_escalations: 0 });

  // Half-typed code neither clears it nor brings it again.
  expect(await years.save('tax.py', 'year):', 'year=')).toBe('');
  expect(await refunds.hook('after-shell')).toBe('');
  expect(await years.save('tax.py', 'year=', 'year=0):')).toContain(
    'Cleared. Merging with refunds',
  );
  expect(await refunds.hook('after-shell')).toContain('Cleared. Merging with years');
  expect(await refunds.hook('after-shell')).toBe('');
  expect(await years.save('tax.py', 'year=0', 'year')).toContain('Merging with refunds');
});

test("what one side breaks by itself is not the merge's, also in a file that both have changed", async () => {
  const { years, refunds } = await twoSessions();
  await years.save('tax.py', 'def rate', 'def share');
  await years.save('cart.py', 'import tax', 'import os\nimport tax');
  await refunds.save('cart.py', /$/, '\ndef more():\n    return tax.nothing()\n');
  expect(await refunds.broken('years')).toEqual([]);
  await refunds.save('cart.py', 'nothing()', "rate('fr')");
  for (const input of [{}, { with: 'years' }]) {
    expect(await refunds.broken('years', input)).toEqual(['cart.py:8 renamed share']);
  }
  expect(await years.broken('refunds')).toEqual(['cart.py:8 renamed share']);
});

test('a move, a template and a receiver of unknown type; the default branch needs no worktree', async () => {
  const shop = await withWorktrees(SHOP);
  const refunds = await shop.worktree('refunds');
  await refunds.write('refund.py', `${CALLER}\ndef of(land):\n    return land.tax_rate()\n`);
  await refunds.write('land.html', '<p>{{ land.tax_rate }}</p>\n');
  await refunds.save('tax.py', 'share += 2', 'share += 3');
  shop.edit('tax.py', 'tax_rate', 'levy');
  git(shop.root, 'mv', 'tax.py', 'duty.py');
  commitAll(shop.root);
  git(shop.root, 'checkout', '--quiet', '-b', 'aside', 'HEAD~1');
  const { root, overlaps } = await refunds.forecast('main');
  expect([root, overlaps]).toEqual([null, []]);
  expect(await refunds.broken('main')).toEqual([
    'refund.py:1 import duty.py',
    'refund.py:4 moved duty.py:rate',
    'land.html:1 mention?',
    'refund.py:7 removed?',
  ]);
});

test('a new implementation meets a new method, and a new request an endpoint that went', async () => {
  const { years, refunds } = await twoSessions(`
    //- shape.ts
    export interface Shape {
      area(): number;
    }
    export abstract class Flat implements Shape {
      area() { return 0; }
    }
    //- server.ts
    import express from 'express';
    const app = express();
    app.get('/api/shapes', (_, reply) => reply.json([]));
  `);
  await years.save('shape.ts', 'number;', 'number;\n  age(): number;');
  await years.save('shape.ts', '0; }', '0; }\n  abstract age(): number;');
  await years.save('server.ts', 'shapes', 'forms');
  await refunds.write(
    'dot.ts',
    "import { Flat } from './shape';\nexport class Dot extends Flat {}\n",
  );
  await refunds.write('page.ts', "export const load = () => fetch('/api/shapes');\n");
  expect(await years.broken('refunds')).toEqual([
    'dot.ts:2 override abstract age(): number',
    'page.ts:1 route?',
  ]);
});

test('overlaps say where git will stop, and never escalate', async () => {
  const { years, refunds, call } = await twoSessions();
  await years.save('tax.py', '(land)', '(land, year=0)');
  expect(await refunds.save('tax.py', 'return share', 'return share * 2')).toBe('');
  const overlap = { file_path: 'tax.py', symbol_id: 'tax.py:rate' };
  expect((await years.forecast('refunds')).overlaps).toEqual([{ ...overlap, conflict: false }]);
  expect(await refunds.save('tax.py', 'rate(land)', 'rate(land, town=0)')).toContain(
    'would conflict in tax.py:rate',
  );
  expect(await years.forecast('refunds')).toMatchObject({
    broken: [],
    overlaps: [{ ...overlap, conflict: true }],
    unchecked: ['tax.py'],
  });
  expect((await call('fleet_status')).pending_escalations).toBe(0);
});

test('conflict markers, a rebase, an unrelated history and a worktree that vanishes raise no alarm', async () => {
  const shop = await twoSessions();
  const { years, refunds } = shop;
  await refunds.write('refund.py', CALLER);
  const marked = '<<<<<<< HEAD\ndef rate(land, year):\n=======\ndef share(land):\n>>>>>>> main';
  await years.save('tax.py', 'def rate(land):', marked);
  expect(await refunds.forecast('years')).toMatchObject({ broken: [], unchecked: ['tax.py'] });

  git(years.root, 'checkout', '--quiet', 'tax.py');
  years.edit('tax.py', 'def rate', 'def share');
  writeFiles(years.root, { 'notes.txt': 'years\n' });
  years.commit();
  writeFiles(shop.root, { 'notes.txt': 'main\n' });
  commitAll(shop.root);
  expect(() => git(years.root, 'rebase', 'main')).toThrow();
  expect(await refunds.forecast(null)).toMatchObject({
    broken: [],
    skipped: expect.stringContaining('rebase'),
  });
  expect(await refunds.hook('after-shell')).toBe('');

  git(years.root, 'rebase', '--abort');
  git(years.root, 'checkout', '--quiet', '--orphan', 'apart');
  years.commit();
  expect(await refunds.forecast('apart')).toMatchObject({
    broken: [],
    skipped: expect.stringContaining('no common'),
  });
  expect(await refunds.hook('after-shell')).toBe('');

  git(years.root, 'checkout', '--quiet', 'years');
  rmSync(years.root, { recursive: true });
  expect(await refunds.hook('after-shell')).toBe('');
  expect(await refunds.broken('years', { with: 'years' })).toEqual(['refund.py:4 renamed share']);
  await expect(refunds.forecast('x', { with: '--all' })).rejects.toThrow(/knows no branch/);
});
