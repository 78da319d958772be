import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FAKE_TOKEN, snapshotOf } from '../notes/authoring/support';
import { scratchProject } from '../support/scratch';
import { heldPort, send, testServer } from './support';

const JSON_TYPE = { 'content-type': 'application/json' };
const [OLD, NEW, CHUNK] = ['memory/old.md', 'memory/new.md', 'chunks/extracted/a/chunk-001.md'];

function brainFolder() {
  return scratchProject({
    [OLD]: '---\ntype: gotcha\nindexed_at: 2001-02-03\nttl_days: 30\n---\nThe walrus sleeps.\n',
    [NEW]: `---\ntype: decision\n---\nThe walrus swims. [[contradicts::memory/old]] [[${CHUNK}]]\n`,
    [CHUNK]: 'A heading\n\nThe narwhal swims.\n',
  });
}

test('answers every action of /api', async () => {
  const { post, engine } = await testServer();
  const path = brainFolder();
  await engine.call('attach_brain', { path });
  const api = async (action, params = {}) => (await post('/api', { action, params })).body;
  const found = async (params) => (await api('search', params)).results.map(({ id }) => id).sort();

  expect(await api('health')).toEqual({
    status: 'ok',
    uptime: expect.any(Number),
    brain_id: 'global',
  });
  expect(await api('stats')).toEqual({ total: 3, chunks: 1, wiki: 0, memory: 2 });
  expect(await found({ query: 'walrus swims', since: null, unknown: 1 })).toEqual([NEW]);
  expect(await found({ query: 'walrus', since: '2020-01-01' })).toEqual([NEW]);
  expect(await found({ query: '"' })).toEqual([]);
  expect(await api('search', { query: 'walrus', limit: 1, offset: 1 })).toMatchObject({
    total_matches: 2,
    showing: 1,
  });
  expect((await api('search', { query: 'narwhal', session_id: 's' })).results).toEqual([
    { id: CHUNK, path: CHUNK, snippet: 'The narwhal swims.', backlink_count: 1, access_count: 1 },
  ]);
  expect(await api('access_log', { id: CHUNK })).toEqual({ access_count: 1, session_diversity: 1 });
  expect((await api('recent_memories')).memories).toEqual([
    { id: NEW, path: NEW, frontmatter: 'type: decision', indexed_at: expect.any(Number) },
  ]);
  expect((await api('candidates', { mode: 'archive' })).candidates).toMatchObject([
    { id: OLD, indexed_at: Date.UTC(2001, 1, 3), access_count: 0, backlink_count: 1 },
  ]);
  expect((await api('candidates', { mode: 'promote', limit: 1 })).candidates).toMatchObject([
    { id: CHUNK },
  ]);
  expect((await api('backlinks', { id: CHUNK })).links).toMatchObject([{ source_id: NEW }]);
  expect((await api('forward_links', { id: NEW })).links).toEqual([OLD, CHUNK]);
  expect((await api('contradictions')).links).toMatchObject([{ source_id: NEW, target_path: OLD }]);
  expect((await api('contradictions', { id: CHUNK })).links).toEqual([]);

  const before = snapshotOf(path);
  expect(await api('remove', { id: CHUNK })).toEqual({ ok: true });
  expect(await found({ query: 'narwhal' })).toEqual([]);
  expect(await api('index', { id: CHUNK, path: CHUNK, content: before[CHUNK] })).toEqual({
    ok: true,
  });
  expect([await found({ query: 'narwhal' }), snapshotOf(path)]).toEqual([[CHUNK], before]);
  await api('index', { id: CHUNK, path: CHUNK, content: 'An otter.' });
  expect(await found({ query: 'otter' })).toEqual([CHUNK]);
  expect(Object.values(snapshotOf(join(path, 'chunks')))).toEqual(['An otter.', before[CHUNK]]);
});

test('refuses with a string in error, and picks the brain by repo_id', async () => {
  const { post, port, engine } = await testServer();
  await engine.call('index_directory', { path: scratchProject({ 'a.py': '' }), wait: true });
  expect((await post('/api?repo_id=project', { action: 'health' })).body.brain_id).toBe('project');
  expect((await post('/api', { action: 'health' })).body.brain_id).toBe('global');
  const answers = [
    await send(port, 'POST', '/api', JSON_TYPE, { action: 'health' }),
    await post('/api', { action: 'health' }, { origin: 'https://pages.example' }),
    await post('/api', { action: 'dance' }),
    await post('/api', '{'),
    await post('/api', { action: 'search' }),
    await post('/api?repo_id=none', { action: 'health' }),
    await post('/api', { action: 'index', params: { path: '../out.md', content: 'x' } }),
    await post('/api', { action: 'index', params: { path: 'memory/a.md', content: FAKE_TOKEN } }),
  ];
  expect(answers.map(({ status }) => status)).toEqual([401, 403, 400, 400, 400, 404, 400, 422]);
  expect(answers.every(({ body }) => typeof body.error === 'string')).toBe(true);
});

test('serves one brain on an open port to scripts alone, also after a restart', async () => {
  const first = await testServer();
  const path = brainFolder();
  const taken = first.engine.call('attach_brain', { path, open_port: (await heldPort()).port });
  await expect(taken).rejects.toMatchObject({ code: 'port_in_use' });
  const { port } = await first.engine.call('attach_brain', { path, open_port: 'true' });
  const ask = (headers, route = '/api') => send(port, 'POST', route, headers, { action: 'stats' });
  const refused = [
    await ask({ ...JSON_TYPE, origin: `http://127.0.0.1:${port}` }),
    await ask({ ...JSON_TYPE, host: 'pages.example' }),
    await ask({ 'content-type': 'text/plain; application/json' }),
    await ask({}),
    await ask(JSON_TYPE, '/api?repo_id=other'),
    await ask(JSON_TYPE, '/v1/get_status'),
  ];
  expect(refused.map(({ status }) => status)).toEqual([403, 403, 403, 403, 403, 404]);

  await first.close();
  await first.engine.close();
  const second = await testServer({ home: first.engine.home });
  expect((await ask(JSON_TYPE)).body.total).toBe(3);
  expect(
    (await second.engine.call('attach_brain', { path, close_port: true })).port,
  ).toBeUndefined();
  await expect(ask(JSON_TYPE)).rejects.toMatchObject({ code: 'ECONNREFUSED' });
});
