import { join } from 'node:path';
import type { AgentDescription, Machine } from '../description';
import { CLAUDE_STYLE_REPLIES, claudeStyleHooks } from './shapes';

const userFolder = ({ home, env }: Machine) => env.CLAUDE_CONFIG_DIR || join(home, '.claude');
const userServers = ({ home, env }: Machine) => join(env.CLAUDE_CONFIG_DIR || home, '.claude.json');

export const claude: AgentDescription = {
  id: 'claude',
  title: 'Claude Code',
  signs: (machine) => [userFolder(machine), userServers(machine)],
  layout(site) {
    const { project, bridge } = site;
    const folder = project ? join(project, '.claude') : userFolder(site);
    const file = project ? join(project, '.mcp.json') : userServers(site);
    const items = claudeStyleHooks(site, 'Edit|Write|MultiEdit|NotebookEdit');
    return {
      servers: [{ file, list: 'mcpServers', value: bridge }],
      hooks: [{ file: join(folder, 'settings.json'), within: ['hooks'], items }],
      skills: join(folder, 'skills'),
      // A new CLAUDE.md would hide the project's AGENTS.md.
      instructions: project
        ? [join(project, 'CLAUDE.md'), join(folder, 'CLAUDE.md'), join(project, 'AGENTS.md')]
        : [join(folder, 'CLAUDE.md')],
    };
  },
  replies: CLAUDE_STYLE_REPLIES,
};
