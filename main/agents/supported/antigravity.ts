import { join } from 'node:path';
import type { AgentDescription, HookReply } from '../description';
import { HOOK_TIMEOUT_SECONDS as timeout, hookGroup } from './shapes';

const EDITING_TOOLS = 'write_to_file|replace_file_content|multi_replace_file_content';

const reply: HookReply = (ephemeralMessage) => ({ injectSteps: [{ ephemeralMessage }] });

export const antigravity: AgentDescription = {
  id: 'antigravity',
  title: 'Antigravity',
  signs: ({ home }) =>
    ['antigravity', 'antigravity-cli', 'config'].map((name) => join(home, '.gemini', name)),
  layout({ project, home, bridge, hook }) {
    const folder = project ? join(project, '.agents') : join(home, '.gemini', 'config');
    return {
      servers: [{ file: join(folder, 'mcp_config.json'), list: 'mcpServers', value: bridge }],
      hooks: [
        {
          file: join(folder, 'hooks.json'),
          within: ['cairn'],
          // It can be told nothing after an edit, so notices wait for its next turn.
          items: [
            ['PreInvocation', { type: 'command', command: hook('start'), timeout }],
            ['PreInvocation', { type: 'command', command: hook('prompt'), timeout }],
            ['PostToolUse', hookGroup(hook('after-edit'), EDITING_TOOLS)],
            ['PostToolUse', hookGroup(hook('after-shell'), 'run_command')],
            ['Stop', { type: 'command', command: hook('turn-end'), timeout }],
          ],
        },
      ],
      skills: join(folder, 'skills'),
      instructions: [project ? join(project, 'AGENTS.md') : join(home, '.gemini', 'GEMINI.md')],
    };
  },
  replies: { start: reply, prompt: reply },
  loads: [{ files: /(^|\/)(AGENTS|GEMINI)\.md$|^\.agents?\/rules\// }],
  clientName: /antigravity/i,
  startRepeats: true,
};
