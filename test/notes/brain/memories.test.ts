import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { inferType, slugOf } from '../../../main/notes/sources/brain/memories/inference';
import { readFrontMatter } from '../../../main/platform/front-matter';
import { globalBrain, inGlobal } from './brain-support';

describe('remember', () => {
  test('writes a Markdown file with the defaults of its type, and logs it', async () => {
    const brain = await globalBrain();
    const text = 'Watch out: the db driver drops idle connections.';
    const id = await brain.remember(text, { session_id: 's1', agent_id: 'claude' });

    expect(id).toBe('global:memory/watch-out-the-db-driver-drops-idle.md');
    expect(readFrontMatter(brain.textOf(id))).toMatchObject({
      body: `${text}\n`,
      fields: {
        ...{ type: 'gotcha', tier: 'working', confidence: 0.5, importance: 5, ttl_days: null },
        session_origin: 's1',
        contains: expect.arrayContaining(['db', 'database', 'driver']),
        entities: { people: [], systems: [] },
        indexed_at: '2030-01-01T00:00:00.000Z',
      },
    });
    const line = JSON.parse(brain.textOf('_meta/log.jsonl'));
    expect(line).toMatchObject({ op: 'memory_store', author: 'claude', ts: expect.any(String) });
  });

  test.each([
    ['We decided to always use UTC', 'decision'],
    ['I prefer tabs', 'preference'],
    ['Handlers always return a Result', 'pattern'],
    ['The build fails when the path has a space', 'gotcha'],
    ['Turns out that the cache is per process', 'discovery'],
    ['Pattern: we chose one adapter for each vendor', 'pattern'],
    ['Exports run at 02:00', 'discovery'],
  ])('takes "%s" for a %s', (text, type) => expect(inferType(text)).toBe(type));

  test.each([
    ['../../Café/été', 'cafe-ete'],
    ['NUL', 'note-nul'],
    ['???', 'note'],
  ])('names the file for %s safely', (text, slug) => expect(slugOf(text)).toBe(slug));

  test('an exact repeat reinforces, also when ten arrive at once', async () => {
    const brain = await globalBrain();
    const writes = Array.from({ length: 10 }, (_, n) =>
      brain.remember('Use pnpm here.', { session_id: `s${n % 3}` }),
    );
    const [id, ...others] = new Set(await Promise.all(writes));
    expect(others).toEqual([]);
    expect(await brain.inWindow('read_memory', { id })).toMatchObject({
      frontmatter: { reinforced: 9 },
      access_count: 9,
      session_diversity: 3,
    });
  });

  test('notes that begin alike never replace each other', async () => {
    const brain = await globalBrain();
    const texts = ['API_URL', 'api_url'].map((end) => `The name of the setting for it is ${end}`);
    const ids = await Promise.all(texts.map((text) => brain.remember(text)));
    expect(ids.map((id) => readFrontMatter(brain.textOf(id)).body.trim())).toEqual(texts);
  });

  test('refuses a credential, an empty text and a huge one, and stores nothing', async () => {
    const brain = await globalBrain();
    const token = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
    await expect(brain.remember(`Use ${token}`)).rejects.toMatchObject({ code: 'secret' });
    await expect(brain.remember('x', { tags: [token] })).rejects.toMatchObject({ code: 'secret' });
    await expect(brain.remember(' \n')).rejects.toMatchObject({ code: 'invalid_params' });
    await expect(brain.remember('word '.repeat(60_000))).rejects.toThrow(/limit is 262,144/);
    expect(existsSync(brain.folder)).toBe(false);
  });
});

describe('corrections', () => {
  test('rank first, and a superseded memory shows only on request', async () => {
    const brain = await globalBrain();
    const old = await brain.remember('exports run at 02:00');
    const { id, similar } = await brain.call('remember', { text: 'exports run at 05:00' });
    expect(similar).toMatchObject([{ id: old }]);
    expect(await brain.recall('when do exports run')).toEqual([id, old]);

    await brain.call('update_memory', { id, supersedes: old });
    expect(await brain.recall('exports')).toEqual([id]);
    expect(await brain.recall('exports', { include_superseded: true })).toEqual([id, old]);
    expect(await brain.text('read_memory', { id: old })).toContain(`superseded by ${id}`);
  });

  test('rank first although the older matches better, but not over another subject', async () => {
    const brain = await globalBrain();
    const old = await brain.remember('The API allows 100 requests per minute for each key.');
    const newer = await brain.remember('The API limit was raised to 600 requests, as agreed.');
    const staging = await brain.remember('The staging database port is 5433.');
    await brain.remember('The production database port is 5432.');
    expect(await brain.recall('API requests for each key')).toEqual([newer, old]);
    expect((await brain.recall('staging database port'))[0]).toBe(staging);
  });

  test('hold in the archive, but not after they are forgotten', async () => {
    const brain = await globalBrain();
    const old = await brain.remember('Deploys go through Jenkins.');
    const id = await brain.remember('Deploys go through Buildkite.', { supersedes: [old] });
    brain.brains.open('global').archive(id.replace('global:', ''));
    expect(await brain.recall('deploys')).toEqual([]);
    await brain.call('restore_memory', { id });
    await brain.call('forget', { id });
    expect(await brain.recall('deploys')).toEqual([old]);
  });
});

describe('update_memory', () => {
  test('ten appends at once all survive, and an older version is a conflict', async () => {
    const brain = await globalBrain();
    const id = await brain.remember('Release checklist');
    const lines = Array.from({ length: 10 }, (_, n) => `- step ${n}`);
    await Promise.all(lines.map((append) => brain.call('update_memory', { id, append })));
    const { text, version } = await brain.call('read_memory', { id });
    expect(text.split('\n').slice(1).sort()).toEqual(lines);

    const byHand = brain.textOf(id).replace('Release', 'Rollout');
    writeFileSync(brain.fileOf(id), byHand);
    const replace = (version) => brain.call('update_memory', { id, text: 'New', version });
    await expect(replace(version)).rejects.toMatchObject({ code: 'conflict' });
    expect(brain.textOf(id)).toBe(byHand);
    await replace((await brain.call('read_memory', { id })).version);
    expect(await brain.recall('new')).toEqual([id]);
  });

  test('changes one key and no other byte', async () => {
    const brain = await globalBrain();
    const file = '\uFEFF---\r\n# mine\r\npinned: no # why\r\nmood: "calm"\r\n---\r\nText\r\n';
    brain.write({ 'memory/a.md': file });
    await brain.call('update_memory', { id: 'memory/a', pinned: true });
    expect(brain.textOf('memory/a.md')).toBe(file.replace('no #', 'true #'));
    for (const [ttl_days, stored] of [
      ['3', 3],
      [null, null],
    ]) {
      await brain.call('update_memory', { id: 'memory/a', ttl_days });
      expect(brain.textOf('memory/a.md')).toContain(`"calm"\r\nttl_days: ${stored}\r\n---`);
    }
  });
});

test('forgetting archives, restoring brings back the same bytes, and erasing leaves none', async () => {
  const brain = await globalBrain();
  const id = await brain.remember('The staging box of the old team is called zanzibar.');
  const bytes = brain.textOf(id);
  await brain.call('forget', { id });
  expect(brain.textOf(`${id}.archived-${brain.clock.now() / 1000}`)).toBe(bytes);
  expect(await brain.recall('zanzibar')).toEqual([]);
  await expect(brain.call('read_memory', { id })).rejects.toThrow(/is archived/);

  await brain.call('restore_memory', { id });
  expect([brain.textOf(id), await brain.recall('zanzibar')]).toEqual([bytes, [id]]);

  await brain.call('forget', { id });
  await brain.call('forget', { id, permanent: true });
  expect(readdirSync(brain.fileOf('memory'))).toEqual([]);
  for (const name of readdirSync(brain.home.brainIndexes)) {
    expect(readFileSync(`${brain.home.brainIndexes}/${name}`).includes('zanzibar')).toBe(false);
  }
});

test('erasing an archived copy leaves a newer memory of the same name', async () => {
  const brain = await globalBrain();
  brain.write({ 'memory/tax.md': 'The old rate.' });
  const { archived_as } = await brain.call('forget', { id: 'global:memory/tax.md' });
  brain.write({ 'memory/tax.md': 'The new rate.' });
  await brain.call('forget', { id: archived_as, permanent: true });
  expect(readdirSync(brain.fileOf('memory'))).toEqual(['tax.md']);
});

test('each depth of reading adds to the one before', async () => {
  const brain = await globalBrain();
  brain.write({ 'wiki/topics/tax.md': '# Tax\n\nIt is hard.\n\n## Rates\n\nTwenty percent.\n' });
  const read = (depth) => brain.text('read_memory', { id: 'wiki/topics/tax.md', depth });
  const has = (text) => ['It is hard', 'Rates', 'Twenty'].map((part) => text.includes(part));
  expect([await read(0), await read(1), await read(2)].map(has)).toEqual([
    [true, false, false],
    [true, true, false],
    [true, true, true],
  ]);
});

test('reads and hits count with their session, and browsing does not', async () => {
  const brain = await globalBrain();
  const id = await brain.remember('Invoices are numbered without gaps.');
  await brain.call('read_memory', { id, session_id: 'a' });
  await brain.recall('invoices', { session_id: 'a' });
  await brain.call('get_context', { prompt: 'invoices', session_id: 'b' });
  await brain.recall('invoices');
  await brain.recall('invoices', { offset: 1, session_id: 'c' });
  await brain.inWindow('recall', { query: 'invoices', session_id: 'd' });
  await brain.inWindow('get_context', { prompt: 'invoices', session_id: 'd' });
  const { access_count, session_diversity } = await brain.inWindow('read_memory', { id });
  expect([access_count, session_diversity]).toEqual([4, 2]);
});

test('links give backlinks, with or without .md and a type, but not from code', async () => {
  const brain = await globalBrain();
  brain.write({
    'memory/a.md': 'The target.',
    'memory/b.md': 'See [[memory/a]], [[contradicts::memory/a.md|this]] and [[memory/lost]].',
    'wiki/topics/c.md': 'By name: [[A#top]].',
    'memory/d.md': 'In bash, `[[memory/a]]` is a test. A footnote: [[a]](#note-a)',
  });
  const [a, b, c] = inGlobal('memory/a', 'memory/b', 'wiki/topics/c');
  expect((await brain.call('read_memory', { id: a })).backlinks).toEqual([
    { id: b },
    { id: b, type: 'contradicts' },
    { id: c },
  ]);
  const { links } = await brain.call('read_memory', { id: b });
  expect(links.at(-1)).toEqual({ id: 'memory/lost', broken: true });
});
