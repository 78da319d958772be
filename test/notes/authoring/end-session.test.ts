import { expect, test } from 'vitest';
import { findingsIn } from '../../../main/notes/authoring/findings/findings';
import { finished } from '../../../main/platform/slices';
import { turnsOf } from '../../../main/sessions/transcripts/messages';
import { FAKE_TOKEN, handBrain, logOf, snapshotOf } from './support';

const found = (transcript: string) => finished(findingsIn(turnsOf(transcript)));
const jsonl = (...records) => records.map((record) => JSON.stringify(record)).join('\r\n');
const DECISION = 'We decided to use SQLite because it needs no server.';
const NOISE = 'We decided that this output is only from a tool.';

test.each([
  ['decision', DECISION],
  ['preference', 'I prefer small commits with short subjects.'],
  ['preference', 'I want you to always ask before deleting branches.'],
  ['decision', "We're going to use streaming instead of one big read."],
  ['gotcha', 'The tests fail unless Docker is running.'],
  ['gotcha', 'The importer silently drops rows with no date.'],
  ['gotcha', 'The build fails unless NODE_ENV is set first.'],
  ['pattern', 'We always wrap handlers in a transaction.'],
  ['discovery', 'It turns out the cache is keyed by locale.'],
])('reads a %s in "%s"', (type, text) => {
  expect(found(`User: Hello there.\nUser: ${text} Thanks a lot!`)).toEqual([{ type, text }]);
});

test.each([
  'Should we always wrap handlers in a transaction?',
  "We haven't decided on a database for this yet.",
  'Assistant: Let me check whether it fails when run twice.',
  'Assistant: I prefer to read the file before editing.',
  'Assistant: Done. All 14 tests pass and I updated the README.',
  '```\n# we decided to use this in code only\n```',
])('finds nothing in "%s"', (text) => expect(found(text)).toEqual([]));

test.each([
  jsonl(
    { type: 'user', isMeta: true, message: { role: 'user', content: NOISE } },
    { type: 'user', message: { role: 'user', content: [{ type: 'tool_result', content: NOISE }] } },
    {
      type: 'user',
      message: { role: 'user', content: `<system-reminder>${NOISE}</system-reminder>` },
    },
    {
      type: 'assistant',
      message: { role: 'assistant', content: [{ type: 'text', text: DECISION }] },
    },
  ) + '\n{"type":"assis',
  jsonl(
    { type: 'response_item', payload: { role: 'developer', content: [{ text: NOISE }] } },
    { type: 'response_item', payload: { type: 'function_call_output', output: NOISE } },
    {
      type: 'response_item',
      payload: { role: 'assistant', content: [{ type: 'output_text', text: DECISION }] },
    },
    { type: 'event_msg', payload: { type: 'agent_message', message: DECISION } },
  ),
  jsonl(
    { type: 'tool.result', data: { content: NOISE } },
    { type: 'user.message', data: { content: DECISION } },
  ),
  JSON.stringify(
    {
      messages: [
        { type: 'info', content: NOISE },
        { type: 'gemini', content: DECISION },
      ],
    },
    null,
    2,
  ),
])("reads only what was said in an agent's own format (%#)", (transcript) => {
  expect(found(transcript)).toEqual([{ type: 'decision', text: DECISION }]);
});

test('stores each finding, or none if one is refused, and logs the teardown', async () => {
  const { call, folder, fieldsOf } = await handBrain();
  const refused = call('end_session', {
    session_id: 's',
    findings: [DECISION, `Use ${FAKE_TOKEN}`],
  });
  await expect(refused).rejects.toMatchObject({
    code: 'secret',
    message: expect.stringContaining('findings[1]'),
  });
  expect(snapshotOf(folder)).toEqual({});

  const findings = [DECISION, { text: 'Ports clash in CI.', type: 'gotcha' }];
  const { stored } = await call('end_session', { session_id: 's', findings });
  expect(fieldsOf(stored[1].id)).toMatchObject({ type: 'gotcha', session_origin: 's' });
  const teardown = { session_id: 's', memories_stored: 2, types: ['decision', 'gotcha'] };
  expect(logOf(folder).at(-1)).toMatchObject({ op: 'session_teardown', ...teardown });
});

test("stores a transcript's findings only once the Inbox accepts them", async () => {
  const { call, inbox, folder } = await handBrain();
  const memories = () =>
    Object.keys(snapshotOf(folder)).filter((path) => /^memory.*md$/.test(path));
  await call('end_session', { session_id: 's', transcript: 'User: hi\nAssistant: Hello!' });
  expect(await inbox()).toEqual([]);

  const transcript = `${DECISION}\nI prefer tabs in every Makefile.\nNever push straight to main.
    We decided to deploy with ${FAKE_TOKEN} for now.`;
  const { proposed } = await call('end_session', { session_id: 's', transcript });
  expect([proposed.length, memories()]).toEqual([3, []]);
  const settle = (index, action, text = '') =>
    call('settle_inbox_item', { item_id: proposed[index].item_id, action, text });
  await settle(0, 'accept');
  await settle(1, 'edit', 'Makefiles take tabs.');
  await settle(2, 'reject');
  expect(memories()).toHaveLength(2);
  expect((await call('end_session', { session_id: 's', transcript })).proposed).toEqual([]);

  await call('undo_inbox_item', { item_id: proposed[0].item_id });
  expect(memories()).toEqual(['memory/makefiles-take-tabs.md']);
});

test('undoing a proposal that repeated a memory leaves that memory as it was', async () => {
  const { call, folder } = await handBrain();
  const { proposed } = await call('end_session', { session_id: 's', transcript: DECISION });
  const { id } = await call('remember', { text: DECISION, ttl_days: 5 });
  const path = id.replace('global:', '');
  const before = snapshotOf(folder)[path];
  const { item_id } = proposed[0];
  await call('settle_inbox_item', { item_id, action: 'accept' });
  expect(snapshotOf(folder)[path]).not.toEqual(before);
  await call('undo_inbox_item', { item_id });
  expect(snapshotOf(folder)[path]).toEqual(before);
});
