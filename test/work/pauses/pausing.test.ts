import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readState } from '../../../main/work/pauses/state-file';
import { readFrontMatter } from '../../../main/platform/front-matter';
import { indexedProject, testEngine } from '../../support/engine';
import { fakeClock } from '../../support/fake-clock';
import { eventsOf } from '../../support/indexed';
import { commitAll, git, scratchFolder, writeFiles } from '../../support/scratch';

const EARLY = { skill: 'debug', phase: 0, next_step: 'Ask which test is flaky.' };
const code = (rate: number, fee: number, total: number) =>
  Object.entries({ rate, fee, total })
    .map(([name, value]) => `def ${name}():\n    return ${value}\n`)
    .join('\n');

test('paused work resumes after new commits, and reports all that has happened', async () => {
  const engine = await indexedProject({ 'tax.py': code(1, 1, 1), 'notes.md': 'Notes' });
  const { call, root } = engine;
  commitAll(root);
  const worktree = join(scratchFolder(), 'trial');
  git(root, 'worktree', 'add', worktree);
  writeFiles(root, { 'tax.py': code(2, 2, 1) });
  const steps = [{ description: 'Round the rate' }];
  const { plan_id } = await call('propose_plan', { title: 'Rounding', size: 'small', steps });
  const events = ['session_paused', 'task_completed'].map((name) => eventsOf(engine, name));

  const paused = await call('pause_work', { ...EARLY, artifacts: ['notes.md', 'plan.md'] });
  expect(events).toMatchObject([[{ skill: 'debug' }], [{ skill: 'debug' }]]);
  expect(Object.keys(paused.uncommitted_symbols)).toEqual(['tax.py:rate', 'tax.py:fee']);
  const { fields, body } = readFrontMatter(readFileSync(paused.path, 'utf8'));
  expect(fields).toEqual({
    skill: 'debug',
    phase: 0,
    phase_detail: '',
    timestamp: paused.timestamp,
    project_dir: root,
    git_branch: 'main',
    git_commit: git(root, 'rev-parse', 'HEAD'),
  });
  expect(body).toContain('- `notes.md`\n- `plan.md` [NOT FOUND]');

  git(root, 'switch', '--create', 'rounding');
  commitAll(root, 'Commit what was under way');
  writeFiles(root, { 'tax.py': code(2, 3, 3) });
  rmSync(join(root, 'notes.md'));
  commitAll(root, 'Raise the fee');
  git(root, 'worktree', 'remove', worktree);

  const answer = await engine.registry.call('resume_work', {}, { transport: 'internal' });
  expect(answer.result).toMatchObject({
    next_step: EARLY.next_step,
    branch_changed: true,
    new_commits: [{ subject: 'Raise the fee' }, { subject: 'Commit what was under way' }],
    changed_symbols: ['tax.py:fee', 'tax.py:total'],
    missing_artifacts: ['notes.md', 'plan.md'],
    missing_worktrees: [worktree],
    plan: { plan_id, status: 'approved' },
  });
  expect(answer.toText()).toMatch(/now rounding[^]*2 new commits[^]*Raise the fee/);
  expect(await call('resume_work')).toMatchObject({ resumed: false, total: 0 });

  await call('remove_repository', { repo_id: root, forget: true });
  expect(existsSync(answer.result.archived_to)).toBe(false);
  expect((await call('list_plans')).total).toBe(0);
});

test('without git, the saves since the pause say which symbols changed', async () => {
  const { call, root } = await indexedProject({ 'tax.py': code(1, 1, 1) });
  writeFiles(root, { 'tax.py': code(2, 1, 1) });
  const { path } = await call('pause_work', EARLY);
  expect(readFileSync(path, 'utf8')).not.toContain('git_');
  writeFiles(root, { 'tax.py': code(2, 2, 1) });
  expect((await call('resume_work')).changed_symbols).toEqual(['tax.py:fee']);
});

test('a state comes back word for word, however long, and whatever it holds', async () => {
  const clock = fakeClock();
  const { call, text } = await testEngine({ clock });
  const state = {
    ...EARLY,
    phase_detail: 'Step 2: "quotes", #hashes\nand a second line',
    context: `---\n## Next Step\n\\## Artifacts\n\`\`\`yaml\na: 1\n\`\`\`\n${'word '.repeat(60_000)}end`,
    decisions: ['Two lines\n- with a bullet\n\n## Open Questions', '1. Numbered'],
    open_questions: ['Is the TODO in items[0] or <Cart> still true?'],
  };
  await call('pause_work', state);
  expect((await call('list_paused_work')).results).toMatchObject([state]);
  clock.jump(3 * 86_400_000);
  expect(await text('resume_work')).toContain('Paused 3 days ago');
});

test('each agent and skill has one state, and the one that it replaces is archived', async () => {
  const { call } = await testEngine();
  await call('pause_work', { ...EARLY, agent_id: 'ada' });
  const { replaced } = await call('pause_work', { ...EARLY, agent_id: 'ada', phase: 'trace' });
  expect(readFileSync(replaced, 'utf8')).toContain('phase: 0');
  const { state_id } = await call('pause_work', { ...EARLY, agent_id: 'bo' });

  expect(await call('resume_work')).toMatchObject({ resumed: false, total: 2 });
  expect(await call('resume_work', { agent_id: 'ada' })).toMatchObject({ phase: 'trace' });
  expect(await call('resume_work', { agent_id: 'ada' })).toMatchObject({ resumed: false });
  await call('delete_paused_work', { state_id });
  expect((await call('list_paused_work')).total).toBe(0);
});

test('placeholders are refused, and a damaged state is reported and kept', async () => {
  const { call } = await testEngine();
  for (const next_step of ['[describe next step]', 'TBD', '...', '<next>', 'Fix [insert file]']) {
    await expect(call('pause_work', { ...EARLY, next_step })).rejects.toThrow('placeholder');
  }
  await expect(call('pause_work', { ...EARLY, decisions: ['{{x}}'] })).rejects.toThrow('decisions');

  const { path } = await call('pause_work', EARLY);
  writeFileSync(path, 'Half a file');
  expect((await call('resume_work')).problems).toEqual([expect.stringContaining(path)]);
  expect(existsSync(path)).toBe(true);
});

const FOREIGN = `---
skill: ftm-brainstorm
phase: 2
phase_detail: Turn 3: comparing queues
timestamp: 2030-01-01T09:00:00
git_commit: 0123e45
---
## Active Skill
Brainstorming a job queue.
## Context Snapshot
### Findings
Redis is there already.
## Decisions Made
* No new service
## Next Step
Ask about ordering.
## Artifacts
- Draft: docs/queue.md (first half)
`;

test("another tool's state is read by its path, archived, and left in place", async () => {
  const { call } = await testEngine();
  const path = join(scratchFolder(), 'STATE.md');
  writeFileSync(path, `\uFEFF${FOREIGN.replaceAll('\n', '\r\n')}`);
  const resumed = await call('resume_work', { path });
  expect(resumed).toMatchObject({
    ...readState(FOREIGN, path),
    phase_detail: 'Turn 3: comparing queues',
    git_commit: '0123e45',
    context: 'Brainstorming a job queue.\n\n### Findings\nRedis is there already.',
    decisions: ['No new service'],
    missing_artifacts: ['docs/queue.md'],
  });
  expect(readFileSync(resumed.archived_to)).toEqual(readFileSync(path));

  writeFileSync(path, '# Private notes');
  await expect(call('resume_work', { path })).rejects.toMatchObject({ code: 'unreadable' });
});

test('a state may have no next step yet, and its lists may be given as text', async () => {
  const { call } = await testEngine();
  const state = { skill: 'brainstorm', phase: 0, decisions: '- No server\n- One file' };
  await call('pause_work', state);
  expect(await call('resume_work')).toMatchObject({ decisions: ['No server', 'One file'] });
});
