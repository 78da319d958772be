import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { locateHome, type Home } from '../platform/home';
import { assetPath } from '../platform/installation';
import type { Edit } from './config/edit';
import type { AgentDescription, HookEntries, Layout, Machine } from './description';
import { HOOK_EVENTS } from './hooks/events';
import { instructionsBlock } from './instructions-block';
import { BRIDGE_ARGUMENTS, cairnLaunch, withArguments, type Launch } from './launch';
import { READING_TOOLS } from './reading-tools';
import { hookLine, shellLine } from './shell-lines';

export interface InstallTarget extends Machine {
  cairnHome: Home;
  project: string | undefined;
  /** By default, this installation's command. */
  cairn?: Launch;
}

/** All that connecting this agent puts into its files. */
export function wantedEdits(agent: AgentDescription, target: InstallTarget): Edit[] {
  const layout = layoutOf(agent, target);
  const instructions = layout.instructions.find(hasText) ?? layout.instructions.at(-1);
  const text = instructionsBlock(commandIn(target));
  const files = Object.entries({ ...skillsIn(layout.skills), ...layout.files });
  return [
    ...layout.servers.map((server) => ({ kind: 'server' as const, ...server })),
    ...layout.hooks.flatMap((hooks) => hookEdits(agent, hooks)),
    ...(instructions ? [{ kind: 'instructions' as const, file: instructions, text }] : []),
    ...files.map(([file, text]) => ({ kind: 'file' as const, file, text })),
  ];
}

/** The rules that let this agent call the tools that only read, without asking each time. */
export function permissionEdits(agent: AgentDescription, target: InstallTarget): Edit[] {
  const { permissions } = layoutOf(agent, target);
  if (!permissions) return [];
  const { file, path, prefix } = permissions;
  return READING_TOOLS.map((tool) => ({ kind: 'item', file, path, value: prefix + tool }));
}

function layoutOf(agent: AgentDescription, target: InstallTarget): Layout {
  const { cairn = cairnLaunch(target.cairnHome), platform = process.platform } = target;
  return agent.layout({
    ...target,
    platform,
    cairn,
    bridge: withArguments(cairn, ...BRIDGE_ARGUMENTS),
    hook: (event) => hookLine(withArguments(cairn, 'hook', agent.id, event), platform),
  });
}

function hasText(file: string): boolean {
  return existsSync(file) && statSync(file).size > 0;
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
function commandIn({ env, cairnHome, platform = process.platform }: InstallTarget): string {
  // npm puts a checkout's own commands on the PATH only while it runs a script.
  const folders = (env.PATH ?? '').split(delimiter).filter((each) => !each.endsWith('.bin'));
  const names = ['cairn', 'cairn.cmd'];
  const isOnPath = folders.some((folder) => names.some((name) => existsSync(join(folder, name))));
  const launch = cairnLaunch(cairnHome);
  if (cairnHome.root !== locateHome({}).root) return shellLine(launch, platform);
  const { CAIRN_HOME, ...others } = launch.env;
  return isOnPath ? 'cairn' : shellLine({ ...launch, env: others }, platform);
}
