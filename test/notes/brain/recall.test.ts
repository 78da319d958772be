import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { systemClock } from '../../../main/platform/clock';
import { homeWithModel, realModel } from '../../support/model';
import { scratchFolder } from '../../support/scratch';
import { globalBrain, inGlobal } from './brain-support';

test('finds Chinese, Japanese, paths and names in any case, and survives punctuation', async () => {
  const brain = await globalBrain();
  const chinese = await brain.remember('明天更新缓存策略 see lib/hot-path.ts');
  const japanese = await brain.remember('デプロイは金曜日に行わない');
  const name = await brain.remember('Issues live on GitHub, mirrored from gitlab.');
  const expected = {
    缓存: [chinese],
    缓存策略是什么: [chinese],
    'lib/hot-path.ts': [chinese],
    '"hot path"': [chinese],
    '"path hot"': [],
    金曜日のデプロイ: [japanese],
    github: [name],
    GitLab: [name],
    '"': [],
    'NEAR( * AND ^text:': [],
  };
  for (const [query, ids] of Object.entries(expected)) {
    expect(await brain.recall(query), query).toEqual(ids);
  }
});

test('filters by type, tier and time, and gives the true total', async () => {
  const brain = await globalBrain();
  brain.write({
    'memory/a.md': brain.note('Queue one', { type: 'decision', daysOld: 8 }),
    'memory/b.md': brain.note('Queue two', { type: 'gotcha', tier: 'semantic' }),
  });
  expect(await brain.recall('queue', { type: 'decision' })).toEqual(inGlobal('memory/a'));
  expect(await brain.recall('queue', { tier: 'semantic' })).toEqual(inGlobal('memory/b'));
  expect(await brain.recall('queue', { since: '7d ago' })).toEqual(inGlobal('memory/b'));
  expect(await brain.text('recall', { query: 'queue', limit: 1 })).toContain('Showing 1 of 2');
});

test('expands by synonyms, and logs which ones found something', async () => {
  const brain = await globalBrain();
  brain.write({
    'memory/a.md': 'The basket is kept in Redis.',
    '_meta/synonyms.json': '\uFEFF{"Cart": ["basket", "trolley"]}',
    '_meta/log.jsonl': '{"op": "cut sho',
  });
  expect(await brain.recall('carts')).toEqual(inGlobal('memory/a'));
  expect(brain.brains.open('global').meta.readLog()).toMatchObject([
    { op: 'synonym_hit', original: 'cart', expansion: 'basket' },
    { op: 'synonym_miss', original: 'cart', expansion: 'trolley' },
  ]);
  brain.write({ '_meta/synonyms.json': '{"cart": [' });
  expect(await brain.recall('basket')).toEqual(inGlobal('memory/a'));
});

test('finds by meaning, and embeds afresh after a change of model', async () => {
  const folder = await realModel();
  const home = homeWithModel({ embedding_model: folder });
  const brain = await globalBrain({ home, clock: systemClock });
  const id = await brain.remember('Passwords are hashed with argon2id.');
  await brain.remember('The office closes at six.');
  const { vectors } = brain.brains.open('global').index.notes;
  const byMeaning = async () => {
    await vectors.fill();
    return brain.recall('how are login credentials protected');
  };
  expect(await byMeaning()).toEqual([id]);

  const other = join(scratchFolder(), 'other');
  cpSync(folder, other, { recursive: true });
  appendFileSync(join(other, 'config.json'), '\n');
  await brain.call('update_settings', { settings: { embedding_model: other } });
  expect(vectors.vectorOf(id)).toBeUndefined();
  expect(await byMeaning()).toEqual([id]);

  await brain.call('update_settings', { settings: { embedding_model: 'off' } });
  expect(await brain.call('recall', { query: 'passwords' })).toMatchObject({
    mode: 'lexical',
    results: [{ id }],
  });
}, 60_000);

test('remember does not wait for the model to load', async () => {
  const home = homeWithModel({ embedding_model: await realModel() });
  const brain = await globalBrain({ home, clock: systemClock });
  const { vectors } = brain.brains.open('global').index.notes;
  const id = await brain.remember('Exports run at 02:00.');
  const { similar } = await brain.call('remember', { text: 'Exports run at 05:00.' });
  expect([similar.map((each) => each.id), vectors.vectorOf(id)]).toEqual([[id], undefined]);
  await vectors.fill();
  expect(vectors.vectorOf(id)).toBeDefined();
});

test('what replaces a thing comes first, although it has no word of the question', async () => {
  const brain = await globalBrain();
  brain.write({
    'memory/broker.md': brain.note('The message broker is RabbitMQ.', { daysOld: 3 }),
    'memory/nats.md': brain.note('RabbitMQ was replaced by NATS.', { daysOld: 2 }),
    'memory/sms.md': brain.note('Text codes are sent through Twilio.', { daysOld: 3 }),
    'memory/bills.md': brain.note('We moved the Twilio invoices to a new folder.', { daysOld: 2 }),
    'memory/topics.md': brain.note('Kafka topics use snake case names.', { daysOld: 3 }),
    'memory/commit.md': brain.note('Kafka consumers no longer auto commit.', { daysOld: 2 }),
  });
  expect((await brain.recall('kafka topic names'))[0]).toBe('global:memory/topics.md');
  const both = inGlobal('memory/nats', 'memory/broker');
  expect(await brain.recall('which message broker')).toEqual(both);
  const { results } = await brain.call('get_context', { prompt: 'which message broker' });
  expect(results.map(({ id }) => id)).toEqual(both);
  expect(await brain.recall('text codes')).toEqual(inGlobal('memory/sms'));
});

test('a phrase finds related words, which rank below its own and are not logged', async () => {
  const brain = await globalBrain();
  brain.write({
    'memory/related.md': 'Uploads are scanned for viruses.',
    'memory/own.md': 'Attachments with malware are quarantined.',
    'memory/other.md': 'Every button has an accessible name.',
  });
  expect(await brain.recall('screen readers')).toEqual(inGlobal('memory/other'));
  expect(await brain.recall('malware in attachments')).toEqual(
    inGlobal('memory/own', 'memory/related'),
  );
  expect(await brain.recall('malware')).toEqual(inGlobal('memory/own'));
  expect(brain.brains.open('global').meta.readLog()).toEqual([]);
});
