import type { Home } from '../platform/home';
import { builtPath } from '../platform/installation';

/** How to start a program with no shell. */
export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
}

export const BRIDGE_ARGUMENTS = ['mcp', '--tools', 'core'];

/**
 * This installation's `cairn` command. It holds no token, and needs nothing on the PATH. It always
 * names the home, since an agent may lack or withhold the variables that the default one depends on.
 */
export function cairnLaunch(home: Home): Launch {
  // Electron stands in for Node, so the packaged app needs none installed.
  const env = {
    ...(process.versions.electron && { ELECTRON_RUN_AS_NODE: '1' }),
    CAIRN_HOME: home.root,
  };
  return { command: lastingPath(process.execPath), args: [lastingPath(builtPath('cli.js'))], env };
}

export function bridgeLaunch(home: Home): Launch {
  return withArguments(cairnLaunch(home), ...BRIDGE_ARGUMENTS);
}

export function withArguments(launch: Launch, ...args: string[]): Launch {
  return { ...launch, args: [...launch.args, ...args] };
}

/** Homebrew deletes a version's folder after an upgrade, and keeps a link to the current one. */
export function lastingPath(path: string): string {
  return path.replace(/\/Cellar\/([^/]+)\/\d[^/]*\//, '/opt/$1/');
}

/** Whether a config entry runs a `cairn` that `connect` registered, wherever that is installed. */
export function isOurs(entry: unknown): boolean {
  const text = JSON.stringify(entry) ?? '';
  return /dist[\\/]+cli\.js(","mcp"|[\\"']* hook [\w-]+ [\w-]+)/.test(text);
}
