import { expect, test } from 'vitest';
import { fakeClock } from '../../support/fake-clock';
import { homeWithModel, realModel } from '../../support/model';
import { DAY_MS, lessonEngine, MIGRATE_FIRST } from './support';

const UNRELATED = [
  'Pin the base image by its digest',
  'Debounce the search box',
  'Rotate the signing keys monthly',
];
const [LESSON] = MIGRATE_FIRST;

test('lessons with hardly a word in common meet by meaning, and unrelated ones do not', async () => {
  const home = homeWithModel({ embedding_model: await realModel() });
  const { learn, patterns, call } = await lessonEngine({ home });
  const wordings = [
    'Represent money as integer cents, not floats',
    'Use decimals rather than floating point for currency amounts',
    'Floating point arithmetic on prices causes rounding errors, so use minor units',
  ];
  await learn([...UNRELATED, ...wordings.slice(0, 2)]);
  expect(await patterns()).toEqual([]);
  await learn(wordings.slice(2));
  const [pattern, ...others] = await patterns();
  expect(pattern.evidence.map(({ lesson }) => lesson).sort()).toEqual(wordings.sort());
  expect(others).toEqual([]);
  expect(
    (await call('get_context', { prompt: 'how should we store monetary values' })).lessons,
  ).not.toEqual([]);
});

test('without a model they meet by their words', async () => {
  const { learn, patterns, json } = await lessonEngine();
  await learn([...UNRELATED, ...MIGRATE_FIRST]);
  expect(await patterns()).toMatchObject([
    { category: 'execution_patterns', confidence: 'low', occurrences: 3, tags: ['db'] },
  ]);
  expect(json('patterns.json').execution_patterns).toHaveLength(1);
});

test('it takes three separate experiences, of one type, with a tag in common', async () => {
  const { learn, record, patterns } = await lessonEngine();
  await record({ lessons: MIGRATE_FIRST });
  await learn([LESSON]);
  await learn([LESSON], { task_type: 'deploy' });
  await learn([LESSON], { tags: ['ui'] });
  expect(await patterns()).toEqual([]);
});

test('a pattern rises at 5 and 8, and loses a level for each full 30 days', async () => {
  const clock = fakeClock();
  const { learn, patterns } = await lessonEngine({ clock });
  const recorded = await learn(Array(8).fill(LESSON), { trigger: 'user_correction' });
  expect(recorded.map(({ patterns }) => patterns[0]?.confidence ?? '-').join(' ')).toBe(
    '- - low low medium medium medium high',
  );

  const after = async (days: number) => {
    clock.jump(days * DAY_MS);
    return (await patterns()).map(({ confidence }) => confidence).join();
  };
  expect([await after(29.9), await after(0.1), await after(0), await after(30)]).toEqual([
    'high',
    'medium',
    'medium',
    'low',
  ]);
  await learn([LESSON], { trigger: 'user_correction' });
  expect(await patterns()).toMatchObject([
    { category: 'user_behavior', confidence: 'high', occurrences: 9 },
  ]);
  expect(await after(900)).toBe('low');
});

test('a correction outlasts new evidence, and a deleted pattern does not come back', async () => {
  const { learn, patterns, call } = await lessonEngine();
  await learn(MIGRATE_FIRST);
  const [{ id }] = await patterns();
  await call('correct_pattern', { id, pattern: 'Run make migrate first' });
  await learn([LESSON]);
  expect(await patterns()).toMatchObject([
    { id, pattern: 'Run make migrate first', occurrences: 4 },
  ]);
  await call('delete_pattern', { id });
  await learn([LESSON]);
  expect(await patterns()).toEqual([]);
});

test('a lesson and its opposite form no pattern', async () => {
  const { learn, patterns } = await lessonEngine();
  const about = (start: string) => `${start} mock the database in unit tests`;
  await learn(['Always', 'Never', 'Do not'].map(about));
  expect(await patterns()).toEqual([]);
  await learn([about("Don't")]);
  expect(await patterns()).toMatchObject([
    { occurrences: 3, pattern: expect.not.stringMatching(/Always/) },
  ]);
});

test("a person's wording and category outlast a correction of the evidence", async () => {
  const { learn, patterns, call } = await lessonEngine();
  const [first, second] = await learn(MIGRATE_FIRST);
  const own = {
    id: (await patterns())[0].id,
    pattern: 'Run make migrate',
    category: 'user_behavior',
  };
  await call('correct_pattern', own);
  await call('correct_experience', { id: first.id, lessons: [`${LESSON}, every time`] });
  expect(await patterns()).toMatchObject([{ ...own, occurrences: 3 }]);
  await call('correct_experience', { id: second.id, lessons: [UNRELATED[0]] });
  expect(await patterns()).toMatchObject([{ ...own, occurrences: 2 }]);
});

test('a pattern follows its evidence when that is corrected or deleted', async () => {
  const { learn, patterns, call } = await lessonEngine();
  const [first, second] = await learn([...MIGRATE_FIRST, LESSON]);
  await call('correct_experience', { id: first.id, lessons: [UNRELATED[0]] });
  expect(await patterns()).toMatchObject([{ occurrences: 3 }]);
  await call('delete_experience', { id: second.id });
  expect(await patterns()).toEqual([]);
});
