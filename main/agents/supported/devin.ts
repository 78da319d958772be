import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentDescription, Layout, Machine, Site } from '../description';
import { CLAUDE_STYLE_REPLIES, claudeStyleHooks, configHome } from './shapes';

function userFolder(machine: Machine): string {
  const { home, env, platform = process.platform } = machine;
  const roaming = env.APPDATA || join(home, 'AppData', 'Roaming');
  return join(platform === 'win32' ? roaming : configHome(machine), 'devin');
}

const windsurfFolder = ({ home }: Machine) => join(home, '.codeium', 'windsurf');

export const devin: AgentDescription = {
  id: 'devin',
  title: 'Devin and Windsurf',
  signs: (machine) => [userFolder(machine), windsurfFolder(machine)],
  layout(site) {
    const { project, bridge } = site;
    const folder = project ? join(project, '.devin') : userFolder(site);
    const items = claudeStyleHooks(site, { edit: 'edit|write|Edit|Write', shell: 'exec|Bash' });
    const old = oldWindsurf(site);
    return {
      servers: [
        { file: join(folder, 'mcp_config.json'), list: 'mcpServers', value: bridge },
        ...old.servers,
      ],
      hooks: [
        project
          ? { file: join(folder, 'hooks.v1.json'), within: [], items }
          : { file: join(folder, 'config.json'), within: ['hooks'], items },
        ...old.hooks,
      ],
      skills: join(folder, 'skills'),
      instructions: [join(project ?? folder, 'AGENTS.md')],
    };
  },
  loads: [
    { files: /(^|\/)AGENTS\.md$|^CLAUDE\.md$|^\.windsurfrules$|^\.(devin|windsurf)\/rules\// },
  ],
  clientName: /devin|windsurf/i,
  replies: {
    ...CLAUDE_STYLE_REPLIES,
    // Old Windsurf names its event in this field, and ignores what a hook prints.
    'after-edit': (text, payload) =>
      'agent_action_name' in payload
        ? undefined
        : CLAUDE_STYLE_REPLIES['after-edit'](text, payload),
  },
};

/** Only where it is in use. Its one hook names the author of a save, and can tell it nothing. */
function oldWindsurf(site: Site): Pick<Layout, 'servers' | 'hooks'> {
  const { project, bridge, hook } = site;
  const folder = project ? join(project, '.windsurf') : windsurfFolder(site);
  if (!existsSync(folder)) return { servers: [], hooks: [] };
  const server = { file: join(folder, 'mcp_config.json'), list: 'mcpServers', value: bridge };
  const item = { command: hook('after-edit') };
  return {
    servers: project ? [] : [server],
    hooks: [
      { file: join(folder, 'hooks.json'), within: ['hooks'], items: [['post_write_code', item]] },
    ],
  };
}
