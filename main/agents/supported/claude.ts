import { join } from 'node:path';
import type { AgentDescription, Machine } from '../description';
import { CLAUDE_STYLE_REPLIES, claudeStyleHooks, hookGroup } from './shapes';

const userFolder = ({ home, env }: Machine) => env.CLAUDE_CONFIG_DIR || join(home, '.claude');
const userServers = ({ home, env }: Machine) => join(env.CLAUDE_CONFIG_DIR || home, '.claude.json');

const TOOLS = { edit: 'Edit|Write|MultiEdit|NotebookEdit', shell: 'Bash|PowerShell' };
const OWN_TOOL = 'mcp__cairn__';

export const claude: AgentDescription = {
  id: 'claude',
  title: 'Claude Code',
  signs: (machine) => [userFolder(machine), userServers(machine)],
  layout(site) {
    const { project, bridge, hook } = site;
    const folder = project ? join(project, '.claude') : userFolder(site);
    const file = project ? join(project, '.mcp.json') : userServers(site);
    const settings = join(folder, 'settings.json');
    const items = claudeStyleHooks(site, TOOLS).concat([
      ['SubagentStart', hookGroup(hook('subagent-start'))],
      ['PreToolUse', hookGroup(hook('before-call'), `${OWN_TOOL}.*`)],
      ['PostToolUseFailure', hookGroup(hook('after-shell'), TOOLS.shell)],
    ]);
    return {
      servers: [{ file, list: 'mcpServers', value: bridge }],
      hooks: [{ file: settings, within: ['hooks'], items }],
      permissions: { file: settings, path: ['permissions', 'allow'], prefix: OWN_TOOL },
      skills: join(folder, 'skills'),
      // A new CLAUDE.md would hide the project's AGENTS.md.
      instructions: project
        ? [join(project, 'CLAUDE.md'), join(folder, 'CLAUDE.md'), join(project, 'AGENTS.md')]
        : [join(folder, 'CLAUDE.md')],
    };
  },
  replies: CLAUDE_STYLE_REPLIES,
  loads: [
    { files: /(^|\/)(CLAUDE(\.local)?\.md$|\.claude\/rules\/)/ },
    { files: /(^|\/)AGENTS\.md$/, unless: ['CLAUDE.md', 'CLAUDE.local.md', '.claude/CLAUDE.md'] },
  ],
  followsImports: true,
  memory: (machine, project) =>
    join(userFolder(machine), 'projects', project.replace(/[^a-zA-Z0-9]/g, '-'), 'memory'),
  transcripts: (machine) => ({
    paths: [join(userFolder(machine), 'projects')],
    depth: 2,
    names: /\.jsonl$/,
  }),
  clientName: /^claude-code/i,
  shellVariable: 'CLAUDECODE',
  sessionVariable: 'CLAUDE_CODE_SESSION_ID',
};
