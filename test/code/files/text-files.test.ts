import { mkdirSync, readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { languages } from '../../../main/code/languages';
import { textSymbols } from '../../../main/code/languages/text/symbols';
import { LANGUAGE_IDS } from '../../../main/platform/settings/schema';
import { indexedProject, testEngine } from '../../support/engine';
import { reportOf, symbolsIn } from '../../support/indexed';
import { commitAll, git, scratchProject, writeFiles } from '../../support/scratch';

const TOKEN = ['ghp', 'zq81Lm40Xv72Rt95Kd36Wn18Hs54Bc07Ye29'].join('_');

const notebook = (source, indent = 1) =>
  JSON.stringify(
    { cells: [{ cell_type: 'code', outputs: [], source }], nbformat: 4 },
    null,
    indent,
  );

test.each([
  ['a.md', '---\nt: 1\n---\n# A\n```\n# no\n```\n## B\nx\n\n## B\n', 'A 4-11, B 8-9, B#2 11-11'],
  ['a.rst', '===\nTop\n===\n\nSub\n---\nx\n', 'Top 1-7, Sub 5-7'],
  [
    'a.yml',
    'a:\n  b: |\n    no: 1\n  c:\n  - no: 1\n"d": {{ x }}\n',
    'a 1-5, a.b 2-3, a.c 4-5, d 6-6',
  ],
  ['a.json', '{\n"a": {\n"b": [{"no": 1}]},\n"c": 1, ', 'a 2-3, a.b 3-3, c 4-4'],
  ['a.toml', 'a = 1\n[b.c]\nd = 2\n', 'a 1-1, b.c 2-3, b.c.d 3-3'],
  ['a.sql', 'create table if not exists t (\n);\nCREATE OR REPLACE VIEW v AS\n', 't 1-2, v 3-3'],
  ['a.html', '{% block body %}\n<h2 id="x">Bills</h2>\n', 'body 1-2, Bills 2-2'],
  ['a.lua', 'function f() end', ''],
])('the outline of %s', (path, text, expected) => {
  const [, ...symbols] = textSymbols(path, text);
  const outline = symbols.map(({ key, startLine, endLine }) => `${key} ${startLine}-${endLine}`);
  expect(outline.join(', ')).toBe(expected);
});

test('text files are searched, read, outlined and followed, and stay out of the graph', async () => {
  const engine = await indexedProject({
    'retry.py': 'def retry_payment():\n    """Retries a failed payment."""\n',
    'deploy/app.yml': `queue:\n  retry_payment: 3\n  dead_letters: true\ngithub: ${TOKEN}\n`,
    ...Object.fromEntries(
      [...'abcdefghijkl'].map((name) => [`docs/${name}.md`, '# Failed payment\nWe retry it.\n']),
    ),
    ...Object.fromEntries(
      [...'abcdefgh'].map((name) => [`${name}.py`, `def ${name}(payment): retry`]),
    ),
  });
  const found = async (query) => (await engine.call('find_code', { query })).results;

  expect((await found('dead_letters'))[0]).toMatchObject({ file_path: 'deploy/app.yml', line: 3 });
  const paths = (await found('retry a failed payment')).map(({ file_path }) => file_path);
  expect(paths[0]).toBe('retry.py');
  expect(paths.filter((path) => path.endsWith('.md')).length).toBeLessThan(4);
  expect(await engine.text('get_file_outline', { file_path: 'app.yml' })).toContain('dead_letters');
  expect(
    (await engine.call('get_source_window', { symbol: 'docs/a.md:Failed payment' })).end_line,
  ).toBe(2);
  expect(await engine.text('get_source_window', { file_path: 'app.yml' })).not.toContain(TOKEN);
  expect((await engine.call('find_symbol', { name: 'retry_payment' })).total).toBe(1);
  expect(await reportOf(engine)).toMatchObject({ files: 9, text_files: 13 });

  writeFiles(engine.root, { 'deploy/app.yml': 'zebra: 1\n' });
  expect((await found('zebra'))[0].id).toBe('deploy/app.yml:zebra');
  await engine.close();
  const stored = readdirSync(engine.home.root).filter((name) => name.includes('.db'));
  const bytes = stored.map((name) => readFileSync(join(engine.home.root, name), 'latin1'));
  expect(bytes.join().toLowerCase()).not.toContain('zq81');
});

test('what is left unread is listed and counted by its reason', async () => {
  const root = scratchProject({
    '.gitmodules': '[submodule "ui"]\n\tpath = libs/ui\n',
    'huge.log': '',
    'notes.txt': Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13, 1, 2]),
    'broken.ipynb': '{"cells": [',
    'yarn.lock': 'a@1\n',
    'rows.csv': '1,2\n'.repeat(20_000),
    '.env.local': 'A=1\n',
    '.env.example': 'A=\n',
    'tls/site.key': 'x\n',
    'logo.png': 'x',
  });
  truncateSync(join(root, 'huge.log'), 500 * 1024 * 1024);
  mkdirSync(join(root, 'libs/ui'), { recursive: true });
  const engine = await testEngine();
  await engine.call('index_directory', { path: root, wait: true });

  const { skipped, skipped_by_reason } = await reportOf(engine);
  expect(Object.fromEntries(skipped.map((file) => [file.file_path, file.reason]))).toEqual({
    'huge.log': 'too_large',
    'notes.txt': 'binary',
    'broken.ipynb': 'parse_failed',
    'libs/ui': 'submodule',
    'yarn.lock': 'lock_file',
    'rows.csv': 'data',
    '.env.local': 'credentials',
    'tls/site.key': 'credentials',
  });
  expect(skipped_by_reason.credentials).toBe(2);
  expect(await engine.text('list_indexed_repositories')).toContain(
    '8 files skipped (2 credentials',
  );
});

test('a submodule is read once it is checked out', async () => {
  const library = scratchProject({ 'lib.py': 'def shared(): pass\n' });
  commitAll(library);
  const root = scratchProject({ 'a.py': 'x = 1\n' });
  commitAll(root);
  git(root, '-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', library, 'sub');
  git(root, 'submodule', '--quiet', 'deinit', '--force', 'sub');
  const engine = await testEngine();
  await engine.call('index_directory', { path: root, wait: true });
  expect((await reportOf(engine)).skipped_by_reason).toEqual({ submodule: 1 });

  git(root, 'submodule', '--quiet', 'update', '--init');
  await expect.poll(() => symbolsIn(engine)).toContain('sub/lib.py:shared');
  expect((await reportOf(engine)).skipped).toEqual([]);
});

test('code is known by its first line, its name, its cells or a setting', async () => {
  const cell = [
    '%matplotlib inline\n',
    'from tools import rotate\n',
    'def plot():\n',
    '    rotate()',
  ];
  const engine = await indexedProject({
    'tools.py': 'def rotate(): pass\n',
    nightly: '#!/usr/bin/env -S python3 -u\nfrom tools import rotate\ndef run(): rotate()\n',
    'study.ipynb': notebook(cell),
    'packed.ipynb': notebook(cell.join(''), 0),
    deploy: '#!/bin/bash\npush() { :; }\n',
    'lamp.ino': 'void blink() {}\n',
    Rakefile: 'def docs\nend\n',
    'old.inc': '<?php function legacy() {}\n',
  });
  const { results } = await engine.call('analyze_relationships', {
    symbol: 'rotate',
    relation: 'callers',
    possible: 'none',
  });
  expect(results.map(({ id, line }) => `${id} ${line}`)).toEqual([
    'nightly:run 3',
    'packed.ipynb:plot 1',
    'study.ipynb:plot 10',
  ]);
  expect(await symbolsIn(engine)).toEqual(
    expect.arrayContaining(['deploy:push', 'lamp.ino:blink()', 'Rakefile:docs']),
  );

  const map = (...file_languages) =>
    engine.call('update_settings', { settings: { file_languages } });
  await map('.inc=php');
  expect(await symbolsIn(engine)).toContain('old.inc:legacy');
  await map();
  expect(await symbolsIn(engine)).not.toContain('old.inc:legacy');
  await expect(map('.inc=cobol')).rejects.toMatchObject({
    fix: expect.stringContaining('.inc=php'),
  });
  const ids = languages.flatMap(({ id, isManifest }) => (isManifest ? [] : id));
  expect(LANGUAGE_IDS).toEqual([...ids.sort(), 'text']);
});
