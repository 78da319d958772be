import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Home } from '../platform/home';
import { assetPath } from '../platform/installation';
import type { Edit } from './config/edit';
import type { AgentDescription, HookEntries, Machine } from './description';
import { HOOK_EVENTS } from './hooks/events';
import { instructionsBlock } from './instructions-block';
import { bridgeLaunch, cairnLaunch, hookLine, shellLine } from './launch';

export interface InstallTarget extends Machine {
  cairnHome: Home;
  project: string | undefined;
}

/** All that connecting this agent puts into its files. */
export function wantedEdits(agent: AgentDescription, target: InstallTarget): Edit[] {
  const { cairnHome } = target;
  const layout = agent.layout({
    ...target,
    cairn: cairnLaunch(cairnHome),
    bridge: bridgeLaunch(cairnHome),
    hook: (event) => hookLine(cairnHome, agent.id, event),
  });
  const instructions = layout.instructions.find(existsSync) ?? layout.instructions.at(-1);
  const text = instructionsBlock(commandIn(target));
  const files = Object.entries({ ...skillsIn(layout.skills), ...layout.files });
  return [
    ...layout.servers.map((server) => ({ kind: 'server' as const, ...server })),
    ...layout.hooks.flatMap((hooks) => hookEdits(agent, hooks)),
    ...(instructions ? [{ kind: 'instructions' as const, file: instructions, text }] : []),
    ...files.map(([file, text]) => ({ kind: 'file' as const, file, text })),
  ];
}

function hookEdits({ id }: AgentDescription, { file, within, items, needs }: HookEntries): Edit[] {
  const keys = Object.entries(needs ?? {}).map(([key, value]): Edit => ({
    kind: 'key',
    file,
    key,
    value,
  }));
  const hooks = items.map(([name, value]): Edit => {
    const ours = HOOK_EVENTS.map((event) => `hook ${id} ${event}`);
    const event = ours.find((words) => JSON.stringify(value).includes(words)) ?? '';
    return { kind: 'hook', file, path: [...within, name], event, value };
  });
  return [...keys, ...hooks];
}

function skillsIn(folder: string): Record<string, string> {
  const skills = readdirSync(assetPath('skills')).map((name) => [
    join(folder, name, 'SKILL.md'),
    readFileSync(assetPath('skills', name, 'SKILL.md'), 'utf8'),
  ]);
  return Object.fromEntries(skills) as Record<string, string>;
}

/** What an agent with only a shell must type. */
function commandIn({ env, cairnHome }: InstallTarget): string {
  // npm puts a checkout's own commands on the PATH only while it runs a script.
  const folders = (env.PATH ?? '').split(delimiter).filter((each) => !each.endsWith('.bin'));
  const names = ['cairn', 'cairn.cmd'];
  const isOnPath = folders.some((folder) => names.some((name) => existsSync(join(folder, name))));
  const launch = cairnLaunch(cairnHome);
  return isOnPath && !launch.env.CAIRN_HOME ? 'cairn' : shellLine(launch);
}
