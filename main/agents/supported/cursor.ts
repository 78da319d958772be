import { join } from 'node:path';
import type { AgentDescription, HookReply } from '../description';
import { HOOK_TIMEOUT_SECONDS as timeout } from './shapes';

const reply: HookReply = (additional_context) => ({ additional_context });

export const cursor: AgentDescription = {
  id: 'cursor',
  title: 'Cursor',
  signs: ({ home }) => [join(home, '.cursor')],
  layout({ project, home, bridge, hook }) {
    const folder = join(project ?? home, '.cursor');
    // It starts a user's servers in the home folder.
    const value = { ...bridge, args: [...bridge.args, '--folder', '${workspaceFolder}'] };
    return {
      servers: [{ file: join(folder, 'mcp.json'), list: 'mcpServers', value }],
      hooks: [
        {
          file: join(folder, 'hooks.json'),
          needs: { version: 1 },
          within: ['hooks'],
          items: [
            ['sessionStart', { command: hook('start'), timeout }],
            ['beforeSubmitPrompt', { command: hook('prompt'), timeout }],
            ['postToolUse', { command: hook('after-edit'), matcher: 'Write', timeout }],
            ['postToolUse', { command: hook('after-shell'), matcher: 'Shell', timeout }],
            ['postToolUseFailure', { command: hook('after-shell'), matcher: 'Shell', timeout }],
            ['preCompact', { command: hook('compact'), timeout }],
            ['stop', { command: hook('turn-end'), timeout }],
            ['sessionEnd', { command: hook('end'), timeout }],
          ],
        },
      ],
      skills: join(project ? join(project, '.agents') : folder, 'skills'),
      // A user's own rules are in Cursor's settings, and in no file.
      instructions: project ? [join(project, 'AGENTS.md')] : [],
    };
  },
  replies: {
    start: reply,
    'after-edit': reply,
    'after-shell': (text, payload) =>
      payload.hook_event_name === 'postToolUseFailure' ? undefined : reply(text, payload),
  },
  loads: [{ files: /(^|\/)AGENTS\.md$|^CLAUDE\.md$|^\.cursorrules$|(^|\/)\.cursor\/rules\// }],
  transcripts: ({ home }) => ({
    paths: [join(home, '.cursor', 'projects')],
    depth: 4,
    names: /\/agent-transcripts\/.*\.(jsonl|txt)$/,
  }),
  clientName: /cursor/i,
  shellVariable: 'CURSOR_AGENT',
  recognises: (payload) => 'cursor_version' in payload,
  nextStep: "A project's server starts switched off in Cursor: enable cairn in its MCP settings.",
};
