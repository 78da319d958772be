import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { locateHome, type Home } from '../../platform/home';

/** A folder that stands in for the user's whole home folder. */
export interface Scratch {
  folder: string;
  home: Home;
  /** For the process that hosts the engine. */
  env: NodeJS.ProcessEnv;
  close(): void;
}

/** Such variables lead past HOME to the user's own config, as CODEX_HOME and XDG_CONFIG_HOME do. */
const LEADS_OUT = /^(CAIRN_|GIT_)|_HOME$|_CONFIG_DIR$/i;

/** The usual port stays free for the real Cairn, and the demo's items raise no notifications. */
const SETTINGS = { port: 0, notifications: false };

export function createScratch(): Scratch {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'cairn-demo-')));
  const inherited = Object.entries(process.env).filter(([name]) => !LEADS_OUT.test(name));
  // X11 looks in HOME for its key to the display.
  const displayKey = join(homedir(), '.Xauthority');
  const env = {
    ...(existsSync(displayKey) && { XAUTHORITY: displayKey }),
    ...Object.fromEntries(inherited),
    HOME: folder,
    USERPROFILE: folder,
    CAIRN_HOME: join(folder, 'cairn'),
    CAIRN_DEMO: '1',
    CAIRN_EMBEDDING_MODEL: 'off',
  };
  const home = locateHome(env);
  mkdirSync(home.root);
  writeFileSync(home.settings, JSON.stringify(SETTINGS));
  const close = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  return { folder, home, env, close };
}
