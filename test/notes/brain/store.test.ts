import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { systemClock } from '../../../main/platform/clock';
import { CairnError } from '../../../main/platform/errors';
import { findEngine } from '../../../main/server/client/connect';
import { cairn, cairnJson, cliHome } from '../../cli/support';
import { indexedProject, testEngine } from '../../support/engine';
import { eventsOf } from '../../support/indexed';
import { scratchFolder, scratchProject, writeFiles } from '../../support/scratch';
import { globalBrain, idsOf, inGlobal } from './brain-support';

test('odd and broken front matter is searchable, and no byte changes', async () => {
  const brain = await globalBrain();
  const files = {
    'memory/date.md': Buffer.from('---\ntitle: 2031-04-09\n---\nquince'),
    'memory/broken.md': Buffer.from('---\ntype: gotcha\ntags: [a,\n---\nquince'),
    'memory/windows.md': Buffer.from(
      '\uFEFF---\r\nType: DECISION\r\ntier: Semantic\r\nindexed_at: 2029-12-31\r\n---\r\nquince\r\n',
    ),
    'memory/wide.MD': Buffer.from('\uFEFF---\ntype: pattern\n---\nquince', 'utf16le'),
  };
  brain.write(files);
  const { results } = await brain.call('recall', { query: 'quince' });
  expect(Object.fromEntries(results.map((each) => [each.id.slice(14), each]))).toMatchObject({
    'date.md': { type: 'discovery', tier: 'working', warning: undefined },
    'broken.md': { type: 'gotcha', warning: expect.stringContaining('front matter is broken') },
    'windows.md': { type: 'decision', tier: 'semantic', indexed_at: '2029-12-31T00:00:00.000Z' },
    'wide.MD': { type: 'pattern', summary: 'quince' },
  });
  const pin = brain.call('update_memory', { id: 'memory/broken.md', pinned: true });
  await expect(pin).rejects.toMatchObject({ code: 'unreadable' });
  for (const [path, bytes] of Object.entries(files)) {
    expect(fs.readFileSync(brain.fileOf(path))).toEqual(bytes);
  }
});

test('an id or a link that leaves the brain reaches nothing', async () => {
  const brain = await globalBrain();
  const outside = scratchProject({ 'private.md': 'walnut' });
  brain.write({ 'memory/a.md': 'Text', '_meta/notes.md': 'walnut' });
  fs.symlinkSync(outside, brain.fileOf('memory/folder'));
  fs.symlinkSync(join(outside, 'private.md'), brain.fileOf('memory/file.md'));
  const refusals = {
    '../../settings.json': 'invalid_path',
    'global:memory\\..\\..\\x.md': 'invalid_path',
    [join(outside, 'private.md')]: 'invalid_path',
    'memory/folder/private.md': 'not_found',
    'memory/file.md': 'not_found',
    '_meta/notes.md': 'not_found',
  };
  for (const [id, code] of Object.entries(refusals)) {
    await expect(brain.call('read_memory', { id })).rejects.toMatchObject({ code });
    await expect(brain.call('forget', { id, permanent: true })).rejects.toMatchObject({ code });
  }
  expect(await brain.recall('walnut')).toEqual([]);
  expect(fs.readdirSync(outside)).toEqual(['private.md']);
});

test('in a large brain, edits by hand are announced and found', async () => {
  const brain = await globalBrain({ clock: systemClock });
  const many = Array.from({ length: 210 }, (_, n) => [`memory/n${n}.md`, `Filler ${n}`]);
  brain.write(Object.fromEntries(many));
  expect(await brain.recall('medlar')).toEqual([]);

  const events = eventsOf(brain, 'memory_changed');
  brain.write({ 'memory/n1.md': 'medlar' });
  await expect.poll(() => events).toMatchObject([{ ids: inGlobal('memory/n1') }]);
  fs.rmSync(brain.fileOf('memory/n1.md'));
  brain.write({ 'wiki/topics/fruit.md': 'medlar' });
  await expect.poll(() => brain.recall('medlar')).toEqual(inGlobal('wiki/topics/fruit'));
});

test('a full disk is a clear refusal, and an index that cannot be written moves to memory', async () => {
  const full = Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
  expect(CairnError.from(full)).toMatchObject({ code: 'unwritable', message: /disk is full/ });

  const brain = await globalBrain();
  const id = await brain.remember('The first quince.');
  const { database } = brain.brains.open('global').index['rows'];
  database.pragma('max_page_count = 1');
  brain.write({ 'memory/long.md': 'quince '.repeat(5000) });
  expect(await brain.recall('quince')).toEqual([id, 'global:memory/long.md']);
  expect(database.open).toBe(false);
});

test('a memory and its counts outlast a kill and the loss of the index', async () => {
  const [home, global] = [cliHome(), ['--repo', 'global']];
  const { id } = await cairnJson(home, ['remember', '-', ...global], {
    input: 'We chose quince jam.',
  });
  expect((await cairn(home, ['recall', 'quince', ...global])).stdout).toContain(`${id} (decision`);
  const last = await cairnJson(home, [
    'remember',
    'More',
    'quince',
    '--tag',
    'a',
    '--tag',
    'b',
    ...global,
  ]);
  process.kill((await findEngine(home)).info.pid, 'SIGKILL');
  fs.rmSync(home.brainIndexes, { recursive: true });

  const engine = await vi.waitFor(() => testEngine({ home }), { timeout: 20_000 });
  expect(await engine.call('read_memory', { id })).toMatchObject({ access_count: 2 });
  expect(idsOf(await engine.call('recall', { query: 'quince' })).sort()).toEqual([last.id, id]);
  expect(last.tags).toEqual(['a', 'b']);
}, 60_000);

describe('with a repository', () => {
  const PROJECT = { 'tax.py': 'def vat_rate():\n    return 20\n' };

  test('a search covers its brain and the global one, and forgetting it erases its own', async () => {
    const { call, home, root } = await indexedProject(PROJECT);
    await call('remember', { text: 'Local quince' });
    await call('remember', { text: 'Shared quince', scope: 'global' });
    const found = async () => idsOf(await call('recall', { query: 'quince' })).sort();
    expect(await found()).toEqual(['global:memory/shared-quince.md', 'memory/local-quince.md']);
    expect(fs.readdirSync(home.brains)).toEqual(['global', 'project']);

    await call('remove_repository', { repo_id: 'project', forget: true });
    await call('index_directory', { path: root, wait: true });
    expect(await found()).toEqual(['global:memory/shared-quince.md']);
  });

  test('an attached folder is written to, and what was stored stays findable', async () => {
    const { call } = await indexedProject(PROJECT);
    await call('remember', { text: 'Quince' });
    const path = scratchFolder();
    writeFiles(path, { 'memory/quince.md': 'Their quince' });
    expect(await call('attach_brain', { path, repo_id: 'project' })).toMatchObject({ memory: 2 });
    await call('remember', { text: 'New quince' });

    const { results } = await call('recall', { query: 'quince' });
    const summaries = results.map(({ summary }) => summary).sort();
    expect(summaries).toEqual(['New quince', 'Quince', 'Their quince']);
    expect(fs.readdirSync(join(path, 'memory'))).toEqual(['new-quince.md', 'quince.md']);
    await expect(call('attach_brain', { path })).rejects.toMatchObject({ code: 'conflict' });
    const notABrain = call('attach_brain', { path: scratchProject(PROJECT) });
    await expect(notABrain).rejects.toThrow(/is not a brain/);

    await call('remove_repository', { repo_id: 'project', forget: true });
    expect(fs.readdirSync(join(path, 'memory'))).toHaveLength(2);
  });

  test('a memory whose code changed says so everywhere, until it is confirmed', async () => {
    const { call, text, root, home } = await indexedProject(PROJECT);
    const byHand = '---\nanchors: [vat_rate]\n---\nAsk finance first.';
    writeFiles(join(home.brains, 'project'), { 'memory/by-hand.md': byHand });
    expect(await text('get_symbol_context', { symbol: 'vat_rate' })).toContain('Ask finance');
    await call('forget', { id: 'memory/by-hand.md' });

    const { id, anchors } = await call('remember', { text: '`vat_rate` is a whole percentage.' });
    expect(anchors).toEqual([{ symbol: 'tax.py:vat_rate', state: 'fresh' }]);
    writeFiles(root, { 'tax.py': 'def vat_rate():\n    return 0.2\n' });
    const recalled = () => text('recall', { query: 'percentage' });
    await expect.poll(recalled).toContain('may be stale');
    expect(await text('read_memory', { id })).toContain('may be stale');
    expect(await text('get_context', { prompt: 'vat_rate percentage' })).toContain('may be stale');

    const waiting = async () => (await call('list_inbox')).total;
    expect(await waiting()).toBe(1);
    await call('forget', { id });
    expect(await waiting()).toBe(0);
    expect((await call('restore_memory', { id })).anchors).toMatchObject([{ state: 'changed' }]);
    expect(await waiting()).toBe(1);
    await call('update_memory', { id, confirm: true });
    expect([await waiting(), await recalled()]).toEqual([0, expect.not.stringContaining('stale')]);

    const unknown = call('remember', { text: 'About it', anchors: ['vat_rat'] });
    await expect(unknown).rejects.toMatchObject({ code: 'not_found' });
  });
});

test('a write that outlives its repository is refused, and brings no folder back', async () => {
  const { call, brains } = await indexedProject({ 'a.py': 'def first(): pass\n' });
  await call('remember', { text: 'Exports run at 02:00.' });
  const brain = brains.open('project');
  await call('remove_repository', { repo_id: 'project', forget: true });

  expect(() => brain.write('memory/late.md', 'Late.')).toThrow('The brain was closed');
  expect(fs.existsSync(brains.homeFolderOf('project'))).toBe(false);
});
