import { expect, test } from 'vitest';
import { Prompts } from '../../../main/notes/ranking/prompts';
import { globalBrain, idsOf, inGlobal } from './brain-support';

const words = (count: number) => `ledger ${'very '.repeat(count - 2)}slow`;

test.each([
  ['hot', words(19), undefined],
  ['fast', words(20), undefined],
  ['fast', 'Fix the login redirect. Also upgrade the billing webhook', undefined],
  ['fast', 'ledger rounding', 'first of a session'],
])('takes the %s path for "%s" (%s)', (path, prompt, session) => {
  expect(new Prompts().read(prompt, session).path).toBe(path);
});

test('a long prompt is hot only as a follow-up in its own session', () => {
  const prompts = new Prompts();
  const pathOf = (prompt, session) => prompts.read(prompt, session).path;
  pathOf('Why does the ledger drift?', 'a');
  expect([pathOf(words(25), 'a'), pathOf(words(25), 'b')]).toEqual(['hot', 'fast']);
  expect(pathOf(`avatar ${'very '.repeat(20)}blurry`, 'a')).toBe('fast');
});

test('the fast path keeps ten, by a score whose parts it gives', async () => {
  const brain = await globalBrain();
  const { note } = brain;
  const fillers = Array.from({ length: 10 }, (_, n) => [
    `chunks/extracted/a/chunk-${n}.md`,
    note(`Ledger rounding, part ${n}`, { daysOld: 100 }),
  ]);
  brain.write({
    ...Object.fromEntries(fillers),
    'memory/a.md': note('Ledger rounding favours euros', { type: 'decision', tier: 'semantic' }),
    'memory/repeat.md': note('Ledger rounding favours euros', { type: 'gotcha' }),
    'memory/b.md': note('Test it when touching rounding or the ledger', {
      type: 'pattern',
      daysOld: 9,
    }),
    'wiki/topics/c.md': note('On euros in a ledger', { daysOld: 45 }),
  });
  const input = { prompt: 'ledger rounding of euros', session_id: 'new' };
  const { path, results } = await brain.call('get_context', input);

  expect([path, results.length]).toEqual(['fast', 10]);
  expect(results.slice(0, 4)).toMatchObject(
    [
      ['memory/a', 1, 0.25, 1.3, 1],
      ['wiki/topics/c', 2 / 3, 0.2, 1, 0.5],
      ['memory/b', 2 / 3, 0.15, 0.8, 0.9],
      [undefined, 2 / 3, 0.1, 1, 0],
    ].map(([name, relevance, type_boost, tier, recency]) => ({
      ...(name && { id: inGlobal(name)[0] }),
      parts: { relevance, type_boost, tier, recency },
      score: expect.closeTo(0.35 * relevance + type_boost + 0.2 * tier + 0.2 * recency),
    })),
  );
});

test('the hot path gives the last week, then trusted articles, then older matches', async () => {
  const brain = await globalBrain();
  const { note } = brain;
  brain.write({
    'memory/older.md': note('We chose a ledger of events', { type: 'decision', daysOld: 7.01 }),
    'memory/recent.md': note('Restarting empties the ledger cache', { daysOld: 7 }),
    'wiki/topics/trusted.md': note('The ledger explained', { confidence: 0.81 }),
    'wiki/topics/doubtful.md': note('The ledger guessed at', { confidence: 0.8 }),
  });
  const context = await brain.call('get_context', { prompt: 'ledger' });
  expect(context.path).toBe('hot');
  expect(idsOf(context)).toEqual(inGlobal('memory/recent', 'wiki/topics/trusted', 'memory/older'));
});

test('says nothing unless something is relevant, follows up, and keeps to the budget', async () => {
  const brain = await globalBrain();
  const id = await brain.remember(`Write ledger entries in one go.\n\n${'Details. '.repeat(99)}`);
  const ask = (prompt, input = {}) => brain.call('get_context', { prompt, ...input });
  expect(await ask('write a poem about tulips')).toMatchObject({ results: [], text: '' });

  const first = await ask('ledger entries', { session_id: 'a' });
  expect(idsOf(first)).toEqual([id]);
  expect(JSON.stringify(first)).not.toContain('Details');
  expect(idsOf(await ask('why is that?', { session_id: 'a' }))).toEqual([id]);
  expect(idsOf(await ask('why is that?', { session_id: 'b' }))).toEqual([]);
  expect(idsOf(await ask('ledger entries', { budget_tokens: 10 }))).toEqual([]);
});

test('a long prompt that is on a subject also gets what has only one of its key terms', async () => {
  const brain = await globalBrain();
  brain.write({
    'memory/offsets.md': brain.note('Kafka consumers commit offsets by hand.'),
    'memory/topics.md': brain.note('Kafka topics are named by domain.'),
    'memory/other.md': brain.note('Be careful with the staging printer.'),
  });
  const prompt =
    'I would like you to take a careful look at how the kafka consumers in this service deal ' +
    'with offsets, and then tell me whether anything there is risky';
  const { results } = await brain.call('get_context', { prompt });
  expect(results.map(({ id }) => id)).toEqual(inGlobal('memory/offsets', 'memory/topics'));
});

test('two stray words bring up a memory, but not a chunk or an article', async () => {
  const brain = await globalBrain();
  const text = 'The shop has Python scripts.';
  brain.write({
    'chunks/extracted/project-shop/chunk-001.md': brain.note(`${text} One`),
    'wiki/projects/shop.md': brain.note(`${text} Two`, { confidence: 0.9 }),
    'memory/a.md': brain.note(text),
  });
  const prompt = 'a python script to sort holiday videos by colour and camera model';
  expect(idsOf(await brain.call('get_context', { prompt }))).toEqual(inGlobal('memory/a'));
});
