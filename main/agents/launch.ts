import { locateHome, type Home } from '../platform/home';
import { builtPath } from '../platform/installation';

/** How to start a program with no shell. */
export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** This installation's `cairn` command. It holds no token, and needs nothing on the PATH. */
export function cairnLaunch(home: Home, ...args: string[]): Launch {
  const env: Launch['env'] = {};
  // Electron stands in for Node, so the packaged app needs none installed.
  if (process.versions.electron) env.ELECTRON_RUN_AS_NODE = '1';
  if (home.root !== locateHome({}).root) env.CAIRN_HOME = home.root;
  return { command: process.execPath, args: [builtPath('cli.js'), ...args], env };
}

export function bridgeLaunch(home: Home): Launch {
  return cairnLaunch(home, 'mcp', '--tools', 'core');
}

export function shellLine({ command, args, env }: Launch, platform = process.platform): string {
  const variables = Object.entries(env);
  if (platform !== 'win32') {
    const assignments = variables.map(([name, value]) => `${name}=${quoted(value)}`);
    return [...assignments, ...[command, ...args].map(quoted)].join(' ');
  }
  const words = [command, ...args].map((word) => (isPlain(word) ? word : `"${word}"`)).join(' ');
  const assignments = variables.map(([name, value]) => `set "${name}=${value}"&& `).join('');
  return assignments ? `cmd /d /s /c "${assignments}${words}"` : words;
}

/** Some agents take a hook that fails for a refusal, and Cairn may have been deleted. */
export function hookLine(home: Home, agent: string, event: string): string {
  const line = shellLine(cairnLaunch(home, 'hook', agent, event));
  return process.platform === 'win32' ? line : `${line} 2>/dev/null || true`;
}

/** Whether a config entry runs a `cairn` that `connect` registered, wherever that is installed. */
export function isOurs(entry: unknown): boolean {
  const text = JSON.stringify(entry) ?? '';
  return /dist[\\/]+cli\.js(","mcp"|[\\"']* hook [\w-]+ [\w-]+)/.test(text);
}

function quoted(word: string): string {
  return isPlain(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

function isPlain(word: string): boolean {
  return /^[\w./:=@-]+$/.test(word);
}
