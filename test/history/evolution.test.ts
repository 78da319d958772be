import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { partnersIn } from '../../main/history/evolution/cochange';
import { testEngine } from '../support/engine';
import { commitAll, git, scratchProject, writeFiles } from '../support/scratch';

const define = (name: string, body: string | number) => `def ${name}():\n    return ${body}\n\n`;
const tax = (version: number) => define('rate', version) + define('legacy', '"old"');
const cart = (version: number) =>
  `from tax import rate\n\n${define('total', `rate() + ${version}`)}`;

/** Four commits. `rate` changes in the three later ones, `banner` in two, and `total` in one. */
async function shop() {
  const root = scratchProject({
    'tax.py': tax(0),
    'cart.py': cart(0),
    'page.py': define('banner', 0),
  });
  commitAll(root, 'Start');
  git(root, 'tag', 'v0');
  for (const files of [
    { 'tax.py': tax(1), 'page.py': define('banner', 1) },
    { 'tax.py': tax(2), 'page.py': define('banner', 2) },
    { 'tax.py': define('rate', 3), 'cart.py': cart(1) },
  ]) {
    writeFiles(root, files);
    commitAll(root);
  }
  const engine = await testEngine();
  await engine.call('index_directory', { path: root, wait: true });
  await engine.call('list_episodes');
  const save = async (files) => {
    writeFiles(root, files);
    return (await engine.call('list_episodes')).results[0];
  };
  return { ...engine, root, save };
}

const summary = ({ results }) => results.map(({ name, change }) => `${name} ${change}`);

test('evolution ranks by time, by dependents and by churn, and sums up by community', async () => {
  const { call, save, text } = await shop();
  await save({ 'page.py': define('banner', 3) + define('footer', 0) });
  const evolution = (more) => call('get_evolution', { from: 'v0', ...more });

  expect(
    summary(await evolution({}))
      .slice(0, 2)
      .sort(),
  ).toEqual(['banner changed', 'footer added']);
  expect((await evolution({ mode: 'impact' })).results[0]).toMatchObject({
    name: 'rate',
    dependents: 1,
  });
  expect((await evolution({ mode: 'churn', to: 'HEAD' })).results.slice(0, 2)).toMatchObject([
    { name: 'rate', churn: 3 },
    { name: 'banner', churn: 2 },
  ]);
  expect(summary(await evolution({ from: 'HEAD~1', file_path: 'tax.py' })).sort()).toEqual([
    'legacy removed',
    'rate changed',
  ]);
  const { results } = await evolution({ mode: 'summary' });
  expect(results.reduce((sum, { symbols }) => sum + symbols, 0)).toBe(5);
  expect(await text('get_evolution', { from: '2001-01-01', to: '2001-02-01' })).toMatch(/^Nothing/);
  await expect(evolution({ from: 'v9' })).rejects.toMatchObject({ code: 'invalid_params' });
});

test('changes since a cursor are net, and a commit does not repeat its saves', async () => {
  const { call, save, root } = await shop();
  let { cursor } = await call('get_changes_since', { since: '1d ago' });
  const next = async () => {
    const changes = await call('get_changes_since', { since: cursor });
    ({ cursor } = changes);
    return summary(changes);
  };
  expect(await next()).toEqual([]);

  await save({ 'page.py': define('banner', 9) + define('draft', 0), 'cart.py': cart(5) });
  await save({ 'page.py': define('banner', 2) });
  expect(await next()).toEqual(['total changed']);
  commitAll(root);
  expect(await next()).toEqual([]);
  renameSync(join(root, 'page.py'), join(root, 'site.py'));
  expect(await next()).toEqual(['site.py moved', 'banner moved']);
});

test('co-change gives support and confidence, and marks what no edge links', async () => {
  const { call } = await shop();
  const { results } = await call('get_cochange_context', { symbol: 'rate' });
  expect(results).toMatchObject([
    { name: 'banner', support: 3, confidence: 0.75, linked: false },
    { name: 'total', support: 2, confidence: 0.5, linked: true },
  ]);
  expect((await call('get_cochange_context', { file_path: 'tax.py' })).results).toMatchObject([
    { file_path: 'page.py', support: 3, linked: false },
    { file_path: 'cart.py', support: 2, linked: true },
  ]);
});

test('wide changes count for less, and sweeping ones for nothing', () => {
  const many = (count) => new Set(['wide', ...Array.from({ length: count }, (_, n) => `s${n}`)]);
  const partners = partnersIn([new Set(['near']), many(48), many(48), many(500)]);
  expect(partners.slice(0, 2)).toEqual([
    { key: 'near', support: 1, confidence: 0.71 },
    { key: 'wide', support: 2, confidence: 0.29 },
  ]);
});

test('as_of finds deleted symbols, and the code of a revision, a time or an episode', async () => {
  const { call, save } = await shop();
  const source = async (as_of: string, more: object = { symbol: 'rate' }) =>
    (await call('get_source_window', { as_of, ...more })).source;
  const found = async (name: string, as_of?: string) =>
    (await call('find_symbol', { name, as_of })).results.map(({ id }) => id);
  const first = await save({ 'tax.py': define('rate', 4) + define('draft', 7) });
  const second = await save({ 'tax.py': define('rate', 5) });

  expect([await found('legacy'), await found('legacy', 'v0')]).toEqual([[], ['tax.py:legacy']]);
  expect(await found('draft', first.timestamp)).toEqual(['tax.py:draft']);
  expect(await found('draft', second.timestamp)).toEqual([]);
  expect(await found('total', first.episode_id)).toEqual(['cart.py:total']);
  expect(await found('rate', '2001-01-01')).toEqual([]);

  expect(await source('HEAD~2')).toBe(define('rate', 1).trimEnd());
  expect(await source(first.episode_id)).toBe(define('rate', 4).trimEnd());
  expect(await source(first.timestamp, { symbol: 'draft' })).toBe(define('draft', 7).trimEnd());
  expect(await source('v0', { file_path: 'tax.py', start_line: 5, end_line: 5 })).toContain(
    '"old"',
  );
  await expect(source('v0', { symbol: 'draft' })).rejects.toMatchObject({ code: 'not_found' });
});
