import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Attempt } from '../../main/history/replay/attempt';
import { eventsOf } from '../support/indexed';
import { committedProject, following } from './support';

const STEPS = Array.from({ length: 8 }, (_, index) => `        self.step${index}(rows)\n`).join('');
const store = ({ first = 'rows = fetch()', last = 'return rows' } = {}) =>
  `class Store:\n    def load(self):\n        ${first}\n${STEPS}        ${last}\n`;
const CACHED = { first: 'rows = cached(fetch)' };

async function storeProject() {
  const project = await following(committedProject({ 'a.py': store() }));
  const hook = async (session_id: string, event: string, more = {}) => {
    const input = { agent: 'claude', session_id, event, ...more };
    const caller = { transport: 'internal', cwd: project.root };
    return (await project.registry.call('run_hook', input, caller)).result.text;
  };
  const edits = (...passages: string[]) => ({ edits: [{ path: 'a.py', passages }] });
  return {
    ...project,
    prompt: (session) => hook(session, 'prompt', { prompt: 'Make `Store.load` faster' }),
    beforeEdit: (session, ...passages) => hook(session, 'before-edit', edits(...passages)),
    edit(session: string, version) {
      writeFileSync(join(project.root, 'a.py'), store(version));
      return hook(session, 'after-edit', edits());
    },
    explain: () => project.call('annotate_episode', { symbol: 'load', reason: 'Stale rows.' }),
  };
}

const deadEndsIn = (text: string) => text.match(/Dead end/g)?.length ?? 0;

test('without a reason, a dead end is told only at its lines, once, and not to its author', async () => {
  const { edit, prompt, beforeEdit } = await storeProject();
  for (const version of [{ first: 'rows = cached()' }, CACHED, {}]) await edit('own', version);
  expect(deadEndsIn(await beforeEdit('own', 'rows = fetch()'))).toBe(0);

  const told = [
    await prompt('later'),
    await beforeEdit('later'),
    await beforeEdit('later', 'return rows'),
    await beforeEdit('later', 'rows = fetch()'),
    await beforeEdit('later', 'rows = fetch()'),
  ];
  expect(told.map(deadEndsIn)).toEqual([0, 0, 0, 1, 0]);
  expect(told[3]).toContain('cached(fetch)');
  expect(await edit('own', CACHED)).not.toContain('dead end');
  await edit('own', {});
  expect(await edit('other', CACHED)).toContain('back to a dead end');
});

test('with a reason, it is told once by whichever hook comes first', async () => {
  const { edit, explain, prompt, beforeEdit } = await storeProject();
  for (const version of [CACHED, {}]) await edit('own', version);
  await explain();
  const timesTold = (...texts: string[]) =>
    texts.map((text) => text.split('Stale rows').length - 1);
  expect(timesTold(await prompt('own'), await beforeEdit('own'))).toEqual([0, 0]);
  expect(timesTold(await prompt('a'), await beforeEdit('a'), await prompt('a'))).toEqual([1, 0, 0]);
  expect(timesTold(await beforeEdit('b'), await prompt('b'))).toEqual([1, 0]);
});

test('a refused change is known again after another line has changed', async () => {
  const project = await storeProject();
  const { edit, explain, deadEnds } = project;
  const reached = eventsOf(project, 'dead_end_reached');
  for (const version of [CACHED, {}]) await edit('own', version);
  await explain();
  const last = 'return sorted(rows)';
  await edit('later', { last });
  await project.commit();
  expect(await edit('later', { first: 'rows = fetch(all=True)', last })).toBe('');
  expect(await edit('later', { ...CACHED, last })).toMatch(/dead end.*Stale rows/);
  expect(await deadEnds('load')).toEqual([]);
  expect(await edit('later', { ...CACHED, last: 'return list(rows)' })).toBe('');
  expect(reached).toMatchObject([{ symbol_id: 'a.py:Store.load', reason: 'Stale rows.' }]);

  await edit('later', { first: 'rows = stream()', last });
  expect(await deadEnds('load')).toMatchObject([{ reason: 'Stale rows.' }]);
});

test('what one worktree backed out is no dead end where it is on the disk', async () => {
  const project = await storeProject();
  await project.save(store(CACHED));
  const side = join(project.root, '../side');
  await project.git('worktree', 'add', '--quiet', '-b', 'side', side);
  await project.history.caughtUp({ root: side });
  for (const version of [CACHED, {}]) {
    writeFileSync(join(side, 'a.py'), store(version));
    await project.history.caughtUp({ root: side });
  }
  const deadEndsAt = async (repo_id: string) =>
    (await project.call('get_symbol_context', { symbol: 'load', repo_id })).dead_ends.length;
  expect([await deadEndsAt(project.root), await deadEndsAt(side)]).toEqual([0, 1]);
});

test('a line that was commented out is a dead end once it has a reason', async () => {
  const { save, explain, deadEnds } = await storeProject();
  for (const version of [{ first: '# rows = fetch()' }, {}]) await save(store(version));
  expect(await deadEnds('load')).toEqual([]);
  await explain();
  expect(await deadEnds('load')).toHaveLength(1);
});

test.each([
  ['a.go', 'run()', 'run()\nfmt.Printf("%v (\\n", x)', true],
  ['a.rs', 'run();', 'dbg!(&x);\neprintln!("{x}");\nrun();', true],
  ['A.java', 'a();\nb();', 'System.out.println(x);\n/* a();\nb(); */', true],
  ['a.rb', 'run', 'binding.pry\nputs "x: #{x}"\nrun', true],
  ['a.php', 'run();', 'var_dump($x);\nrun();', true],
  ['a.py', 'if x:\n  run()', 'if x:\n  # run()\n  pass', true],
  ['a.py', 'run()', 'import pdb; pdb.set_trace()\nself.logger.debug(x)\nrun()', true],
  ['a.ts', 'run();', 'debugger;\nrun();', true],
  ['a.ts', 'console.log("Saved");', 'console.log("Done");', false],
  ['a.ts', 'run();', 'console.log(x); stop();\nrun();', false],
  ['a.ts', 'lock();\nrun();', 'run();', false],
  ['a.ts', 'run(1);', '// run(1);\nrun(2);', false],
  ['a.py', 'x = a // 2', 'print(a)\nx = a // 3', false],
  ['a.py', 'if x:\n  a()\nb()', 'if x:\n  a()\n  b()', false],
])('in %s, going from %j to %j is a probe: %s', (path, before, after, isProbe) => {
  expect(new Attempt(path, before, after).isProbe).toBe(isProbe);
});

test('an insertion or a deletion is matched only in its own place', () => {
  const attempt = (after: string) => new Attempt('a.py', 'a()\nb()\nc()\nd()', after);
  const inserted = attempt('a()\nretry()\nb()\nc()\nd()');
  expect(inserted.isMadeIn('a( )\nretry()  # again\nb()\nz()')).toBe(true);
  expect(inserted.isMadeIn('a()\nb()\nc()\nretry()\nd()')).toBe(false);
  const deleted = attempt('a()\nc()\nd()');
  expect(deleted.isMadeIn('a()\nc()\nz()')).toBe(true);
  expect(deleted.isMadeIn('a()\nb(1)\nc()\nd()')).toBe(false);
});
