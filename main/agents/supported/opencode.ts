import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { assetPath } from '../../platform/installation';
import type { AgentDescription, HookReply, Machine } from '../description';
import { configHome } from './shapes';

const userFolder = (machine: Machine) => join(configHome(machine), 'opencode');

/** Cairn's own plugin reads it. */
const reply: HookReply = (additionalContext) => ({ additionalContext });

export const opencode: AgentDescription = {
  id: 'opencode',
  title: 'OpenCode',
  signs: (machine) => [userFolder(machine)],
  layout(site) {
    const { project, home, bridge, cairn } = site;
    const top = project ?? userFolder(site);
    const folder = project ? join(project, '.opencode') : top;
    const file = [join(top, 'opencode.jsonc')].find(existsSync) ?? join(top, 'opencode.json');
    const command = [bridge.command, ...bridge.args];
    const plugin = readFileSync(assetPath('plugins', 'opencode.js'), 'utf8');
    // It reads CLAUDE.md only while there is no AGENTS.md, so a new one would hide that.
    const [own, fallback] = [
      join(top, 'AGENTS.md'),
      join(project ?? join(home, '.claude'), 'CLAUDE.md'),
    ];
    return {
      servers: [{ file, list: 'mcp', value: { type: 'local', command, environment: bridge.env } }],
      hooks: [],
      files: {
        [join(folder, 'plugins', 'cairn.js')]:
          `const CAIRN = ${JSON.stringify(cairn)};\n\n${plugin}`,
      },
      skills: join(folder, 'skills'),
      instructions: [own, fallback, own],
    };
  },
  replies: {
    start: reply,
    'subagent-start': reply,
    prompt: reply,
    'before-edit': reply,
    'after-edit': reply,
    'after-shell': reply,
  },
  loads: [{ files: /(^|\/)AGENTS\.md$/ }, { files: /(^|\/)CLAUDE\.md$/, unless: ['AGENTS.md'] }],
  transcripts: ({ home, env }) => ({
    paths: [join(env.XDG_DATA_HOME || join(home, '.local', 'share'), 'opencode')],
    depth: 1,
    names: /^\/opencode.*\.db$/,
  }),
  clientName: /^opencode/i,
  shellVariable: 'OPENCODE',
};
