import { expect, test } from 'vitest';
import { visitNeighbours } from '../../../main/notes/authoring/consolidation/merging/neighbours';
import { statementOf } from '../../../main/notes/authoring/consolidation/merging/statement';
import {
  differenceOf,
  overlapOf,
} from '../../../main/notes/authoring/consolidation/merging/verdict';
import { finished } from '../../../main/platform/slices';
import { testEngine } from '../../support/engine';
import { homeWithModel, MODELS, realModel } from '../../support/model';
import { handBrain, snapshotOf, times } from './support';

const RUN = 'Always run the database migrations before deploying the billing service';
const TAGS = ['alpha', 'beta', 'gamma', 'delta'];

test.each([
  [undefined, RUN, 'Run database migrations before you deploy the billing service.'],
  [undefined, RUN, 'Before deploying the billing service, run the DB migrations.'],
  [
    undefined,
    'We chose SQLite because it needs no server',
    'We picked SQLite, as it needs no server.',
  ],
  [undefined, "Don't retry payments three times", 'Never retry a payment 3 times'],
  [
    'number',
    'Exports run nightly at 02:00 on the worker',
    'Exports run nightly at 05:00 on the worker',
  ],
  ['number', 'Retry failed uploads when size < limit', 'Retry failed uploads when size > limit'],
  ['negation', RUN, RUN.replace('Always', 'Never')],
  ['negation', 'Workers can share the cache folder', "Workers can't share the cache folder"],
  ['negation', 'Use tabs, not spaces, in build files', 'Use spaces, not tabs, in build files'],
  ['negation', '部署之前需要更新缓存策略', '部署之前不需要更新缓存策略'],
  [
    'name',
    'Sessions are cached in Redis by the gateway',
    'Sessions are cached in Memcached by the gateway',
  ],
  ['name', RUN, `${RUN} in Frankfurt`],
  ['wording', RUN, RUN.replace('billing', 'shipping')],
  [
    'wording',
    'Turn response caching on for the gateway',
    'Turn response caching off for the gateway',
  ],
  [
    'wording',
    'The job copies nightly reports to the archive',
    'The job copies nightly reports from the archive',
  ],
  [
    'wording',
    'The gateway gives up requests after 5 s',
    'The gateway gives up requests after 5 ms',
  ],
  ['name', 'The gateway lists accounts at /api/user', 'The gateway lists accounts at /api/users'],
  ['name', 'The gateway reads user_id from the header', 'The gateway reads userId from the header'],
  [undefined, "Ana's job resets the test data every night", "Ana's job resets test data nightly"],
  ['wording', RUN, RUN.replace('before', 'after')],
  ['wording', 'Prefer tabs over spaces in build files', 'Prefer spaces over tabs in build files'],
  [
    'wording',
    'Copy nightly data from staging to production',
    'Copy nightly data from production to staging',
  ],
  ['complementary', RUN, `${RUN}, and warm its search caches afterwards`],
])('finds the difference %s between "%s" and "%s"', (difference, ...texts) => {
  const [a, b] = texts.map(statementOf);
  expect(differenceOf(a, b, overlapOf(a, b))).toBe(difference);
});

test('compares a number of pairs that grows with the memories, even if all share their tags', () => {
  const visits = (count: number) => {
    const subjects = Array.from({ length: count }, (_, index) => {
      return { statement: statementOf(`${RUN} number ${index}`), tags: new Set(TAGS) };
    });
    let visited = 0;
    finished(visitNeighbours(subjects, () => visited++));
    return visited;
  };
  expect(visits(2000) / visits(500)).toBeLessThan(5);
});

test('keeps the duplicate with more accesses plus backlinks, and the longer life', async () => {
  const { call, memory, access, fieldsOf } = await handBrain();
  const read = memory('read', RUN);
  const linked = memory('linked', `${RUN}.`, { ttl_days: 14 });
  memory('one', 'See [[linked]] on ordering.');
  memory('two', 'Rollbacks differ from [[memory/linked]] entirely.');
  await access(read, times(2));
  await access(linked, times(1));
  expect((await call('consolidate')).merged).toMatchObject([{ kept: linked, archived: read }]);
  expect(fieldsOf(linked).ttl_days).toBeNull();
});

test('leaves one of many copies in a single run, and never archives a pinned one', async () => {
  const { call, memory, access, folder } = await handBrain();
  for (let copy = 0; copy < 40; copy++) memory(`copy-${copy}`, RUN);
  memory('pinned', 'Lint before pushing.', { pinned: true });
  await access(memory('used', 'Lint before you push.'), times(1));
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
