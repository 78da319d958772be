import { join } from 'node:path';
import type { AgentDescription, HookReply, Machine } from '../description';
import type { HookEvent } from '../hooks/events';
import { CLAUDE_STYLE_REPLIES, HOOK_TIMEOUT_SECONDS } from './shapes';

const userFolder = ({ home, env }: Machine) => env.COPILOT_HOME || join(home, '.copilot');

const EDITING_TOOLS = 'edit|create|apply_patch|str_replace_editor';
const SHELLS = 'bash|powershell';

const forCli: HookReply = (additionalContext) => ({ additionalContext });

/** VS Code and the CLI read the same files, and want different replies. Only VS Code names events. */
function eitherWay(inEditor: HookReply, inCli = forCli): HookReply {
  return (text, payload) =>
    ('hookEventName' in payload || 'hook_event_name' in payload ? inEditor : inCli)(text, payload);
}

export const copilot: AgentDescription = {
  id: 'copilot',
  title: 'GitHub Copilot',
  signs: (machine) => [userFolder(machine), join(machine.home, '.vscode')],
  layout(site) {
    const { project, bridge, hook, platform } = site;
    const folder = project ? join(project, '.github') : userFolder(site);
    const file = project ? join(project, '.mcp.json') : join(folder, 'mcp-config.json');
    const item = (event: HookEvent, matcher?: string) => ({
      type: 'command',
      ...(matcher && { matcher }),
      [platform === 'win32' ? 'powershell' : 'bash']: hook(event),
      timeoutSec: HOOK_TIMEOUT_SECONDS,
    });
    return {
      servers: [{ file, list: 'mcpServers', value: bridge }],
      hooks: [
        {
          file: join(folder, 'hooks', 'cairn.json'),
          needs: { version: 1 },
          within: ['hooks'],
          items: [
            ['sessionStart', item('start')],
            ['userPromptTransformed', item('prompt')],
            ['subagentStart', item('subagent-start')],
            ['preToolUse', item('before-edit', EDITING_TOOLS)],
            ['preToolUse', item('before-call', 'cairn-.*')],
            ['postToolUse', item('after-edit', EDITING_TOOLS)],
            ['postToolUse', item('after-shell', SHELLS)],
            ['preCompact', item('compact')],
            ['agentStop', item('turn-end')],
            ['sessionEnd', item('end')],
          ],
        },
      ],
      skills: join(project ? join(project, '.agents') : folder, 'skills'),
      instructions: [join(folder, 'copilot-instructions.md')],
    };
  },
  replies: {
    start: eitherWay(CLAUDE_STYLE_REPLIES.start),
    'subagent-start': eitherWay(CLAUDE_STYLE_REPLIES['subagent-start']),
    prompt(text, payload) {
      const { transformedPrompt } = payload;
      if (typeof transformedPrompt === 'string') {
        return { modifiedTransformedPrompt: `${transformedPrompt}\n\n${text}` };
      }
      return 'hookEventName' in payload ? undefined : forCli(text, payload);
    },
    'before-edit': eitherWay(CLAUDE_STYLE_REPLIES['before-edit']),
    'after-edit': eitherWay(CLAUDE_STYLE_REPLIES['after-edit']),
    'after-shell': eitherWay(CLAUDE_STYLE_REPLIES['after-shell']),
  },
  loads: [{ files: /(^|\/)AGENTS\.md$|^(CLAUDE|GEMINI)\.md$|^\.github\// }],
  transcripts: (machine) => ({
    paths: [join(userFolder(machine), 'session-state')],
    depth: 2,
    names: /^\/[^/]+(\/events)?\.jsonl$/,
  }),
  clientName: /copilot|^visual studio code/i,
  shellVariable: 'COPILOT_AGENT_SESSION_ID',
  sessionVariable: 'COPILOT_AGENT_SESSION_ID',
  recognises: (payload) => 'hookEventName' in payload,
};
