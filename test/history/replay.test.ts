import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventsOf } from '../support/indexed';
import { commitAll, scratchProject, writeFiles } from '../support/scratch';
import { committedProject, fold, following } from './support';

test('saves between two commits get their hints, and one is a dead end', async () => {
  const project = await following(committedProject());
  const recorded = eventsOf(project, 'episode_recorded');
  // Nothing is asked between the saves, so only the watcher can have seen them.
  for (const [index, version] of [1, 2, 1].entries()) {
    writeFiles(project.root, { 'a.py': fold(version) });
    await expect.poll(() => recorded.length, { interval: 10 }).toBe(index + 1);
  }
  writeFiles(project.root, { 'a.py': fold(3) });
  commitAll(project.root, 'Finish');

  const episodes = await project.replay();
  expect(episodes.map(({ narrative_hint }) => narrative_hint)).toEqual([
    'committed',
    'working_tree_save',
    'iterative_refinement',
    'attempted_and_reverted',
    'pre_commit_finalization',
    'committed',
  ]);
  expect(episodes.map(({ timestamp }) => timestamp)).toEqual(
    episodes.map(({ timestamp }) => timestamp).sort(),
  );
  expect(episodes[2]).toMatchObject({ kind: 'working_tree', branch: 'main', dead_end: true });
  expect(episodes[2].diff).toContain('-    return sum(items) + 1\n+    return sum(items) + 2');
  expect(episodes[3]).toMatchObject({
    ast_hash: episodes[1].ast_hash,
    returns_to: episodes[1].episode_id,
  });
  expect(episodes[5]).toMatchObject({ author: 'Test', message: 'Finish' });

  expect(await project.hints({ include_working_tree: false })).toEqual(['committed', 'committed']);
  expect(await project.hints({ limit: 2, offset: 1 })).toEqual([
    'attempted_and_reverted',
    'pre_commit_finalization',
  ]);
  expect(await project.hints({ to: 'HEAD~1' })).toEqual(['committed']);
  expect(await project.hints({ symbol: 'other' })).toEqual(['committed']);
  expect(await project.hints({ symbol: 'other', compress: false })).toEqual([
    'committed',
    ...Array(4).fill('no_change'),
  ]);
  await expect(project.replay({ from: 'no-such-tag' })).rejects.toMatchObject({
    code: 'invalid_params',
  });
  expect(await project.text('get_episode_replay', { symbol: 'fold' })).toMatch(
    /iterative_refinement \(dead end\)\n {2}- .* 1\n {2}\+ .* 2\n/,
  );
  expect((await project.call('get_timeline', { symbol: 'fold' })).total).toBe(5);
});

test('a dead end keeps its reason, and the agent that reaches it again is told', async () => {
  const project = await following(committedProject());
  const reached = eventsOf(project, 'dead_end_reached');
  await project.save(fold(1));
  await project.git('restore', 'a.py');
  await project.call('annotate_episode', {
    symbol: 'fold',
    reason: 'Off by one.',
    agent_id: 'ada',
  });
  expect(await project.deadEnds()).toMatchObject([
    { reason: 'Off by one.', diff: expect.stringContaining('+ 1') },
  ]);
  expect(await project.text('get_symbol_context', { symbol: 'fold' })).toContain('Off by one.');
  expect(await project.text('get_context', { prompt: 'Please fix fold for me' })).toMatch(
    /a\.py:fold.*\n.*Off by one/,
  );
  expect(reached).toEqual([]);

  await project.save(fold(1));
  expect(reached).toMatchObject([{ symbol_id: 'a.py:fold', reason: 'Off by one.' }]);
  expect(await project.text('get_status', { agent_id: 'ada' })).toMatch(/dead end.*Off by one/);

  await project.save(fold(0));
  await project.call('get_status', { agent_id: 'bob' });
  await project.save(fold(1));
  project.history.attribute({ root: project.root, path: 'a.py' }, 'bob');
  expect(await project.text('get_status', { agent_id: 'ada' })).not.toContain('dead end');
  expect(await project.text('get_status', { agent_id: 'bob' })).toContain('dead end');

  await project.commit();
  expect(await project.deadEnds()).toEqual([]);
  await expect(
    project.call('annotate_episode', { episode_id: 999, reason: 'Why' }),
  ).rejects.toMatchObject({ code: 'not_found' });
});

test('the dead ends that have a reason are one list until it changes', async () => {
  const project = await following(committedProject());
  const listed = () => project.history.explainedDeadEnds('project');
  await project.save(fold(1));
  await project.save(fold(0));
  expect(listed()).toEqual([]);
  await project.call('annotate_episode', { symbol: 'fold', reason: 'Off by one.' });
  const first = listed();
  expect(first).toMatchObject([
    { symbol_id: 'a.py:fold', file_path: 'a.py', reason: 'Off by one.' },
  ]);
  await project.save(fold(2));
  expect(listed()).toBe(first);
  await project.save(fold(1));
  await project.commit();
  expect(listed()).toEqual([]);
});

test('a reason is removed from wherever it shows, and others stay', async () => {
  const project = await following(committedProject());
  const reasons = () => project.history.explainedDeadEnds('project').map(({ reason }) => reason);
  for (const [index, reason] of ['Off by one.', 'Slow.'].entries()) {
    await project.save(fold(index + 1));
    await project.save(fold(0));
    const { episode_id } = (await project.replay({ compress: false })).at(-1);
    await project.call('annotate_episode', { episode_id, reason });
  }
  const showing = async () =>
    (await project.replay({ compress: false })).filter(({ reason }) => reason === 'Slow.');
  const [attempt, backOut] = await showing();
  expect(backOut.narrative_hint).toBe('attempted_and_reverted');

  await project.call('remove_annotation', { episode_id: attempt.episode_id, reason: 'Slow.' });
  expect(await showing()).toEqual([]);
  expect(reasons()).toEqual(['Off by one.']);
  await expect(
    project.call('remove_annotation', { episode_id: 999, reason: 'Slow.' }),
  ).rejects.toMatchObject({ code: 'not_found' });
});

test('a revert commit makes a dead end, and no save', async () => {
  const project = await following(committedProject());
  await project.save(fold(1));
  await project.commit();
  await project.git('revert', '--no-edit', 'HEAD');
  const episodes = await project.replay();
  expect(episodes.map(({ kind }) => kind)).toEqual(['commit', 'working_tree', 'commit', 'commit']);
  await project.call('annotate_episode', { episode_id: episodes[3].episode_id, reason: 'Slow.' });
  expect(await project.deadEnds()).toMatchObject([
    { episode_id: episodes[2].episode_id, reason: 'Slow.' },
  ]);
});

test('half-typed code, conflict markers and formatting change nothing', async () => {
  const root = scratchProject({
    'a.py': fold(0),
    'b.ts': 'class A {\n  one() {\n    return 1;\n  }\n  two() {}\n}\n',
  });
  const project = await following(root);
  await project.save(fold('('));
  await project.save('def fold(items):\n');
  await project.save(`def fo`);
  await project.save(`<<<<<<< HEAD\n${fold(1)}=======\n${fold(2)}>>>>>>> topic\n`);
  await project.save('class A {\n  one() {\n    if (x) {\n  }\n  two() {}\n}\n', 'b.ts');
  await project.save(`\uFEFF# Why.\n${fold('(0)')}`.replaceAll('\n', '\r\n'));
  expect(project.told()).toEqual([]);
  expect(await project.hints({ compress: false })).toEqual(Array(5).fill('no_change'));

  // With no git, the first change still has the version before it.
  await project.save(fold(1));
  expect(await project.replay()).toMatchObject([
    { diff: expect.stringContaining('-    return sum(items) + (0)') },
  ]);
  expect(await project.deadEnds()).toEqual([]);
});

test('a symbol is followed through renames and moves, and found once it is deleted', async () => {
  const project = await following(committedProject());
  const body = '(items):\n    return sum(items) + 0\n';
  await project.save(fold(0).replace('fold', 'total'));
  await project.commit();
  await project.git('mv', 'a.py', 'b.py');
  await project.commit();
  await project.save(`def total${body}`, 'c.py');
  await project.save('def other():\n    return 0\n', 'b.py');
  await project.commit();

  const commitsOf = async (symbol) =>
    (await project.call('get_timeline', { symbol, include_working_tree: false })).results.map(
      ({ change }) => change,
    );
  expect(await commitsOf('total')).toEqual(['added', 'renamed', 'moved', 'moved']);
  expect(await project.call('get_timeline', { symbol: 'fold' })).toMatchObject({
    symbol: { id: 'c.py:total' },
    earlier_names: ['a.py:fold', 'a.py:total', 'b.py:total'],
  });

  await project.save('def fold():\n    raise Exception("Another one")\n', 'a.py');
  expect(await project.hints()).toEqual(['working_tree_save']);

  rmSync(join(project.root, 'c.py'));
  await project.commit();
  expect(await commitsOf('total')).toEqual(['added', 'renamed', 'moved', 'moved', 'removed']);
  expect(await project.call('get_episode_replay', { symbol: 'c.py:total' })).toMatchObject({
    deleted: true,
  });
  await expect(commitsOf('totl')).rejects.toMatchObject({ code: 'not_found' });
});

const TOTAL =
  '(items, start):\n    for item in items:\n        start += item * 2\n    return start\n';

test.each(['cut', 'paste'])(
  'a move in two saves is one move, when the %s comes first',
  async (first) => {
    const project = await following(committedProject({ 'a.py': `X = 1\ndef fold${TOTAL}` }));
    const cut = () => project.save('X = 1\n');
    const paste = () => project.save(`def fold${TOTAL}`, 'b.py');
    for (const step of first === 'cut' ? [cut, paste] : [paste, cut]) await step();
    expect(await project.replay()).toMatchObject([
      { change: 'added' },
      { change: 'moved', previous_id: 'a.py:fold', narrative_hint: 'working_tree_save' },
    ]);
    expect(await project.deadEnds()).toEqual([]);
  },
);

test('after a rename that leaves a stub, both names have the past, and a helper has none', async () => {
  const project = await following(committedProject({ 'a.py': `def fold${TOTAL}` }));
  const stub = 'def fold(items, start):\n    return total(items, twice(start))\n';
  await project.save(`def total${TOTAL}\n${stub}\ndef twice(start):\n    return start * 2\n`);
  await project.commit();
  const changesOf = async (symbol) =>
    (await project.replay({ symbol })).map(({ change }) => change);
  expect(await changesOf('total')).toEqual(['added', 'renamed', 'renamed']);
  expect(await changesOf('fold')).toEqual(['added', 'changed', 'changed']);
  expect(await changesOf('twice')).toEqual(['added', 'added']);
  const timeline = await project.call('get_timeline', { symbol: 'total' });
  expect(timeline.earlier_names).toEqual(['a.py:fold']);
});
