import { mkdirSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import { writeAtomically } from '../platform/atomic-write';
import { locateHome } from '../platform/home';
import type { Unsubscribe } from '../platform/listeners';
import type { Platform } from '../platform/platform';
import { autostartEntry } from './autostart-entry';
import { HIDDEN_FLAG } from './launch-request';

/** Keeps the system's login item in step with the `start_at_login` setting. */
export function followLoginSetting({ settings, events, home, log }: Platform): Unsubscribe {
  // Where Chromium's sandbox cannot start now, it cannot at login either.
  const sandbox = process.argv.filter((argument) => argument === '--no-sandbox');
  const args = [...sandbox, ...ownArguments(), HIDDEN_FLAG];
  const apply = (): void => {
    const openAtLogin = settings.current.start_at_login;
    if (process.platform !== 'linux') return app.setLoginItemSettings({ openAtLogin, args });
    const chosenHome = home.root === locateHome({}).root ? [] : ['env', `CAIRN_HOME=${home.root}`];
    setAutostart(openAtLogin ? [...chosenHome, process.execPath, ...args] : undefined);
  };
  // At each start, since the app may have moved.
  try {
    if (settings.current.start_at_login) apply();
  } catch (error) {
    log.error('The login item was not set', error);
  }
  return events.on('settings_changed', ({ keys }) => {
    if (keys.includes('start_at_login')) apply();
  });
}

/** What Electron needs to find this app. */
export function ownArguments(): string[] {
  return app.isPackaged ? [] : [app.getAppPath()];
}

/** Electron has no login items on Linux, where desktops read a folder of entries. */
function setAutostart(command: string[] | undefined): void {
  const config = process.env.XDG_CONFIG_HOME || join(homedir(), '.config');
  const path = join(config, 'autostart', 'cairn.desktop');
  if (!command) return rmSync(path, { force: true });
  mkdirSync(dirname(path), { recursive: true });
  writeAtomically(path, autostartEntry(command));
}
