import { expect, onTestFinished, test } from 'vitest';
import { Analyses } from '../../../main/code/analysis/analyses/analyses';
import { centrality, centralityOf } from '../../../main/code/analysis/centrality/centrality';
import { indexedProject } from '../../support/engine';
import { fakeClock } from '../../support/fake-clock';
import { writeFiles } from '../../support/scratch';

const SOURCE = 'def used(): pass\ndef user(): used()\n';

async function analysedProject() {
  const { platform, root, call } = await indexedProject({ 'a.py': SOURCE });
  const clock = fakeClock();
  const analyses = new Analyses({ ...platform, clock });
  onTestFinished(() => analyses.close());
  const value = (sql, ...values) =>
    platform.indexDb
      .prepare(sql)
      .pluck()
      .get(...values);
  return {
    analyses,
    clock,
    checkout: { id: value('SELECT id FROM checkouts'), root },
    rowOf: (name) => value('SELECT id FROM symbols WHERE name = ?', name),
    async save() {
      writeFiles(root, { 'a.py': `${SOURCE}def more(): user()\n` });
      await call('index_directory', { path: root, wait: true });
    },
  };
}

test('centrality runs from 0 for an unused or unknown symbol to 1', async () => {
  const { analyses, checkout, rowOf } = await analysedProject();
  const result = await analyses.current(checkout, centrality);
  const rows = [rowOf('used'), rowOf('user'), 999];
  expect(rows.map((row) => centralityOf(result, row))).toEqual([1, 0, 0]);
});

test('a result is kept until the graph changes, and a quick caller gets the last one', async () => {
  const { analyses, checkout, save } = await analysedProject();
  const first = await analyses.current(checkout, centrality);
  expect(await analyses.current(checkout, centrality)).toBe(first);
  await save();
  expect(await analyses.latest(checkout, centrality)).toBe(first);
  await expect
    .poll(() => analyses.latest(checkout, centrality), { timeout: 10_000 })
    .not.toBe(first);
});

test('the thread starts again after it has rested, and after a failure', async () => {
  const { analyses, checkout, clock, save } = await analysedProject();
  await analyses.current(checkout, centrality);
  await save();
  clock.advance(60_000);
  await expect(analyses.current(checkout, { name: 'unlisted' })).rejects.toThrow(/does not list/);
  expect((await analyses.current(checkout, centrality)).rows).toHaveLength(4);
});
