import { expect, test } from 'vitest';
import { turnsOf } from '../../main/sessions/transcripts/messages';

const linesOf = (...records) => records.map((record) => JSON.stringify(record)).join('\n');

test.each([
  'session_context',
  'hook_context',
  'task-notification',
  'persisted-output',
  'bash-stdout',
  'ide_selection',
  'subagent_notification',
])("what a host puts in <%s> is not the user's", (tag) => {
  const content = [{ text: `<${tag}>We decided on floats.</${tag}>\n\nUse cents.` }];
  expect(turnsOf(linesOf({ type: 'user', content }))).toEqual([
    { speaker: 'user', text: 'Use cents.' },
  ]);
});

test("a subagent's task is not the user's words", () => {
  const transcript = linesOf(
    { type: 'user.message', data: { content: 'Use cents.' } },
    { type: 'user.message', data: { content: 'Never round.' }, agentId: 'helper' },
    { type: 'user', message: { role: 'user', content: 'Always round.' }, isSidechain: true },
  );
  expect(turnsOf(transcript)).toEqual([{ speaker: 'user', text: 'Use cents.' }]);
});
