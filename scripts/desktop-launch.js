import { join } from 'node:path';
import { installedElectron } from './electron-runtime.js';

const projectRoot = join(import.meta.dirname, '..');

export function hasDisplay(env = process.env) {
  if (process.platform === 'darwin' || process.platform === 'win32') return !env.SSH_CONNECTION;
  return Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

/** Electron's arguments for running `app`. Chromium refuses to start its sandbox as root. */
export function electronArguments(app = projectRoot) {
  return process.getuid?.() === 0 ? ['--no-sandbox', app] : [app];
}

/** Editors that are built on Electron leave a variable that would make ours run as plain Node. */
export function electronEnvironment(env = process.env) {
  const { ELECTRON_RUN_AS_NODE, ...others } = env;
  return others;
}

/** How to open the app without fetching anything, or undefined where that cannot be done. */
export function installedApp(env) {
  const command = process.versions.electron ? process.execPath : installedElectron({ env });
  if (!command || !hasDisplay(env)) return undefined;
  // The packaged app knows where its code is, and would take the path for a folder to index.
  const args = electronArguments().filter((argument) => !argument.endsWith('app.asar'));
  return { command, args, env: electronEnvironment(env) };
}
