import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { addressOf } from '../../../main/code/repositories/identity/remotes';
import { testEngine } from '../../support/engine';
import { symbolsIn } from '../../support/indexed';
import { commitAll, git, scratchFolder, scratchProject, writeFiles } from '../../support/scratch';

const taxWith = (rate) => ({ 'tax.py': `def rate():\n    return ${rate}\n` });
const MAIL = { 'mail.py': 'def send(): pass\n' };

function committed(files, name = 'app') {
  const root = scratchProject(files, name);
  commitAll(root, `Begin ${root}`);
  return root;
}

function cloned(source: string, to = join(scratchFolder(), 'app'), ...flags: string[]) {
  git(dirname(to), 'clone', '--quiet', ...flags, `file://${source}`, to);
  return to;
}

function replaceWith(root: string, source: string) {
  rmSync(root, { recursive: true });
  cpSync(source, root, { recursive: true });
  return root;
}

function moved(root: string) {
  const to = join(scratchFolder(), 'renamed');
  renameSync(root, to);
  return to;
}

function withCommit(root: string, files) {
  writeFiles(root, files);
  commitAll(root);
  return root;
}

const index = (engine, path: string, options = {}) =>
  engine.call('index_directory', { path, wait: true, ...options });

const from =
  (engine, cwd: string) =>
  async (name: string, input = {}) =>
    (await engine.registry.call(name, input, { transport: 'http', cwd })).result;

const notesAt = async (engine, root: string) =>
  (await from(engine, root)('recall', { query: 'law' })).total;

const LESSON = {
  task_type: 'bug',
  description: 'Totals were off',
  outcome: 'success',
  lessons: ['Round the total once, after adding the tax.'],
};

const lessonsAt = async (engine, root: string) =>
  (await from(engine, root)('recall', { query: 'total', source: 'lesson' })).total;

async function remembering(root: string) {
  const engine = await testEngine();
  await index(engine, root);
  await from(engine, root)('remember', { text: 'The `rate` is fixed by law.' });
  return engine;
}

async function restarted(engine, meanwhile = () => {}) {
  await engine.close();
  meanwhile();
  return testEngine({ home: engine.home });
}

const upstream = () => withCommit(committed(taxWith(1), 'upstream'), taxWith(2));
const withOrigin = (root: string, url: string) => (
  git(root, 'remote', 'set-url', 'origin', url),
  root
);
const gone = (root: string, other: string) => (rmSync(root, { recursive: true }), other);

type Case = () => [first: string, then: (first: string) => string];

const SAME: Record<string, Case> = {
  'a plain folder that is renamed': () => [scratchProject(taxWith(1), 'app'), moved],
  'a plain folder that is put back from a copy': () => [
    scratchProject(taxWith(1), 'app'),
    (root) => replaceWith(root, scratchProject({ ...taxWith(2), ...MAIL })),
  ],
  'a plain folder that gets git': () => [
    scratchProject(taxWith(1), 'app'),
    (root) => withCommit(root, MAIL),
  ],
  'a repository that is copied to another disk': () => [
    committed(taxWith(1)),
    (root) => gone(root, replaceWith(scratchProject({}, 'elsewhere'), root)),
  ],
  'a shallow clone in place of one with work of its own': () => {
    const source = upstream();
    return [
      withCommit(cloned(source), MAIL),
      (root) => cloned(source, gone(root, root), '--depth=1'),
    ];
  },
  'a history that is rewritten': () => [
    committed(taxWith(1)),
    (root) => (git(root, 'commit', '--amend', '--message', 'Anew'), moved(root)),
  ],
};

const OFFERED: Record<string, Case> = {
  'a second clone': () => {
    const source = upstream();
    return [cloned(source), () => cloned(source)];
  },
  'a fork, though the first has gone': () => {
    const source = upstream();
    return [
      cloned(source),
      (root) => gone(root, withOrigin(cloned(source), 'git@example.invalid:me/app')),
    ];
  },
  'a folder whose git is made anew': () => [
    committed(taxWith(1)),
    (root) => (rmSync(join(root, '.git'), { recursive: true }), withCommit(root, MAIL)),
  ],
};

const UNRELATED: Record<string, Case> = {
  'a repository with the same files at the old path': () => [
    committed(taxWith(1)),
    (root) => replaceWith(root, committed(taxWith(1))),
  ],
  'a repository without commits at the old path': () => [
    committed(taxWith(1)),
    (root) => (replaceWith(root, scratchProject(taxWith(1))), git(root, 'init', '--quiet'), root),
  ],
  'another plain folder at the old path': () => [
    scratchProject(taxWith(1), 'app'),
    (root) => replaceWith(root, scratchProject(MAIL)),
  ],
  'a project from the same template at the old path': () => {
    const template = upstream();
    const begun = (name: string) => {
      const root = withCommit(cloned(template), { [`${name}.py`]: '' });
      git(root, 'remote', 'rename', 'origin', 'template');
      git(root, 'remote', 'add', 'origin', `https://example.invalid/${name}.git`);
      return root;
    };
    return [begun('one'), (root) => replaceWith(root, begun('two'))];
  },
};

describe.each([
  ['keeps its notes', SAME, { repo_id: 'app', notes_offered_from: undefined }, 1],
  ['is offered the notes', OFFERED, { repo_id: 'app-2', notes_offered_from: ['app'] }, 0],
  ['starts empty', UNRELATED, { repo_id: 'app-2', notes_offered_from: undefined }, 0],
])('what %s', (_, cases, started, notes) => {
  test.each(Object.entries(cases))('%s', async (_, make) => {
    const [first, then] = make();
    const engine = await remembering(first);
    const root = then(first);
    expect(await index(engine, root)).toMatchObject(started);
    expect(await notesAt(engine, root)).toBe(notes);
    expect((await engine.call('recall', { query: 'law', repo_id: 'app' })).total).toBe(1);
  });
});

test('a repository keeps everything through a move, and the project at its old path gets none', async () => {
  const root = committed(taxWith(1));
  let engine = await remembering(root);
  const call = from(engine, root);
  for (const rate of ['0.111', '0.222']) {
    writeFiles(root, taxWith(rate));
    await call('get_episode_replay', { symbol: 'rate' });
  }
  await call('record_experience', LESSON);
  const { plan_id } = await call('propose_plan', {
    title: 'Tax',
    size: 'micro',
    steps: [{ description: 'Round it.' }],
  });
  await call('pause_work', { skill: 'debug', phase: 1, next_step: 'Check the rounding.' });
  const before = await call('get_episode_replay', { symbol: 'rate' });

  const elsewhere = moved(root);
  renameSync(committed(taxWith(7)), root);
  // Before anyone has said so, and after a restart too.
  await expect(notesAt(engine, root)).rejects.toThrow('now holds another project');
  engine = await restarted(engine);
  await expect(from(engine, root)('find_symbol', { name: 'rate' })).rejects.toThrow(
    'in no indexed repository',
  );
  expect((await engine.call('list_indexed_repositories')).results).toMatchObject([
    { freshness: 'missing' },
  ]);

  expect((await index(engine, root)).repo_id).toBe('app-2');
  const stranger = from(engine, root);
  expect(await notesAt(engine, root)).toBe(0);
  expect(JSON.stringify(await stranger('get_episode_replay', { symbol: 'rate' }))).not.toMatch(
    /0\.(111|222)\b/,
  );
  expect(await lessonsAt(engine, root)).toBe(0);
  expect(await stranger('resume_work')).toMatchObject({ resumed: false, total: 0 });

  expect((await index(engine, elsewhere)).repo_id).toBe('app');
  const owner = from(engine, elsewhere);
  expect(await lessonsAt(engine, elsewhere)).toBe(1);
  const diffsOf = ({ episodes }) => episodes.map(({ diff }) => diff);
  expect(diffsOf(await owner('get_episode_replay', { symbol: 'rate' }))).toEqual(diffsOf(before));
  expect((await owner('recall', { query: 'law' })).results).toMatchObject([
    { anchors: [{ state: 'changed' }] },
  ]);
  expect(await owner('resume_work')).toMatchObject({
    project_dir: elsewhere,
    plan: { plan_id, root: elsewhere },
    warnings: [],
  });
  expect((await engine.call('list_watched_paths')).results.map(({ path }) => path).sort()).toEqual(
    [root, elsewhere].sort(),
  );
});

test('the offer copies the notes, and can be undone after a restart', async () => {
  const first = committed(taxWith(1));
  const [engine, second] = [await remembering(first), cloned(first)];
  await engine.call('record_experience', LESSON);
  expect(await engine.text('index_directory', { path: second, wait: true })).toContain(
    'those of app',
  );
  const [{ item_id }] = (await engine.call('list_inbox')).results;
  await engine.call('settle_inbox_item', { item_id, action: 'copy' });
  expect((await from(engine, second)('recall', { query: 'law' })).results).toMatchObject([
    { anchors: [{ state: 'fresh' }] },
  ]);

  expect(await lessonsAt(engine, second)).toBe(1);

  const later = await restarted(engine);
  await later.call('undo_inbox_item', { item_id });
  expect([await notesAt(later, first), await notesAt(later, second)]).toEqual([1, 0]);
  expect([await lessonsAt(later, first), await lessonsAt(later, second)]).toEqual([1, 0]);
});

test.each([
  ['its record', [], { repo_id: 'api' }, 1],
  ['no record', ['repository.json'], { repo_id: 'api-3', notes_offered_from: ['api'] }, 0],
])(
  "after cairn.db is ruined, a brain with %s is never another's",
  async (_, lost, started, notes) => {
    const [one, two] = [committed(taxWith(1), 'api'), committed(MAIL, 'api')];
    const first = await remembering(one);
    const engine = await restarted(first, () => {
      writeFileSync(first.home.userDatabase, 'This is no database. '.repeat(100));
      for (const name of lost) rmSync(join(first.home.brains, 'api', name));
    });
    expect((await index(engine, two)).repo_id).toBe('api-2');
    expect(await index(engine, one)).toMatchObject(started);
    expect([await notesAt(engine, one), await notesAt(engine, two)]).toEqual([notes, 0]);
  },
);

test('a repository from before identities were recorded is known by its history', async () => {
  const root = committed(taxWith(1));
  const first = await remembering(root);
  await first.call('get_timeline', { symbol: 'rate' });
  let elsewhere;
  const engine = await restarted(first, () => {
    rmSync(join(first.home.brains, 'app/repository.json'));
    elsewhere = moved(root);
    renameSync(committed(MAIL), root);
  });
  expect((await index(engine, root)).repo_id).toBe('app-2');
  expect((await index(engine, elsewhere)).repo_id).toBe('app');
  expect(await symbolsIn(engine, { repo_id: 'app' })).toEqual(['tax.py:rate']);
});

test("an unrelated project takes another's id only when that is confirmed", async () => {
  const root = committed(taxWith(1));
  const engine = await remembering(root);
  replaceWith(root, committed(MAIL));
  await expect(index(engine, root, { repo_id: 'app' })).rejects.toMatchObject({
    code: 'confirmation_required',
  });
  await index(engine, root, { repo_id: 'app', confirm: true });
  expect(await notesAt(engine, root)).toBe(1);
});

test('a repository that was removed is not indexed unasked after a move', async () => {
  const root = committed(taxWith(1));
  const engine = await remembering(root);
  await engine.call('remove_repository', { repo_id: 'app' });
  for (const folder of [moved(root), committed(MAIL, 'mail')]) {
    await from(engine, folder)('run_hook', { event: 'start', agent: 'claude', session_id: folder });
  }
  expect((await engine.call('list_indexed_repositories')).results).toMatchObject([
    { repo_id: 'mail' },
  ]);
});

test("the brain's folder records root commits and remotes, and no credential", async () => {
  const root = committed(taxWith(1));
  git(root, 'remote', 'add', 'origin', 'https://me:hunter2zq@example.invalid/shop/app.git');
  const { home } = await remembering(root);
  expect(readdirSync(join(home.brains, 'app'))).toContain('repository.json');
  const text = readFileSync(join(home.brains, 'app/repository.json'), 'utf8');
  expect(text).not.toContain('hunter2zq');
  expect(JSON.parse(text)).toMatchObject({
    root,
    root_commits: [git(root, 'rev-parse', 'HEAD')],
    remotes: ['example.invalid/shop/app'],
  });
});

test.each([
  'git@example.invalid:Shop/app.git',
  'example.invalid:/shop/app',
  'ssh://git@example.invalid:2222/shop/app.git/',
  'https://token@example.invalid/shop/app',
  'https://me:p@ss/w:rd@example.invalid:443/shop/app.git',
  'https://example.invalid/shop/app.git?access_token=abc',
])('%s has the usual address', (url) => {
  expect(addressOf(url, '/work')).toBe('example.invalid/shop/app');
});

test.each([
  'ext::ssh -p secret host',
  'https://example.invalid/a?token=se@cret/x',
  'https://me:se?cret@example.invalid/a',
])('of %s nothing is kept', (url) => expect(addressOf(url, '/work')).toBeUndefined());
