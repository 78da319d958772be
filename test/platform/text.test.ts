import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodesExactly, rewriteText } from '../../main/platform/text';
import { scratchMachine } from '../agents/machine';
import { entryFile, indexFile, inStore, repositoryOf, STORE, teamAt } from '../notes/team/support';
import { indexedProject } from '../support/engine';
import { writeFiles } from '../support/scratch';

const GBK = [0xd6, 0xd0, 0xce, 0xc4];
const SHIFT_JIS = [0x93, 0xfa, 0x96, 0x7b];
const NOT_UTF_8 = expect.stringContaining('UTF-8');
const REFUSED = { code: 'unreadable', message: NOT_UTF_8 };

/** Strings as UTF-8, and lists as the bytes that they are. */
const bytesOf = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

test('an edit keeps every other byte, or is refused', () => {
  const bom = fc.constantFrom([], [0xef, 0xbb, 0xbf], [0xff, 0xfe], [0xfe, 0xff]);
  const part = fc.oneof(
    fc.constantFrom('é', '\r\n', '\uFFFD', '\uFEFF'),
    fc.uint8Array({ maxLength: 2 }),
  );
  fc.assert(
    fc.property(bom, fc.array(part, { maxLength: 4 }), (mark, parts) => {
      const bytes = bytesOf(mark, ...parts);
      const edit = () => rewriteText(bytes, (text) => `${text}x`);
      if (decodesExactly(bytes)) expect(edit().subarray(0, bytes.length)).toEqual(bytes);
      else expect(edit).toThrow('is not valid UTF-');
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([[[0xe9]], [SHIFT_JIS]])(
  'the bytes %j garble no other letter of source',
  async (stray) => {
    const { call } = await indexedProject({
      'a.py': bytesOf('def größe():\n    return "値 marker ', stray, '"\n'),
      'b.py': 'def lost():\n    return "\uFFFD"\n',
    });
    const window = await call('get_source_window', { symbol: 'größe' });
    expect(window).toMatchObject({
      source: expect.stringContaining('"値 marker \uFFFD'),
      warning: NOT_UTF_8,
    });
    expect((await call('find_code', { query: 'marker' })).warning).toEqual(NOT_UTF_8);
    expect((await call('get_source_window', { symbol: 'lost' })).warning).toBeUndefined();
  },
);

test('restore_symbol writes neither into nor from text that did not decode', async () => {
  const source = (rate, label) => bytesOf(`def rate():\n    return ${rate}, "`, label, '"\n');
  const { call, root } = await teamAt(repositoryOf({ 'a.py': source(1, GBK) }));
  const [{ episode_id }] = (await call('list_episodes')).results;
  for (const now of [source(2, GBK), source(3, '中文')]) {
    writeFiles(root, { 'a.py': now });
    await call('list_episodes');
    const restoring = call('restore_symbol', { symbol: 'rate', episode_id, apply: true });
    await expect(restoring).rejects.toMatchObject(REFUSED);
    expect(readFileSync(join(root, 'a.py'))).toEqual(now);
  }
});

test('a GBK note is read with a warning, and is not changed', async () => {
  const { call, home } = await indexedProject({ 'a.py': 'x = 1\n' });
  const { id } = await call('remember', { text: 'Invoices go out monthly.' });
  const file = join(home.brains, 'project', id);
  const bytes = bytesOf(readFileSync(file), GBK);
  writeFiles(home.brains, { [join('project', id)]: bytes });

  expect((await call('read_memory', { id })).warning).toEqual(NOT_UTF_8);
  await expect(call('update_memory', { id, append: '中文' })).rejects.toMatchObject(REFUSED);
  expect(readFileSync(file)).toEqual(bytes);
});

test('a team entry that did not decode is named, and is not changed', async () => {
  const path = 'gotchas/ledger.md';
  const bytes = bytesOf(entryFile('ledger'), GBK);
  const { call, root } = await teamAt(
    repositoryOf(inStore({ 'MEMORY.md': indexFile(path), [path]: bytes })),
  );
  const { warnings } = await call('team_recall', { query: 'ledger' });
  expect(warnings).toEqual([expect.stringContaining(`${path} is not valid UTF-8`)]);
  const decisions = [{ name: 'ledger', action: 'refresh' }];
  await expect(call('team_prune', { decisions })).rejects.toMatchObject(REFUSED);
  expect(readFileSync(join(root, STORE, path))).toEqual(bytes);
});

test('ingest follows the encoding that a page declares, and guesses no other', async () => {
  const { call } = await indexedProject({
    'a.py': 'x = 1\n',
    'docs/page.html': bytesOf('<meta charset="shift_jis"><p>Tokyo ', SHIFT_JIS, '</p>'),
    'docs/plain.txt': bytesOf('Café ', SHIFT_JIS),
  });
  const { chunks, warnings } = await call('ingest', { path: 'docs' });
  expect(warnings).toEqual([expect.stringContaining('plain.txt is not valid UTF-8')]);
  const read = JSON.stringify(await Promise.all(chunks.map((id) => call('read_memory', { id }))));
  expect(read).toMatch(/Tokyo 日本.*Café \uFFFD/);
});

test("an agent's file and the settings are left alone if they did not decode", async () => {
  const bytes = bytesOf('{"editor_url": "edit://', GBK, '"}');
  const machine = scratchMachine();
  writeFiles(machine.home, { '.cursor/mcp.json': bytes });
  expect(machine.connect(['cursor'])[0].problems).toMatchObject([{ message: NOT_UTF_8 }]);
  expect(readFileSync(join(machine.home, '.cursor/mcp.json'))).toEqual(bytes);

  const { platform, home } = await indexedProject({ 'a.py': 'x = 1\n' });
  writeFiles(home.root, { 'settings.json': bytes });
  platform.settings.reload();
  expect(platform.settings.problems).toEqual([NOT_UTF_8]);
  expect(() => platform.settings.update({ port: 8000 })).toThrow('not valid UTF-8');
  expect(readFileSync(home.settings)).toEqual(bytes);
});
