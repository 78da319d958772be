import { expect, test } from 'vitest';
import { testEngine } from '../../support/engine';
import { homeWithModel, MODELS, realModel } from '../../support/model';
import { handBrain, snapshotOf, times } from './support';

const RUN = 'Always run the database migrations before deploying the billing service';
const TAGS = ['alpha', 'beta', 'gamma', 'delta'];

test('keeps the duplicate with more accesses plus backlinks, unless it ends sooner', async () => {
  const { call, memory, access } = await handBrain();
  const read = memory('read', RUN);
  const linked = memory('linked', `${RUN}.`);
  memory('one', 'See [[linked]] on ordering.');
  memory('two', 'Rollbacks differ from [[memory/linked]] entirely.');
  await access(read, times(2));
  await access(linked, times(1));
  expect((await call('consolidate')).merged).toMatchObject([{ kept: linked, archived: read }]);
  memory('linked', RUN, { ttl_days: 14 });
  const lasting = memory('lasting', RUN);
  expect((await call('consolidate')).merged).toMatchObject([{ kept: lasting, archived: linked }]);
});

test('leaves one of many copies in a single run, and never archives a pinned one', async () => {
  const { call, memory, access, folder } = await handBrain();
  for (let copy = 0; copy < 40; copy++) memory(`copy-${copy}`, RUN);
  memory('pinned', 'Lint before pushing.', { pinned: true });
  await access(memory('used', 'Lint before pushing'), times(1));
  const { merged, review } = await call('consolidate');
  expect([merged.length, new Set(merged.map(({ kept }) => kept)).size]).toEqual([39, 1]);
  expect(review).toMatchObject([{ reason: 'protected' }]);
  expect(Object.keys(snapshotOf(folder)).filter((path) => path.endsWith('.md'))).toHaveLength(3);
});

test('asks about a pair that shares four tags, and not one that shares three', async () => {
  const { call, memory } = await handBrain();
  const pair = [
    memory('a', 'Tokens last an hour.', { contains: TAGS }),
    memory('b', 'Logout clears cookies.', { contains: TAGS }),
  ];
  memory('c', 'Passwords are hashed.', { contains: [...TAGS.slice(1), 'other'] });
  const { merged, review } = await call('consolidate');
  expect({ merged, review }).toMatchObject({
    merged: [],
    review: [{ pair, reason: 'complementary' }],
  });
  expect(await call('consolidate')).toMatchObject({ review: [], waiting: review });
});

test('lets an agent or the Inbox settle a pair, once', async () => {
  const { call, memory, inbox, folder } = await handBrain();
  const pair = [
    memory('a', 'Exports run at 02:00 on the worker.'),
    memory('b', 'Exports run at 05:00 on the worker.'),
  ];
  await call('consolidate');
  const [{ item_id }] = await inbox();
  const before = snapshotOf(`${folder}/memory`);

  await call('settle_inbox_item', { item_id, action: 'combine', text: 'Exports run twice.' });
  expect((await call('read_memory', { id: pair[0] })).summary).toBe('Exports run twice.');
  await call('undo_inbox_item', { item_id });
  expect(snapshotOf(`${folder}/memory`)).toEqual(before);

  await call('settle_inbox_item', { item_id, action: 'both' });
  expect(await call('consolidate')).toMatchObject({ review: [], waiting: [] });
  await call('undo_inbox_item', { item_id });

  const settle = [{ pair: pair.toReversed(), keep: 'first' }];
  await call('consolidate', { settle });
  expect((await call('recall', { query: 'exports' })).results).toMatchObject([{ id: pair[1] }]);
  expect(await inbox()).toEqual([]);
  await expect(call('consolidate', { settle })).rejects.toMatchObject({ code: 'not_found' });
});

test('combining two memories keeps the pin, the type, the life and the tags of either', async () => {
  const { call, memory, inbox, folder, fieldsOf } = await handBrain();
  const id = memory('a', RUN, { type: 'discovery', ttl_days: 5, contains: ['db'] });
  memory('b', `${RUN} on staging`, { pinned: true, tier: 'episodic', contains: ['ops'] });
  await call('consolidate');
  const [[{ item_id }], before] = [await inbox(), snapshotOf(`${folder}/memory`)];
  await call('settle_inbox_item', { item_id, action: 'combine', text: 'Migrate first.' });
  expect(fieldsOf(id)).toMatchObject({
    pinned: true,
    type: 'decision',
    tier: 'episodic',
    ttl_days: null,
    contains: ['db', 'ops'],
  });
  await call('undo_inbox_item', { item_id });
  expect(snapshotOf(`${folder}/memory`)).toEqual(before);
});

test('withdraws a review when one of its memories is forgotten', async () => {
  const { call, memory, inbox } = await handBrain();
  memory('a', RUN);
  const id = memory('b', RUN.replace('Always', 'Never'));
  await call('consolidate');
  expect(await inbox()).toHaveLength(1);
  await call('forget', { id });
  expect(await inbox()).toEqual([]);
});

test('asks about a paraphrase, which only the model can find', async () => {
  await realModel();
  const { call } = await testEngine({ home: homeWithModel({}, MODELS) });
  await call('remember', {
    text: 'Invoices are sent to customers on the first day of each month.',
    tags: ['a'],
  });
  await call('remember', {
    text: 'Clients receive their invoices at the start of the month.',
    tags: ['b'],
  });
  await call('remember', { text: 'Thumbnails are made in a queue.', tags: ['c'] });
  const counts = async () => {
    const { merged, review } = await call('consolidate', { dry_run: true });
    return [merged.length, review.length];
  };
  await expect.poll(counts).toEqual([0, 1]);
});
