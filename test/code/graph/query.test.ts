import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runQuery } from '../../../main/code/graph/reading/query';
import { answerText } from '../../../main/code/graph/text';
import { raiseRevision } from '../../../main/code/store/checkout-rows';
import { GRAPH_SCHEMA } from '../../../main/code/store/schema';
import { connect } from '../../../main/platform/database/connection';
import { settingsSchema } from '../../../main/platform/settings/schema';
import { fakeClock } from '../../support/fake-clock';
import { scratchFolder } from '../../support/scratch';
import { failureOf } from './answers';

/** A real database with a writer beside it, and queries whose length the test decides. */
function bench({ complete = true, open = undefined } = {}) {
  const path = join(scratchFolder(), 'index.db');
  const [writer, indexDb] = [connect(path), connect(path)];
  onTestFinished(() => [writer, indexDb].forEach((database) => database.close()));
  writer.exec(`${GRAPH_SCHEMA}; INSERT INTO checkouts (repo_id, root) VALUES ('shop', '/shop')`);

  const checkout = { id: 1, repoId: 'shop', root: '/shop', isGit: false, complete };
  const clock = fakeClock();
  const services = {
    indexDb,
    clock,
    settings: { current: settingsSchema.parse({}) },
    checkouts: { open: open ?? (async () => checkout) },
  };
  const ask = (work, signal = undefined) =>
    runQuery({}, services, { transport: 'internal', signal }, (query) => query.work(work));
  return { ask, clock, save: () => raiseRevision(writer, 1) };
}

function endless() {
  const progress = { steps: 0 };
  function* work() {
    for (;;) yield void progress.steps++;
  }
  return { progress, work };
}

function* quick() {
  yield;
  return { answered: true };
}

test('a stalled query lets others through, times out and stops', async () => {
  const { ask, clock } = bench();
  const { progress, work } = endless();
  const stalled = failureOf(ask(work));
  await expect.poll(() => progress.steps).toBeGreaterThan(0);
  expect(await ask(quick)).toEqual({ repo_id: 'shop', answered: true });

  clock.advance(30_000);
  expect(await stalled).toMatchObject({
    code: 'timed_out',
    fix: expect.stringContaining('query_timeout_ms'),
  });
  const { steps } = progress;
  await new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
  expect(progress.steps).toBe(steps);
  expect((await ask(quick)).answered).toBe(true);
});

test('a query that waits for the index times out too', async () => {
  const { ask, clock } = bench({ open: () => new Promise(() => {}) });
  const stalled = failureOf(ask(quick));
  clock.advance(30_000);
  expect((await stalled).code).toBe('timed_out');
});

test('a query ends when its caller has gone', async () => {
  const caller = new AbortController();
  const abandoned = failureOf(bench().ask(endless().work, caller.signal));
  caller.abort();
  expect((await abandoned).code).toBe('cancelled');
});

test('a long query sees one state of the graph, however many saves come', async () => {
  const { ask, save } = bench();
  let saves = 0;
  const answer = ask(function* (graph) {
    const counts = new Set();
    const until = saves + 3;
    while (saves < until) {
      counts.add(graph.column('SELECT revision FROM checkouts')[0]);
      yield;
    }
    return { states: counts.size };
  });
  const saver = setInterval(() => save(saves++), 0);
  onTestFinished(() => clearInterval(saver));
  expect((await answer).states).toBe(1);
  clearInterval(saver);
});

test('an answer from a partial index says so', async () => {
  const answer = await bench({ complete: false }).ask(quick);
  expect(answer.partial).toBe(true);
  expect(answerText(answer, [])).toContain('partial');
});
