import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scratchProject, writeFiles } from '../../support/scratch';
import { DAY, handBrain, idsOf, logOf, snapshotOf, times } from './support';

const NOTHING = {
  ...{ run_id: null, archived: [], promoted: [], flagged: [], merged: [], review: [] },
  synonyms: { added: [], removed: [] },
};

const synonymLog = (counts: Record<string, [hits: number, misses: number]>) =>
  Object.entries(counts)
    .flatMap(([expansion, [hits, misses]]) =>
      [...times(hits, 'synonym_hit'), ...times(misses, 'synonym_miss')].map((op) => {
        return `${JSON.stringify({ op, original: 'term', expansion })}\n`;
      }),
    )
    .join('');

describe('archiving', () => {
  test('takes a memory once it is past its TTL, and renames its file', async () => {
    const { call, clock, memory, access, folder } = await handBrain();
    const id = memory('brief', undefined, { type: 'discovery', ttl_days: 14 });
    await access(id, times(1));
    clock.jump(14 * DAY);
    expect(await call('consolidate')).toMatchObject(NOTHING);
    clock.jump(1);
    expect((await call('consolidate')).archived).toMatchObject([{ id, reason: 'expired' }]);
    const name = `memory/brief.md.archived-${Math.floor(clock.now() / 1000)}`;
    expect(Object.keys(snapshotOf(folder))).toContain(name);

    await call('restore_memory', { id });
    expect(await call('consolidate')).toMatchObject(NOTHING);
  });

  test('only proposes what is over 30 days old with no access and no backlink', async () => {
    const { call, clock, memory, write, access, folder, inbox } = await handBrain();
    const unused = [
      write('chunks/extracted/a/chunk-001.md', 'Old.'),
      memory('idle', 'See [[linked]].'),
    ];
    memory('linked');
    memory('pinned', undefined, { pinned: true, ttl_days: 1 });
    memory('semantic', undefined, { tier: 'Semantic' });
    const source_chunks = ['chunks/extracted/a/chunk-002.md'];
    write(source_chunks[0], 'Cited.');
    write('wiki/topics/old.md', 'An article.', { source_chunks });
    writeFiles(folder, { 'memory/torn.md': '---\nindexed_at: 2001-01-01\ntags: [a,\n---\nTorn.' });
    await access(memory('read'), times(1));
    clock.jump(30 * DAY);
    expect(await call('consolidate')).toMatchObject({
      ...NOTHING,
      warnings: [expect.stringMatching(/torn/)],
    });
    clock.jump(1);
    const run = await call('consolidate');
    expect(run).toMatchObject(NOTHING);
    expect(idsOf(run.unused)).toEqual(unused);

    const [{ item_id }, ...others] = await inbox();
    expect(others).toEqual([]);
    const before = snapshotOf(folder);
    await call('settle_inbox_item', { item_id, action: 'archive' });
    expect((await call('recall', { query: 'old' })).results).toEqual([]);
    await call('undo_inbox_item', { item_id });
    expect(snapshotOf(folder)).toEqual(before);
    await call('settle_inbox_item', { item_id, action: 'keep' });
    clock.jump(90 * DAY);
    expect([(await call('consolidate')).unused, await inbox()]).toEqual([[], []]);
  });

  test('does not propose a memory with a fresh anchor', async () => {
    const { call, clock } = await handBrain();
    const source = (result) => `def kept():\n    return 1\n\ndef moved():\n    return ${result}\n`;
    const root = scratchProject({ 'app.py': source(1) });
    await call('index_directory', { path: root, wait: true, watch: false });
    const remember = async (text, type) => (await call('remember', { text, type })).id;
    await remember('`kept` stays pure.', 'decision');
    const stale = await remember('`moved` is slow.', 'decision');
    writeFiles(root, { 'app.py': source(22) });
    await call('index_directory', { path: root, wait: true, watch: false });
    clock.jump(31 * DAY);
    expect(idsOf((await call('consolidate')).unused)).toEqual([stale]);
  });
});

test('promotes at each threshold and not below it, as far as the counts allow', async () => {
  const { call, memory, write, access, fieldsOf } = await handBrain();
  const cases = {
    two_sessions: ['working', ['a', 'b', 'b', 'b'], 0, 'working'],
    three_sessions: ['working', ['a', 'b', 'c'], 0, 'episodic'],
    five_reads: ['working', times(5), 0, 'episodic'],
    nine_reads: ['episodic', times(9), 2, 'episodic'],
    ten_reads: ['working', times(10), 0, 'semantic'],
    three_links: ['episodic', [], 3, 'semantic'],
    links_alone: ['working', [], 3, 'working'],
  } as const;
  for (const [name, [tier, sessions, links]] of Object.entries(cases)) {
    await access(memory(name, `${name}!`, { tier, ttl_days: 14, confidence: 0.1 }), [...sessions]);
    for (let link = 0; link < links; link++) write(`wiki/topics/${name}${link}.md`, `[[${name}]]`);
  }
  const [much, little] = [1, 2].map((number) => write(`chunks/inferred/${number}.md`, 'Text.'));
  await access(much, times(5));
  await access(little, times(4));

  expect(idsOf((await call('consolidate')).flagged)).toEqual([much]);
  for (const [name, [from, , , tier]] of Object.entries(cases)) {
    const promoted = { tier, ttl_days: 14, confidence: tier === 'semantic' ? 0.9 : 0.7 };
    const expected = tier === from ? { tier, ttl_days: 14, confidence: 0.1 } : promoted;
    expect(fieldsOf(`memory/${name}.md`), name).toMatchObject(expected);
  }
});

test('adds and drops synonyms at each threshold, and never replaces a broken list', async () => {
  const { call, folder } = await handBrain();
  const unlisted = { one_hit: [1, 0], half: [2, 2], added: [2, 1] };
  const listed = { two_misses: [0, 2], fifth: [1, 4], dropped: [0, 3], rare: [1, 5] };
  const list = join(folder, '_meta/synonyms.json');
  const log = `not json\n${synonymLog({ ...unlisted, ...listed })}`;
  writeFiles(folder, { '_meta/log.jsonl': log, '_meta/synonyms.json': '{"term": [' });
  expect(await call('consolidate')).toMatchObject({
    ...NOTHING,
    warnings: [expect.stringMatching(/synonyms/)],
  });

  writeFiles(folder, { '_meta/synonyms.json': JSON.stringify({ term: Object.keys(listed) }) });
  await call('consolidate');
  expect(JSON.parse(readFileSync(list, 'utf8'))).toEqual({
    term: ['two_misses', 'fifth', 'added'],
  });
});

test('previews a run, logs it, changes nothing the second time, and takes it back', async () => {
  const { call, text, clock, memory, write, access, folder, inbox } = await handBrain();
  memory('expired', undefined, { ttl_days: 1 });
  memory('copy', 'Lint before pushing.');
  memory('original', 'lint before pushing');
  memory('two', 'Exports run at 02:00 on the worker.');
  memory('five', 'Exports run at 05:00 on the worker.');
  writeFiles(folder, {
    'memory/hand.md':
      '\uFEFF---\r\nTier: Working # new\r\nindexed_at: 2030-01-01\r\n---\r\nBy hand.\r\n',
    '_meta/log.jsonl': synonymLog({ word: [2, 0] }),
    '_meta/synonyms.json': '{}\n',
  });
  await access('global:memory/hand.md', times(5));
  await access(write('chunks/inferred/a.md', 'Text.'), times(5));
  clock.jump(2 * DAY);
  const before = snapshotOf(folder);

  const preview = await call('consolidate', { dry_run: true });
  expect([snapshotOf(folder), await inbox()]).toEqual([before, []]);
  const run = await call('consolidate', { agent_id: 'tidy' });
  expect(run).toEqual({ ...preview, dry_run: false, run_id: expect.any(String) });
  expect(logOf(folder).slice(2)).toMatchObject([
    { op: 'consolidate_archive', author: 'tidy', count: 1, paths: ['memory/expired.md'] },
    { op: 'promote_candidate', path: 'chunks/inferred/a.md' },
    { op: 'consolidate_promote', memories_promoted: 1, chunks_flagged: 1 },
    { op: 'merge_candidate' },
    { op: 'consolidate_merge', merged: 1, flagged_for_review: 1 },
    { op: 'consolidate_synonyms', added: 1, removed: 0, total: 1 },
  ]);
  const after = snapshotOf(folder);
  expect(await call('consolidate')).toMatchObject(NOTHING);
  expect(snapshotOf(folder)).toEqual(after);
  const { results } = await call('list_consolidations');
  expect(results).toMatchObject([{ run_id: run.run_id, can_undo: true, merged: run.merged }]);

  expect(await text('consolidate', { undo: true })).toContain(`Took back ${run.run_id}`);
  expect(snapshotOf(folder)).toEqual({ ...before, '_meta/log.jsonl': expect.any(String) });
  expect(await inbox()).toEqual([]);
  expect(await call('consolidate', { dry_run: true })).toEqual(preview);
  await expect(call('consolidate', { undo: true })).rejects.toMatchObject({ code: 'not_found' });
});

test('an undo keeps what was edited since the run', async () => {
  const { call, memory, access, fieldsOf } = await handBrain();
  const id = memory('used', undefined, { confidence: 0.5 });
  await access(id, times(5));
  await call('consolidate');
  memory('used', 'Edited.', { tier: 'episodic', confidence: 1 });
  await call('consolidate', { undo: true });
  expect(fieldsOf(id)).toMatchObject({ tier: 'working', confidence: 1 });
});

test('runs daily when idle, and does not repeat what was undone', async () => {
  const { call, clock, memory, registry } = await handBrain();
  const runs = async () =>
    (await registry.call('list_consolidations', {}, { transport: 'window' })).result.results;
  const pass = async (ms: number) => {
    clock.advance(ms);
    await nextTurn();
    // A dry run waits its turn behind a daily run.
    await call('consolidate', { dry_run: true });
  };
  const first = memory('first', undefined, { ttl_days: 0 });
  await pass(DAY / 24);
  await pass(DAY - DAY / 24);
  clock.advance(DAY / 24);
  await call('recall', { query: 'nothing' });
  await pass(0);
  expect(await runs()).toEqual([]);
  await pass(DAY / 24);
  expect(await runs()).toMatchObject([{ started_by: 'daily', archived: [{ id: first }] }]);

  await call('consolidate', { undo: true });
  const second = memory('second', undefined, { ttl_days: 0 });
  await call('update_settings', { settings: { consolidate_daily: false } });
  await pass(DAY);
  expect(await runs()).toHaveLength(1);
  await call('update_settings', { settings: { consolidate_daily: true } });
  await pass(DAY);
  expect(idsOf((await runs())[0].archived)).toEqual([second]);
});

test('whatever the brain, a second run changes nothing and an undo restores every byte', async () => {
  const { call, clock, memory, folder, brains } = await handBrain();
  const notes = fc.record({
    text: fc.constantFrom(
      'Lint the code first',
      'Lint code first',
      'Lint the code 2 times',
      'Ship it',
    ),
    topic: fc.nat(5),
    link: fc.option(fc.nat(59), { freq: 2 }),
    days: fc.nat(60),
    reads: fc.constantFrom(0, 0, 1, 5, 10),
    ttl_days: fc.constantFrom(null, 14, 30),
    tier: fc.constantFrom('working', 'working', 'episodic', 'semantic'),
    pinned: fc.constantFrom(false, false, false, true),
  });
  fc.sample(notes, { seed: 7, numRuns: 60 }).forEach((note, index) => {
    const { text, topic, link, days, reads, ...fields } = note;
    const indexed_at = new Date(clock.now() - days * DAY).toISOString();
    memory(`n${index}`, `${text} in area${topic}. ${link ? `[[n${link}]]` : ''}`, {
      ...fields,
      indexed_at,
    });
    brains.open('global').usage.count(times(reads, `memory/n${index}.md`), undefined);
  });
  const before = snapshotOf(join(folder, 'memory'));
  const { archived, promoted, merged, review } = await call('consolidate');
  expect([archived, promoted, merged, review].map(({ length }) => length)).not.toContain(0);
  expect(await call('consolidate')).toMatchObject(NOTHING);
  await call('consolidate', { undo: true });
  expect(snapshotOf(join(folder, 'memory'))).toEqual(before);
});
