import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { indexedProject, testEngine } from '../../support/engine';
import { filesIn, graphOf, reportOf, symbolsIn } from '../../support/indexed';
import { commitAll, git, scratchFolder, scratchProject, writeFiles } from '../../support/scratch';

afterEach(() => vi.unstubAllEnvs());

const CODE = 'x = 1\n';

async function indexed(root: string, settings = {}) {
  const engine = await testEngine();
  await engine.call('update_settings', { settings });
  await engine.call('index_directory', { path: root, wait: true });
  const explain = (file_path: string) => engine.call('explain_file', { file_path });
  return { ...engine, explain };
}

describe('ignore rules', () => {
  test('ignored output stays out, source in a build folder gets in, and each rule is named', async () => {
    const root = scratchProject({
      'site/.gitignore': '# output\ngen/\n',
      'site/gen/a.js': CODE,
      'src/build/plan.ts': CODE,
      'third/lib.js': CODE,
    });
    commitAll(root);
    const engine = await indexed(root, { ignore: ['third/'] });

    expect(await filesIn(engine)).toEqual(['src/build/plan.ts']);
    expect(await engine.explain('site/gen/a.js')).toMatchObject({
      indexed: false,
      rule: { source: 'site/.gitignore', line: 2, pattern: 'gen/' },
    });
    expect((await engine.explain('third/lib.js')).message).toContain(
      '"third/" in the "ignore" setting',
    );
    expect(await engine.explain(join(root, 'src/build/plan.ts'))).toMatchObject({
      indexed: true,
      file_path: 'src/build/plan.ts',
      language: 'typescript',
    });
  });

  test('the files are exactly those that git lists', async () => {
    const paths = `a.py b.log.py out/a.py out/keep.py deep/out/a.py deep/top.py top.py docs/x/y/a.py
      lib/a.py lib/gen/a.py lib/gen/b.py lib/odd[1]/a.py only/a.py only/sub/b.py only/c.ts
      local.py global.py forced/a.py forced/b.py .hidden/a.py .../a.py Case.py`.split(/\s+/);
    const root = scratchProject({
      ...Object.fromEntries(paths.map((path) => [path, CODE])),
      '.gitignore':
        '\uFEFF*.log.py\r\nout/\r\n!out/keep.py\r\n/top.py\r\ndocs/**/a.py\r\ngen\r\nodd*\r\nforced/\r\ncase.py',
      'lib/.gitignore': '!gen\ngen/b.py\n!odd*\n',
      'only/.gitignore': '*\n!*/\n!*.py\n',
    });
    git(root, 'init', '--quiet');
    const excludes = scratchProject({ ignore: 'global.py\n' });
    git(root, 'config', 'core.excludesFile', join(excludes, 'ignore'));
    writeFiles(root, { '.git/info/exclude': 'local.py\n' });
    git(root, 'add', '--force', 'forced/a.py');

    const listed = git(root, 'ls-files', '--cached', '--others', '--exclude-standard').split('\n');
    const expected = listed.filter((path) => /\.(py|ts)$/.test(path)).sort();
    expect(expected).toEqual(expect.arrayContaining(['forced/a.py', 'lib/odd[1]/a.py']));
    expect(await filesIn(await indexed(root))).toEqual(expected);
  });

  test("a plain folder honours .gitignore and leaves out tools' folders, until told not to", async () => {
    const root = scratchProject({
      '.gitignore': 'gen/\n',
      'app.py': CODE,
      'gen/a.py': CODE,
      'node_modules/pkg/index.js': CODE,
      'sandbox/pyvenv.cfg': '',
      'sandbox/lib/six.py': CODE,
    });
    const engine = await indexed(root);
    expect(await filesIn(engine)).toEqual(['app.py']);
    expect((await engine.explain('node_modules/pkg/index.js')).message).toContain('defaults');
    expect((await engine.explain('sandbox/lib/six.py')).message).toContain('pyvenv.cfg');

    writeFiles(root, { '.cairnignore': '!gen/\n!node_modules/\n!sandbox/\napp.py\n' });
    expect(await filesIn(engine)).toEqual([
      'gen/a.py',
      'node_modules/pkg/index.js',
      'sandbox/lib/six.py',
    ]);
    writeFiles(root, { 'gen/b.py': CODE });
    expect(await filesIn(engine)).toContain('gen/b.py');
  });

  test('a change to .gitignore, to the setting or to what git tracks takes effect', async () => {
    const root = scratchProject({ 'a/a.py': CODE, 'b/b.py': CODE, '.gitignore': '' });
    git(root, 'init', '--quiet');
    const engine = await indexed(root);

    writeFiles(root, { '.gitignore': 'a/\n' });
    expect(await filesIn(engine)).toEqual(['b/b.py']);
    await engine.call('update_settings', { settings: { ignore: ['b'] } });
    expect(await filesIn(engine)).toEqual([]);
    git(root, 'add', '--force', 'a/a.py');
    await expect.poll(() => filesIn(engine)).toEqual(['a/a.py']);
  });

  test('a nested repository is read, whatever the outer one ignores within it', async () => {
    const root = scratchProject({ 'a.py': CODE, 'inner/b.py': CODE });
    commitAll(join(root, 'inner'));
    const engine = await indexed(root);
    expect(await filesIn(engine)).toEqual(['a.py', 'inner/b.py']);

    git(root, 'init', '--quiet');
    writeFiles(root, { '.gitignore': '*.py\n' });
    expect(await filesIn(engine)).toEqual(['inner/b.py']);
  });

  test('a git checkout is indexed where git is not installed', async () => {
    const root = scratchProject({ '.gitignore': 'b.py\n', 'a.py': CODE, 'b.py': CODE });
    commitAll(root);
    vi.stubEnv('PATH', scratchFolder());
    const engine = await indexed(root);
    expect(await filesIn(engine)).toEqual(['a.py']);
    expect(await reportOf(engine)).toMatchObject({ branch: 'main', freshness: 'fresh' });
  });
});

describe('files that cannot be indexed', () => {
  test('each is listed with its reason, and the rest are indexed', async () => {
    const root = scratchProject({
      'good.py': 'def good(): pass\n',
      'huge.js': 'var a = 1;'.repeat(1_100_000),
      'packed.js': 'function f(a){return a+1};'.repeat(400),
      'lib.min.js': CODE,
      'image.py': Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13, 1, 2]),
      'data.py': `KEY = "${'abc123'.repeat(2000)}"\ndef key(): return KEY\n`,
      'nul.py': 'def nul(): return "\0"\n',
    });
    symlinkSync('loop', join(root, 'loop'));
    symlinkSync('.', join(root, 'itself'));
    execFileSync('mkfifo', [join(root, 'pipe.py')]);
    const engine = await indexed(root);

    const { skipped, skipped_total } = await reportOf(engine);
    expect(Object.fromEntries(skipped.map((file) => [file.file_path, file.reason]))).toEqual({
      'huge.js': 'too_large',
      'packed.js': 'minified',
      'lib.min.js': 'minified',
      'image.py': 'binary',
      'pipe.py': 'unreadable',
      itself: 'symlink',
      loop: 'symlink',
    });
    expect(skipped_total).toBe(7);
    expect(await filesIn(engine)).toEqual(['data.py', 'good.py', 'nul.py']);
    expect((await engine.explain('loop')).message).toContain('symlink loop');
    expect((await engine.explain('huge.js')).message).toContain('max_file_bytes');
  });

  test.runIf(process.platform === 'linux')('a name that is not UTF-8 is listed', async () => {
    const root = scratchProject({});
    writeFileSync(Buffer.concat([Buffer.from(root), Buffer.from('/café.py', 'latin1')]), CODE);
    const engine = await indexed(root);
    expect((await reportOf(engine)).skipped).toMatchObject([
      { message: expect.stringContaining('UTF-8') },
    ]);
  });

  test('a file moves in and out of the graph as it crosses the size limit', async () => {
    const engine = await indexedProject({ 'a.py': `def a(): pass\n${'# padding\n'.repeat(200)}` });
    await engine.call('update_settings', { settings: { max_file_bytes: 1024 } });
    expect(await symbolsIn(engine)).toEqual([]);
    writeFiles(engine.root, { 'a.py': 'def a(): pass\n' });
    expect(await symbolsIn(engine)).toEqual(['a.py:a']);
    expect((await reportOf(engine)).skipped).toEqual([]);
  });

  test('nothing behind a symlink, and no file of credentials, reaches the index', async () => {
    const outside = scratchProject({ 'x.ts': 'export function MARKER_ONE() {}\n' });
    const root = scratchProject({ '.env': 'password: MARKER_TWO\n', 'lib/x.ts': CODE });
    symlinkSync(join(outside, 'x.ts'), join(root, 'link.ts'));
    const engine = await indexed(root);
    rmSync(join(root, 'lib'), { recursive: true });
    symlinkSync(outside, join(root, 'lib'));

    expect(await filesIn(engine)).toEqual([]);
    expect((await engine.explain('link.ts')).message).toContain('outside the repository');
    expect((await engine.explain('lib/x.ts')).reason).toBe('symlink');
    expect((await engine.explain('.env')).reason).toBe('credentials');
    for (const file_path of ['link.ts', 'lib/x.ts', '.env', join(outside, 'x.ts'), '../x.ts']) {
      const reading = engine.call('get_source_window', { file_path, start_line: 1, end_line: 1 });
      await expect(reading).rejects.toMatchObject({ code: expect.stringMatching(/^not_|path$/) });
    }
    await engine.close();
    const stored = readdirSync(engine.home.root).filter((name) => name.includes('.db'));
    const bytes = stored.map((name) => readFileSync(join(engine.home.root, name), 'latin1'));
    expect(bytes.join()).not.toMatch(/marker/i);
  });

  test('a half-typed file keeps what parses, and its problem is listed', async () => {
    const engine = await indexedProject({ 'a.py': 'def whole(): pass\n\ndef half(:\n' });
    expect(await symbolsIn(engine)).toContain('a.py:whole');
    expect((await reportOf(engine)).problems).toMatchObject([{ file_path: 'a.py', line: 3 }]);
  });

  test('a manifest counts as text, not as source', async () => {
    const engine = await indexed(scratchProject({ 'package.json': '{}', 'a.ts': CODE }));
    expect(await reportOf(engine)).toMatchObject({ files: 1, text_files: 1, skipped_total: 0 });
    expect((await reportOf(engine)).languages).toEqual({ typescript: 1 });
    expect((await engine.explain('package.json')).message).toContain('resolve imports');
    expect((await engine.explain('nowhere.ts')).reason).toBe('missing');
  });
});

test('every encoding and line end gives the same graph', async () => {
  const source = '# café\ndef größe():\n    pass\n\ndef use():\n    größe()\n';
  const engine = await indexedProject({ 'a.py': source });
  const expected = await graphOf(engine);
  const utf16 = Buffer.from(`\uFEFF${source}`, 'utf16le');
  const variants = [
    `\uFEFF${source}`,
    source.replaceAll('\n', '\r\n'),
    utf16,
    Buffer.from(utf16).swap16(),
  ];
  for (const variant of variants) {
    writeFiles(engine.root, { 'a.py': variant });
    expect(await graphOf(engine)).toEqual(expected);
  }
});

test('a path that git would quote keeps its exact name', async () => {
  const path = 'größe/値 one.py';
  const root = scratchProject({ [path]: 'def one(): pass\n' });
  commitAll(root);
  const engine = await indexed(root);
  writeFiles(root, { [path]: 'def two(): pass\n' });

  expect(await symbolsIn(engine)).toEqual([`${path}:two`]);
  const [latest] = (await engine.call('list_recent_activity')).results;
  expect(latest.files[0].file_path).toBe(path);
  expect(await engine.text('get_diff_impact')).toContain(path);
  expect(await engine.text('get_episode_replay', { symbol: 'two' })).toContain(path);
});
