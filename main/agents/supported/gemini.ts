import { join } from 'node:path';
import type { AgentDescription, Machine } from '../description';
import type { HookEvent } from '../hooks/events';
import { contextFor, forPerson, HOOK_TIMEOUT_SECONDS, hookGroup } from './shapes';

const userFolder = ({ home, env }: Machine) => join(env.GEMINI_CLI_HOME || home, '.gemini');

export const gemini: AgentDescription = {
  id: 'gemini',
  title: 'Gemini CLI',
  signs: (machine) => [userFolder(machine)],
  layout(site) {
    const { project, home, bridge, hook } = site;
    const folder = project ? join(project, '.gemini') : userFolder(site);
    const file = join(folder, 'settings.json');
    // Its timeouts are in milliseconds.
    const group = (event: HookEvent, matcher?: string) =>
      hookGroup(hook(event), matcher, HOOK_TIMEOUT_SECONDS * 1000);
    return {
      servers: [{ file, list: 'mcpServers', value: bridge }],
      hooks: [
        {
          file,
          within: ['hooks'],
          items: [
            ['SessionStart', group('start')],
            ['BeforeAgent', group('prompt')],
            ['AfterTool', group('after-edit', 'write_file|replace')],
            ['AfterTool', group('after-shell', 'run_shell_command')],
            ['BeforeTool', group('before-call', '^mcp_cairn_')],
            ['AfterAgent', group('turn-end')],
            ['SessionEnd', group('end')],
          ],
        },
      ],
      // It reads Codex's folder too, and warns of a skill that is in both.
      skills: join(project ?? home, '.agents', 'skills'),
      instructions: [join(project ?? folder, 'GEMINI.md')],
    };
  },
  replies: {
    start: contextFor('SessionStart'),
    prompt: contextFor('BeforeAgent'),
    'after-edit': contextFor('AfterTool'),
    'after-shell': contextFor('AfterTool'),
    'turn-end': forPerson,
  },
  loads: [{ files: /(^|\/)GEMINI\.md$/ }],
  followsImports: true,
  transcripts: (machine) => ({
    paths: [join(userFolder(machine), 'tmp')],
    depth: 3,
    names: /\/chats\/[^/]+\.jsonl?$/,
  }),
  clientName: /^gemini/i,
  shellVariable: 'GEMINI_CLI',
  // `PreCompress` fires before every request, whether or not anything is then compressed.
  summaries: /<state_snapshot>[^"]{0,2000}/g,
};
