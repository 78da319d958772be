import { expect, test } from 'vitest';
import { DAY_MS } from '../../../main/platform/clock';
import { globalBrain, idsOf, inGlobal } from './brain-support';

test('a card gives the day on which consolidation will archive it', async () => {
  const { write, note, call, clock } = await globalBrain();
  write({
    'memory/short.md': note('The queue is slow.', { ttl_days: 14, daysOld: 4 }),
    'memory/unread.md': note('Deploys need a tag.', { ttl_days: 90, daysOld: 70 }),
    'memory/read.md': note('Prices are cents.', { daysOld: 10 }),
    'memory/pinned.md': note('Mail has one worker.', { ttl_days: 1, pinned: true }),
  });
  await call('read_memory', { id: 'memory/read.md' });

  const { working } = await call('browse_brain', { order: 'expiring' });
  expect(working.results.map(({ expiry }) => expiry?.days_left)).toEqual([
    10,
    20,
    undefined,
    undefined,
  ]);
  const toArchive = async () => (await call('consolidate', { dry_run: true })).archived;
  clock.advance(10 * DAY_MS);
  expect(await toArchive()).toEqual([]);
  clock.advance(1);
  expect((await toArchive()).map(({ id }) => id)).toEqual(inGlobal('memory/short'));
});

test('progress follows the nearest goal, and browsing adds nothing to it', async () => {
  const { remember, call } = await globalBrain();
  const id = await remember('Invoices are rounded to whole cents.');
  for (const session_id of ['a', 'b']) await call('read_memory', { id, session_id });

  await call('browse_brain', { query: 'invoices' });
  expect(idsOf(await call('search_brain', { query: 'invo' }))).toEqual([id]);
  const [{ adds, score }] = (await call('explain_context', { prompt: 'rounded invoices' })).results;
  expect(adds.relevance + adds.type_boost + adds.tier + adds.recency).toBe(score);

  expect(await call('browse_memory', { id })).toMatchObject({
    access_count: 2,
    promotion: { to: 'episodic', share: 2 / 3 },
  });
});

test('an archived copy opens by its own id, beside a live document of the same name', async () => {
  const { write, call } = await globalBrain();
  write({
    'memory/rate.md': 'The rate is 600.',
    'memory/rate.md.archived-1700000000': 'The rate is 100, see [[rate]] and [[nowhere]].',
  });
  const [id] = idsOf((await call('browse_brain', { query: '100' })).archive);
  expect(await call('browse_memory', { id })).toMatchObject({
    text: expect.stringContaining('100'),
    links: [{ id: 'global:memory/rate.md' }, { title: 'nowhere' }],
  });
});

test('the link graph keeps to a readable size, and shows chunks only beside their article', async () => {
  const { write, note, call } = await globalBrain();
  const many = Array.from({ length: 80 }, (_, n) => [`memory/n${n}.md`, `Note ${n}: [[money]]`]);
  write({
    ...Object.fromEntries(many),
    'chunks/extracted/a/chunk-001.md': 'Cents.',
    'wiki/topics/money.md': note('# Money\n\nAll of it.', { source_chunks: ['chunk-001'] }),
  });
  const whole = await call('get_link_graph', {});
  expect([whole.nodes.length, whole.total]).toEqual([60, 81]);
  expect(whole.nodes[0]).toMatchObject({ title: 'Money', incoming: 80, outgoing: 1 });

  const near = await call('get_link_graph', { around: 'chunk-001' });
  expect(near.links[0]).toMatchObject({ target: near.nodes[0].id, type: 'cites' });
});
