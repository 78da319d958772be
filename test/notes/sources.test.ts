import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY_MS } from '../../main/platform/clock';
import { testEngine } from '../support/engine';
import { scratchFolder, writeFiles } from '../support/scratch';
import { globalBrain, idsOf } from './brain/brain-support';
import { TASK } from './lessons/support';
import { entryFile, inStore, repositoryOf, ROUNDING, TAX, teamAt } from './team/support';

const LESSON = 'Round the tax with `round_tax` before summing invoice lines';
const ALL = ['brain', 'dead_end', 'lesson', 'pattern', 'team'];
const sourcesOf = ({ results }) => [...new Set(results.map(({ source }) => source))].sort();

/** A repository in which every source knows something about rounding tax. */
async function knowingShop() {
  const shop = await teamAt(repositoryOf());
  const { call, root } = shop;
  await call('remember', { text: 'The tax in `round_tax` is rounded half up.', tags: ['Money'] });
  await shop.remember(ROUNDING);
  for (let count = 0; count < 3; count++)
    await call('record_experience', { ...TASK, lessons: [LESSON] });
  const lessons = ['Test `round_tax` with negative amounts after a change to tax rounding'];
  await call('record_experience', { ...TASK, task_type: 'bug', tags: ['money'], lessons });
  await call('get_timeline', { symbol: 'round_tax' });
  let episodes;
  for (const source of [TAX.replace('round(amount, 2)', 'int(amount * 100) / 100'), TAX]) {
    writeFiles(root, { 'tax.py': source });
    ({ episodes } = await call('get_episode_replay', { symbol: 'round_tax' }));
  }
  const reason = 'Truncating instead of rounding the tax loses a cent.';
  await call('annotate_episode', { episode_id: episodes[1].episode_id, reason });
  return shop;
}

test('every source is in one ranking, wherever notes are given, and read_memory opens each', async () => {
  const { call, text, registry, root } = await knowingShop();
  const recalled = await call('recall', { query: 'tax rounding' });
  expect(sourcesOf(recalled)).toEqual(ALL);
  const scores = recalled.results.map(({ score }) => score);
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
  for (const { id, source } of recalled.results) {
    expect(await call('read_memory', { id })).toMatchObject({ id, source, text: /tax/i });
    expect(sourcesOf(await call('recall', { query: 'tax rounding', source }))).toEqual([source]);
  }
  expect(sourcesOf(await call('search_notes', { query: 'round' }))).toEqual(ALL);

  const context = await call('get_context', { prompt: 'how is the tax rounded' });
  expect(sourcesOf(context)).toEqual(ALL);
  expect(context.team_memories).toMatchObject([{ id: 'gotchas/tax-rounds-per-line.md' }]);
  expect(context.lessons.map(({ type }) => type).sort()).toEqual(['experience', 'pattern']);

  const edits = [{ path: 'tax.py', passages: ['round(amount, 2)'] }];
  const input = { event: 'before-edit', agent: 'claude', session_id: 's', edits };
  const hook = (await registry.call('run_hook', input, { transport: 'http', cwd: root })).toText();
  for (const said of [
    'half up',
    'each invoice line',
    'negative amounts',
    'loses a cent',
    'summing',
  ]) {
    expect(hook.split(said), said).toHaveLength(2);
  }

  expect(sourcesOf(await call('recall', { since: '1h ago' }))).toEqual(ALL);
  expect(sourcesOf(await call('recall', { tags: ['MONEY'] }))).toEqual(['brain', 'lesson']);
  const [lesson] = idsOf(await call('recall', { tags: ['money'], source: 'lesson' }));
  await call('forget', { id: lesson });
  expect(await text('recall', { query: 'negative amounts' })).not.toContain(lesson);
  expect(await call('restore_memory', { id: lesson })).toMatchObject({ source: 'lesson' });
  const forgetting = call('forget', { id: context.team_memories[0].id });
  await expect(forgetting).rejects.toMatchObject({ fix: expect.stringContaining('team_prune') });
});

test('a damaged file of one source is named and kept, and the others still answer', async () => {
  const damaged = entryFile('merged', { body: '<<<<<<< ours\nA\n=======\nB\n>>>>>>> theirs' });
  const root = repositoryOf(inStore({ 'gotchas/merged.md': damaged }));
  const { call, text, home, stored } = await teamAt(root);
  await call('remember', { text: 'Quinces ripen late.' });
  await call('record_experience', { ...TASK, lessons: ['Store quinces in a cool cellar'] });
  const broken = { 'experiences/cut.json': '{"task_type": ', 'patterns.json': '[1,' };
  writeFiles(home.experience, broken);
  writeFiles(home.brains, { 'global/_meta/synonyms.json': '{' });

  const recalled = await call('recall', { query: 'quinces' });
  expect(sourcesOf(recalled)).toEqual(['brain', 'lesson']);
  expect(recalled.problems).toHaveLength(4);
  expect(await text('get_context', { prompt: 'quinces' })).toMatch(/merged\.md[^]*cut\.json/);
  expect(stored('gotchas/merged.md')).toBe(damaged);
  for (const [path, content] of Object.entries(broken)) {
    expect(readFileSync(join(home.experience, path), 'utf8')).toBe(content);
  }
});

test('lessons and their patterns stay in their repository, unless they are global', async () => {
  const { call, text } = await testEngine();
  const [one, two] = [scratchFolder(), scratchFolder()];
  for (const path of [one, two]) {
    writeFiles(path, { 'a.py': 'def first(): pass\n' });
    await call('index_directory', { path, wait: true, watch: false });
  }
  const own = { ...TASK, description: 'Export for the quince client', repo_id: one };
  for (let count = 0; count < 3; count++) await call('record_experience', own);
  const shared = ['Compress large exports with gzip before upload'];
  await call('record_experience', { ...TASK, lessons: shared, repo_id: one, scope: 'global' });
  expect(
    (
      await call('record_experience', {
        ...TASK,
        lessons: ['Page large exports by id'],
        repo_id: two,
      })
    ).patterns,
  ).toEqual([]);

  const answersIn = async (repo_id) => {
    const asked = 'stream large exports';
    const answers = [
      await call('orient', { task: asked, tags: ['db'], repo_id }),
      await call('recall', { query: asked, repo_id }),
      await call('list_patterns', { repo_id }),
      await text('get_context', { prompt: asked, repo_id }),
    ];
    return answers.map((answer) => JSON.stringify(answer));
  };
  for (const answer of await answersIn(one)) expect(answer).toContain('Stream large');
  const elsewhere = await answersIn(two);
  expect(elsewhere.join()).not.toMatch(/Stream large|quince/);
  expect(elsewhere.filter((answer) => answer.includes('gzip'))).toHaveLength(3);

  await call('remove_repository', { repo_id: one, forget: true });
  expect((await answersIn(two)).join()).toContain('gzip');
});

test("a stored pattern of two repositories shows neither the other's words", async () => {
  const { call, home } = await testEngine();
  const [one, two] = await Promise.all(
    [scratchFolder(), scratchFolder()].map(async (path) => {
      writeFiles(path, { 'a.py': 'def first(): pass\n' });
      return (await call('index_directory', { path, wait: true, watch: false })).repo_id;
    }),
  );
  const lessonOf = (repo_id) => `Stream large ${repo_id === one ? 'quince' : 'medlar'} exports`;
  const record = (repo_id) =>
    call('record_experience', { ...TASK, lessons: [lessonOf(repo_id)], repo_id });
  const evidence = [];
  for (const repo_id of [one, one, two]) {
    evidence.push({ experience_id: (await record(repo_id)).id, lesson: lessonOf(repo_id) });
  }
  const mixed = { pattern: lessonOf(one), task_type: TASK.task_type, evidence };
  writeFiles(home.experience, { 'patterns.json': JSON.stringify({ execution_patterns: [mixed] }) });

  const patternsIn = async (repo_id) =>
    (await call('list_patterns', { repo_id })).results.map(({ pattern }) => pattern);
  expect(await patternsIn(two)).toEqual([]);
  for (let count = 0; count < 3; count++)
    expect(JSON.stringify(await record(two))).not.toContain('quince');
  expect([await patternsIn(one), await patternsIn(two)]).toEqual([
    [lessonOf(one)],
    [lessonOf(two)],
  ]);
});

test('a retired lesson can still be erased for good', async () => {
  const { call } = await testEngine();
  const { id } = await call('record_experience', TASK);
  await call('forget', { id });
  expect(await call('forget', { id, permanent: true })).toMatchObject({ erased: true });
  await expect(call('restore_memory', { id })).rejects.toMatchObject({ code: 'not_found' });
});

test('notes that open alike are both offered, each with what follows its lead-in', async () => {
  const { call } = await globalBrain();
  const lists = ['- lint needs docker', '- lint takes four minutes'];
  for (const list of lists) await call('remember', { text: `The pipeline:\n\n${list}` });
  for (const list of lists) await call('remember', { text: `About the pipeline.\n\n${list}` });
  const { results } = await call('get_context', { prompt: 'why does lint fail in the pipeline' });
  expect(results.map(({ summary }) => summary).sort()).toEqual([
    ...lists.map(() => 'About the pipeline.'),
    ...lists.map((list) => `The pipeline: ${list}`),
  ]);
});

test('the palette marks what is outdated, as recall does', async () => {
  const { call } = await globalBrain();
  await call('remember', { text: 'The pool size is 5.' });
  const { id } = await call('remember', { text: 'The pool size is 20.' });
  const { results } = await call('search_notes', { query: 'pool' });
  expect(results).toMatchObject([{ id }, { outdated_by: id }]);
});

test('with no query, recall lists a span of time, newest first', async () => {
  const { write, note, call, recall, clock } = await globalBrain();
  clock.jump(DAY_MS / 2);
  const days = [0, 1, 2, 9];
  write(
    Object.fromEntries(days.map((daysOld) => [`memory/${daysOld}.md`, note('Fact', { daysOld })])),
  );
  const ages = async (input) => (await recall(undefined, input)).map((id) => Number(/\d/.exec(id)));
  expect(await ages({ since: '3d ago' })).toEqual([0, 1, 2]);
  expect(await ages({ since: '3d ago', until: 'yesterday' })).toEqual([1, 2]);
  expect(await ages({ since: '3d ago', query: '' })).toEqual([0, 1, 2]);
  await expect(call('recall')).rejects.toMatchObject({ code: 'invalid_params' });
  await expect(ages({ since: 'today', until: '3d ago' })).rejects.toThrow('is later than');
});

test('other languages are found in any form, and their stop words bring up nothing', async () => {
  const { remember, recall, call } = await globalBrain();
  const ids = {
    russian: await remember('Миграции базы данных запускаются ночью.'),
    german: await remember(
      'Die Datenbankverbindung wird nach einer Stunde von dem Server getrennt.',
    ),
    arabic: await remember('يتم حفظ البيانات في الخادم'),
    spanish: await remember('Las facturas se envían por correo para que los clientes las paguen.'),
    english: await remember('Order statuses are an enum.'),
  };
  const queries = {
    russian: ['миграция', 'запускается'],
    german: ['Datenbank', 'Verbindungen'],
    arabic: ['بيانات', 'للخادم'],
    spanish: ['factura', 'pagar'],
    english: ['status'],
  };
  for (const [language, id] of Object.entries(ids)) {
    for (const query of queries[language]) expect(await recall(query), query).toEqual([id]);
  }
  for (const prompt of [
    'Kannst du bitte die Farbe von dem Knopf nach einer Vorlage ändern?',
    '¿Por qué se ven mal los botones para que las pruebas fallen?',
  ]) {
    expect((await call('get_context', { prompt })).results, prompt).toEqual([]);
  }
});
