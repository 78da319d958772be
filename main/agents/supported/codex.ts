import { join } from 'node:path';
import type { AgentDescription, Machine } from '../description';
import { CLAUDE_STYLE_REPLIES, claudeStyleHooks, hookGroup } from './shapes';

const userFolder = ({ home, env }: Machine) => env.CODEX_HOME || join(home, '.codex');

export const codex: AgentDescription = {
  id: 'codex',
  title: 'Codex',
  signs: (machine) => [userFolder(machine)],
  layout(site) {
    const { project, home, bridge, hook } = site;
    const folder = project ? join(project, '.codex') : userFolder(site);
    // Its tool calls say who makes them, so it needs no `before-call`.
    const items = claudeStyleHooks(site, { edit: 'apply_patch|Edit|Write', shell: 'Bash' }).concat([
      ['SubagentStart', hookGroup(hook('subagent-start'))],
    ]);
    return {
      servers: [{ file: join(folder, 'config.toml'), list: 'mcp_servers', value: bridge }],
      hooks: [{ file: join(folder, 'hooks.json'), within: ['hooks'], items }],
      skills: join(project ?? home, '.agents', 'skills'),
      instructions: ['AGENTS.override.md', 'AGENTS.md'].map((name) =>
        join(project ?? folder, name),
      ),
    };
  },
  replies: CLAUDE_STYLE_REPLIES,
  loads: [
    { files: /(^|\/)AGENTS\.override\.md$/, onlyAbove: true },
    { files: /(^|\/)AGENTS\.md$/, unless: ['AGENTS.override.md'], onlyAbove: true },
  ],
  transcripts: (machine) => ({
    paths: ['sessions', 'archived_sessions'].map((name) => join(userFolder(machine), name)),
    depth: 4,
    names: /\.jsonl$/,
  }),
  clientName: /^codex/i,
  shellVariable: 'CODEX_THREAD_ID',
  nextStep: 'Codex skips new hooks until you trust them: type /hooks in it.',
};
