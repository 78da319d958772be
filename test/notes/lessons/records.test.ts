import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { whyNotActionable } from '../../../main/notes/sources/lessons/records/fitness';
import { splitReflection } from '../../../main/notes/sources/lessons/records/reflection';
import { indexedProject } from '../../support/engine';
import { fakeClock } from '../../support/fake-clock';
import { scratchProject, writeFiles } from '../../support/scratch';
import { lessonEngine, MIGRATE_FIRST, TASK, withLessons } from './support';

describe('record_experience', () => {
  test('stores every field in a dated file, and counts it in the index', async () => {
    const { record, json } = await lessonEngine({ clock: fakeClock() });
    const fields = {
      trigger: 'bug_fixed',
      approach: 'Profiled it',
      complexity_estimated: 'low',
      complexity_actual: 'very_high',
      capabilities_used: ['profiler'],
      anchors: ['export_rows'],
    };
    const stored = { ...TASK, ...fields, recorded_at: '2030-01-01T00:00:00.000Z' };
    expect(await record(fields)).toMatchObject({ ...stored, id: '2030-01-01_add-an-export' });
    expect(json('experiences/2030-01-01_add-an-export.json')).toMatchObject(stored);
    expect(json('experiences/index.json')).toMatchObject({
      metadata: { total_count: 1 },
      entries: [{ filename: '2030-01-01_add-an-export.json', outcome: 'success' }],
    });
    expect(json('context.json').current_task.description).toBe(TASK.description);
  });

  test('keeps all that arrive at once, and the first ten have low confidence', async () => {
    const { record, json } = await lessonEngine();
    const all = await Promise.all(Array.from({ length: 11 }, () => record({ confidence: 'high' })));
    expect(new Set(all.map(({ id }) => id)).size).toBe(11);
    expect(all.filter(({ confidence }) => confidence === 'high')).toHaveLength(1);
    expect(all.filter(({ advice }) => advice?.includes('record every task'))).toHaveLength(9);
    expect(json('experiences/index.json').total_count).toBe(11);
  });

  test('takes a reflection instead of the fields', async () => {
    const { call } = await lessonEngine();
    const reflection =
      'I partially succeeded at fixing the v1.2 importer because dates had no zone. Next time I should parse dates as UTC. Confidence: low.';
    expect(await call('record_experience', { reflection })).toMatchObject({
      task_type: 'bug',
      outcome: 'partial',
      description: 'fixing the v1.2 importer',
      approach: 'dates had no zone',
      lessons: ['parse dates as UTC'],
    });
    expect(
      splitReflection('i FAILED to ship.\nNext time, I’ll tag it first (confidence: High)'),
    ).toMatchObject({
      outcome: 'failure',
      lessons: ['tag it first'],
      confidence: 'high',
    });
  });

  test('refuses what is missing, vague or secret, and saves nothing', async () => {
    const { record, home } = await lessonEngine();
    for (const field of ['task_type', 'description', 'outcome', 'lessons']) {
      await expect(record({ [field]: undefined })).rejects.toMatchObject({ details: { field } });
    }
    await expect(record({ lessons: ['Be more careful'] })).rejects.toThrow(/too vague/);
    const approach = `Logged in with password=${'x7Kq'}9vLm2Zp`;
    await expect(record({ approach })).rejects.toMatchObject({ code: 'secret' });
    await expect(record({ approach: 'a'.repeat(300_000) })).rejects.toMatchObject({
      code: 'too_large',
    });
    expect(existsSync(home.experience)).toBe(false);
  });

  test('a reflection may give its lesson as an order', () => {
    const { lessons } = splitReflection('I failed at the move. Next time, stop the workers first.');
    expect(lessons).toEqual(['stop the workers first']);
  });

  test('tells a vague lesson from a short one', () => {
    const vague = [
      'try harder next time',
      'Pay more attention to details.',
      'test more thoroughly',
      'Be careful with the database',
      'write better code',
      "Don't make mistakes",
      'Double-check everything',
      'everything worked as expected',
      'improve testing',
      'n/a',
      'caching',
    ];
    const concrete = [
      'Use pnpm',
      'Add more retries',
      'Write the test before the fix',
      'Double-check the timezone of cron',
      'Run the tests before committing',
      'Be careful to call `flush` last',
      'Check for null',
      '提交前先运行数据库迁移',
      'Prefer more specific selectors in Playwright tests',
    ];
    expect(vague.filter((lesson) => !whyNotActionable(lesson))).toEqual([]);
    expect(concrete.filter(whyNotActionable)).toEqual([]);
  });

  test('an anchored lesson shows with its symbol, goes stale, and is erased with its repository', async () => {
    const { record, call, text, root, read } = withLessons(
      await indexedProject({ 'tax.py': 'def rate():\n    return 1\n' }),
    );
    const lessons = ['Round the result of `rate` before showing the invoice tax'];
    const { anchor_states, id } = await record({ lessons });
    expect(anchor_states).toEqual([{ symbol: 'tax.py:rate', state: 'fresh' }]);
    expect((await call('get_symbol_context', { symbol: 'rate' })).lessons).toMatchObject([{ id }]);

    writeFiles(root, { 'tax.py': 'def rate():\n    return 2\n' });
    expect(await text('orient', { task: 'round the invoice tax' })).toContain(
      'tax.py:rate has changed',
    );
    expect(await text('get_context', { prompt: 'round the invoice tax' })).toContain(lessons[0]);
    expect((await call('get_context', { prompt: 'paint the shed' })).lessons).toEqual([]);

    await call('remove_repository', { repo_id: 'project', forget: true });
    expect((await call('list_experiences')).total).toBe(0);
    expect(read('context.json') + read('experiences/index.json')).not.toContain('export');
  });
});

describe('the files', () => {
  test('edits by hand are seen, however they were saved', async () => {
    const { record, write, call, home } = await lessonEngine();
    const { id } = await record();
    const edited = JSON.stringify({ ...TASK, description: 'Café export' }, null, 2).replaceAll(
      '\n',
      '\r\n',
    );
    write({ [`experiences/${id}.json`]: Buffer.from(`\ufeff${edited}`, 'utf16le') });
    expect((await call('list_experiences', { query: 'cafe' })).results).toMatchObject([{ id }]);
    rmSync(join(home.experience, 'experiences', `${id}.json`));
    expect((await call('list_experiences')).total).toBe(0);
  });

  test('damaged ones are reported and kept, and recording goes on', async () => {
    const { write, learn, read, json, call, text, home } = await lessonEngine();
    const kept = ['experiences/2030-01-01_cut.json', 'patterns.json', 'context.json'];
    write(Object.fromEntries([...kept, 'experiences/index.json'].map((path) => [path, '{"cut'])));
    const last = (await learn(MIGRATE_FIRST)).at(-1);

    expect(last.problems).toHaveLength(4);
    expect(await text('list_patterns')).toMatch(/3 times[^]*patterns\.json\. It is not valid JSON/);
    await expect(call('delete_pattern', { id: last.patterns[0].id })).rejects.toMatchObject({
      code: 'unreadable',
    });
    const aside = readdirSync(join(home.experience, 'experiences')).find((name) =>
      name.includes('damaged'),
    );
    expect([...kept, `experiences/${aside}`].map(read)).toEqual(Array(4).fill('{"cut'));
    expect(json('experiences/index.json').total_count).toBe(3);
  });

  test('an id cannot lead out of the folder', async () => {
    const { call, record } = await lessonEngine();
    await record();
    for (const id of ['../context', 'index', 'a\0b']) {
      await expect(call('delete_experience', { id })).rejects.toMatchObject({ code: 'not_found' });
    }
  });
});

describe('import_blackboard', () => {
  const old = (lesson: string) =>
    JSON.stringify({
      task_type: 'bugfix',
      task_description: 'Mend the build',
      timestamp: '2029-12-30T10:00:00',
      lessons_learned: [lesson],
      outcome: 'failed',
      confidence: 0.9,
      tags: ['CI'],
      time_taken: '2 hours',
    });

  test('reads mixed spellings, finds their patterns, and adds nothing the second time', async () => {
    const { call, json, patterns } = await lessonEngine({ clock: fakeClock() });
    const path = scratchProject({
      ...Object.fromEntries(
        MIGRATE_FIRST.map((lesson, at) => [`experiences/2029-12-30_b${at}.json`, old(lesson)]),
      ),
      'experiences/cut.json': '{"task_type": ',
      'experiences/index.json': '{"entries": []}',
      'patterns.json': JSON.stringify({
        recurring_issues: [
          {
            issue: 'The poller stalls',
            resolution: 'Restart it',
            occurrences: 5,
            last_seen: '2029-12-20',
          },
        ],
        user_behavior: [
          { behavior: 'Likes tables', confidence: 'low', last_reinforced: '2020-01-01' },
        ],
      }),
    });
    expect(await call('import_blackboard', { path })).toMatchObject({
      imported: 3,
      patterns_imported: 2,
      problems: [{ path: join(path, 'experiences', 'cut.json') }],
    });
    expect(json('experiences/2029-12-30_b0.json')).toMatchObject({
      task_type: 'bug',
      description: 'Mend the build',
      outcome: 'failure',
      confidence: 'high',
      lessons: [MIGRATE_FIRST[0]],
      recorded_at: '2029-12-30T10:00:00.000Z',
      time_taken: '2 hours',
    });
    expect(await patterns()).toMatchObject([
      { pattern: 'The poller stalls', confidence: 'medium', details: { resolution: 'Restart it' } },
      { category: 'recurring_issues', occurrences: 3 },
      { confidence: 'low', weakens_at: undefined },
    ]);
    expect(await call('import_blackboard', { path })).toMatchObject({
      imported: 0,
      skipped: 3,
      patterns_imported: 0,
    });
    expect(readFileSync(join(path, 'experiences/cut.json'), 'utf8')).toBe('{"task_type": ');
  });

  test('says what a folder that is no blackboard lacks', async () => {
    const { call } = await lessonEngine();
    await expect(call('import_blackboard', { path: scratchProject({}) })).rejects.toThrow(
      /no experiences\//,
    );
  });
});
