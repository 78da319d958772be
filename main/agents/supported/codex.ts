import { join } from 'node:path';
import type { AgentDescription, Machine } from '../description';
import { CLAUDE_STYLE_REPLIES, claudeStyleHooks } from './shapes';

const userFolder = ({ home, env }: Machine) => env.CODEX_HOME || join(home, '.codex');

export const codex: AgentDescription = {
  id: 'codex',
  title: 'Codex',
  signs: (machine) => [userFolder(machine)],
  layout(site) {
    const { project, home, bridge } = site;
    const folder = project ? join(project, '.codex') : userFolder(site);
    const items = claudeStyleHooks(site, 'apply_patch|Edit|Write');
    return {
      servers: [{ file: join(folder, 'config.toml'), list: 'mcp_servers', value: bridge }],
      hooks: [{ file: join(folder, 'hooks.json'), within: ['hooks'], items }],
      skills: join(project ?? home, '.agents', 'skills'),
      instructions: [join(project ?? folder, 'AGENTS.md')],
    };
  },
  replies: CLAUDE_STYLE_REPLIES,
  nextStep: 'Codex skips new hooks until you trust them: type /hooks in it.',
};
