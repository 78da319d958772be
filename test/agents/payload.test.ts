import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readPayload } from '../../main/agents/hooks/payload';
import { agentNamed } from '../../main/agents/supported';

const PATCH = '*** Begin Patch\n*** Update File: tax.py\n@@\n-old\n+new\n*** End Patch';

test.each([
  {
    session_id: 's',
    cwd: '/r',
    tool_name: 'Edit',
    tool_input: { file_path: 'tax.py', old_string: 'old' },
  },
  { session_id: 's', cwd: '/r', tool_name: 'apply_patch', tool_input: { command: PATCH } },
  { sessionId: 's', cwd: '/r', toolName: 'edit', toolArgs: '{"path": "tax.py", "old_str": "old"}' },
  { sessionId: 's', cwd: '/r', toolName: 'apply_patch', toolArgs: PATCH },
  {
    conversation_id: 's',
    workspace_roots: ['/r'],
    file_path: 'tax.py',
    edits: [{ old_string: 'old' }],
  },
  {
    conversationId: 's',
    workspacePaths: ['/r'],
    toolCall: {
      name: 'replace_file_content',
      args: { TargetFile: 'tax.py', TargetContent: 'old' },
    },
  },
  {
    trajectory_id: 's',
    cwd: '/r',
    tool_info: { file_path: 'tax.py', edits: [{ old_string: 'old' }] },
  },
])('each spelling of an edit reads the same: %j', (payload) => {
  const edits = [{ path: 'tax.py', passages: ['old'] }];
  expect(readPayload(payload)).toMatchObject({ session_id: 's', cwd: '/r', edits });
});

test('a tool that only reads makes no edit', () => {
  expect(readPayload({ tool_name: 'read_file', tool_input: { filePath: 'a' } }).edits).toEqual([]);
});

test('any JSON in any known field gives facts of the right types', () => {
  const field = fc.constantFrom('cwd', 'tool_name', 'tool_input', 'toolArgs', 'toolCall', 'edits');
  const property = fc.property(fc.dictionary(field, fc.jsonValue()), (payload) => {
    const { cwd = '', edits } = readPayload(payload);
    expect([typeof cwd, Array.isArray(edits)]).toEqual(['string', true]);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['devin', 'after-edit', { agent_action_name: 'post_write_code' }],
  ['cursor', 'after-shell', { hook_event_name: 'postToolUseFailure' }],
  ['copilot', 'prompt', { hookEventName: 'UserPromptSubmit' }],
])('%s has no reply at %s for a host that would drop it', (agent, event, payload) => {
  const reply = agentNamed(agent).replies[event];
  expect(reply('Words', payload)).toBeUndefined();
  expect(JSON.stringify(reply('Words', { hook_event_name: 'Any' }))).toContain('Words');
});
