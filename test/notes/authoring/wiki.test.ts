import { expect, test } from 'vitest';
import { writeFiles } from '../../support/scratch';
import { FAKE_TOKEN, handBrain, snapshotOf } from './support';

test('offers uncited chunks in groups, and stores an article that goes stale with them', async () => {
  const { call, write, fieldsOf, folder } = await handBrain();
  const chunk = (name, text, contains) =>
    write(`chunks/extracted/${name}/chunk-001.md`, text, { contains });
  const sources = [chunk('a', 'Tokens expire.', ['auth']), chunk('b', 'Keys rotate.', ['auth'])];
  const other = chunk('c', 'Ice melts.', ['ice']);
  expect((await call('compile_wiki')).groups).toMatchObject([
    { topic: 'auth', source_chunks: sources },
    { topic: 'c', source_chunks: [other] },
  ]);

  const article = { body: '# Signing in\n\nIt is brief.', source_chunks: sources };
  const { id } = await call('compile_wiki', article);
  expect(id).toBe('global:wiki/concepts/signing-in.md');
  const { source_chunks, source_hashes } = fieldsOf(id);
  expect(Object.keys(source_hashes)).toEqual(source_chunks);
  expect(await call('compile_wiki')).toMatchObject({ total: 1, stale: [] });

  chunk('a', 'Tokens expire.', ['retagged']);
  expect((await call('compile_wiki')).stale).toEqual([]);
  chunk('a', 'Tokens last for ever.', []);
  expect((await call('compile_wiki')).stale).toEqual([id]);
  expect((await call('compile_wiki', article)).replaced).toBe(true);
  expect((await call('compile_wiki')).stale).toEqual([]);
  expect(Object.keys(snapshotOf(`${folder}/wiki`))).toHaveLength(2);

  const codeFor = (input) => call('compile_wiki', input).catch(({ code }) => code);
  expect(await codeFor({ ...article, source_chunks: ['chunks/none.md'] })).toBe('not_found');
  expect(await codeFor({ body: 'No title.' })).toBe('invalid_params');
  expect(await codeFor({ title: 'Keys', body: FAKE_TOKEN })).toBe('secret');
});

test('lints every kind of problem, changes no file, and passes a sound brain', async () => {
  const { call, write, folder } = await handBrain();
  const remember = async (text, more = {}) => (await call('remember', { text, ...more })).id;
  const old = await remember('Backups are kept for 7 days in the vault.');
  await remember('Backups are kept for 9 days in the vault.', { supersedes: old });
  expect((await call('lint_brain')).total).toBe(0);

  const early = await remember('Exports run at 02:00 on the worker.');
  const late = await remember('Exports run at 05:00 on the worker.');
  const denial = await remember(`Nothing is scheduled: [[contradicts::${early}]], [[nowhere]].`);
  const chunk = write('chunks/inferred/bare.md', 'Bare.');
  const article = write('wiki/topics/a.md', 'Text.', { source_chunks: ['chunks/gone.md'] });
  writeFiles(folder, { 'memory/torn.md': '---\ntags: [a,\n---\nTorn.' });
  const before = snapshotOf(folder);
  expect((await call('lint_brain')).results).toMatchObject([
    { kind: 'unreadable', id: 'global:memory/torn.md' },
    { kind: 'contradiction', id: denial, target: early },
    { kind: 'contradiction', id: late, target: early },
    { kind: 'broken_link', id: denial, target: 'nowhere' },
    { kind: 'stale_article', id: article },
    { kind: 'missing_field', id: chunk, message: expect.stringContaining('source_type') },
    { kind: 'uncited_chunk', id: chunk },
  ]);
  expect(snapshotOf(folder)).toEqual(before);
});
