import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { operations } from '../../../main/engine/operations';
import { jsonSchemaOf } from '../../../main/platform/registry/input';
import { indexedProject, testEngine } from '../../support/engine';
import { commitAll, scratchProject } from '../../support/scratch';

const LESSON = { task_type: 'bug', description: 'The rate was off', outcome: 'success' };

/** Input that the schema leaves optional, and the operation does not. */
const MORE = {
  recall: { query: 'rate' },
  record_experience: { ...LESSON, lessons: ['Round the rate once, after adding the tax.'] },
  fleet_publish_intent: { intent: { refactor: { pattern: 'change_signature' } } },
  fleet_record_episode: { intent: { refactor: { pattern: 'change_signature' } } },
};

/** These are about Cairn itself, or about the one thing that a path or an id of the caller's names. */
const PLACELESS =
  `attach_brain import_blackboard answer_plan report_step get_plan fleet_submit_verdict
  fleet_get_escalation fleet_resolve_escalation index_directory list_indexed_repositories watch_directory
  list_watched_paths unwatch_directory get_status check_job_status cancel_job
  get_session undo_session forget_session import_sessions`.split(/\s+/);

function sampleOf({ type, enum: choices, anyOf, items, properties, required = [], minimum = 1 }) {
  if (choices || anyOf) return choices?.[0] ?? sampleOf(anyOf[0]);
  if (type === 'array') return [sampleOf(items)];
  if (type === 'object')
    return Object.fromEntries(required.map((key) => [key, sampleOf(properties[key])]));
  return { integer: Math.max(1, minimum), number: 1, boolean: false }[type] ?? 'rate';
}

function outsider(engine) {
  const cwd = scratchProject({ 'mail.py': 'def send(): pass\n' }, 'mail');
  commitAll(cwd);
  return (name, input) =>
    engine.registry.call(name, input, { transport: 'http', cwd }).then(
      ({ result, toText }) => JSON.stringify(result) + toText(),
      ({ message, fix }) => `${message} ${fix}`,
    );
}

test("no operation gives a caller from an unindexed folder another's data, or stores anything", async () => {
  const engine = await indexedProject({ 'zebra.py': 'def rate(): return "zebra"\n' });
  const { call, home } = engine;
  await call('remember', { text: 'The rate is a zebra.' });
  await call('record_experience', { ...LESSON, lessons: ['Round the rate like a zebra, always.'] });
  await call('pause_work', { skill: 'zebra', phase: 1, next_step: 'Check the zebra.' });
  await call('propose_plan', { title: 'Zebra', size: 'large', steps: [{ description: 'Zebra.' }] });
  await call('fleet_add_task', { title: 'Zebra' });
  const files = () =>
    [home.brains, home.experience].map((each) => readdirSync(each, { recursive: true }).sort());
  const before = files();

  const ask = outsider(engine);
  for (const { name, input, audience } of operations) {
    if (audience === 'window') continue;
    const answer = await ask(name, { ...sampleOf(jsonSchemaOf(input)), ...MORE[name] });
    expect.soft(answer, name).not.toMatch(/zebra/i);
    if (!PLACELESS.includes(name)) expect.soft(answer, name).toContain('index_directory');
  }
  expect(files()).toEqual(before);
});

test('with nothing indexed, it reaches the global brain only by asking for it', async () => {
  const ask = outsider(await testEngine());
  const text = 'Prefer small commits.';
  expect(await ask('remember', { text })).toContain('index_directory');
  expect(await ask('remember', { text, scope: 'global' })).toContain('global:memory/');
  expect(await ask('recall', { query: 'commits', repo_id: 'global' })).toContain(text);
});

test('recall and remember name the repository that they answer for', async () => {
  const { call, text } = await indexedProject({ 'a.py': '' });
  expect(await text('remember', { text: 'Exports run nightly.' })).toContain(' in project.');
  expect(await call('remember', { text: 'Be brief.', scope: 'global' })).toMatchObject({
    repo_id: 'global',
  });
  expect(await call('recall', { query: 'exports' })).toMatchObject({
    repo_id: 'project',
    total: 1,
  });
  expect(await text('recall', { query: 'exports' })).toContain('Searched: project and the global');
});
