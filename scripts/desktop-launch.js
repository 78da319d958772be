import { join } from 'node:path';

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
