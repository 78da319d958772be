import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import { locateHome, type Home } from '../platform/home';
import { Lifetime } from '../platform/lifetime';
import { startServer } from '../server/server';
import { installAppMenu } from './app-menu';
import { indexFolder } from './dialogs';
import { whenGpuSettles } from './gpu';
import { answerPage } from './ipc';
import { HIDDEN_FLAG, launchRequestOf, switchesOf, type LaunchRequest } from './launch-request';
import { followLoginSetting, ownArguments } from './login-item';
import { MainWindow } from './main-window';
import { notifyOfInboxItems } from './notifications';
import { registerPageScheme, servePage } from './page';
import { shellVariables } from './shell-variables';
import { takeOverHome } from './take-over';
import { showTray } from './tray';

/** As `appId` in electron-builder.yml. Without it Windows shows no notification. */
const APP_ID = 'dev.cairn.app';

/** The app: one process for each home, which hosts the engine and outlives its window. */
export async function runDesktop(): Promise<void> {
  const home = locateHome();
  const request = launchRequestOf(process.argv, process.cwd(), process.defaultApp);
  keepProfileIn(home);
  if (!app.requestSingleInstanceLock(request)) {
    console.log('Cairn is already running. Its window is being brought forward.');
    return app.exit(0);
  }

  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);
  registerPageScheme();
  const lifetime = new Lifetime();
  const started = app.whenReady().then(() => startServices(home, lifetime));
  const canDraw = whenGpuSettles();
  const open = async (asked: LaunchRequest): Promise<void> => {
    const [answer] = await Promise.all([started, canDraw]);
    await answer(asked);
  };

  app.on('second-instance', (_event, _argv, _cwd, asked) => void open(asked as LaunchRequest));
  app.on('activate', () => void open({}));
  // Without a listener, Electron quits when the last window closes, as only the demo should.
  if (!home.isDemo) app.on('window-all-closed', () => undefined);
  app.on('will-quit', (event) => {
    event.preventDefault();
    void Promise.allSettled([started])
      .then(() => lifetime.close())
      .catch(console.error)
      .finally(() => app.exit(0));
  });

  try {
    // macOS passes no arguments to a login item.
    const atLogin = process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin;
    await open(atLogin ? { hidden: true } : request);
  } catch (error) {
    await lifetime.close();
    throw error;
  }
}

/** Electron's single-instance lock lives in the profile, so each home gets a lock of its own. */
function keepProfileIn(home: Home): void {
  const profile = join(home.root, 'desktop');
  mkdirSync(profile, { recursive: true, mode: 0o700 });
  app.setPath('userData', profile);
}

/** Returns what answers a launch: the first one, and each later one that is handed over. */
async function startServices(
  home: Home,
  lifetime: Lifetime,
): Promise<(request: LaunchRequest) => Promise<void>> {
  // The demo's agents are those of its scratch home.
  if (process.platform === 'darwin' && !home.isDemo)
    Object.assign(process.env, await shellVariables());
  const engine = lifetime.own(await takeOverHome(home));
  lifetime.own(await startServer(engine, { onStop: () => app.quit() }));

  const window = new MainWindow(engine.platform.log);
  engine.platform.events.on('restart_needed', () => {
    // The first start's request is not repeated: it may have been for no window, or for a folder.
    const args = [
      ...switchesOf(process.argv),
      ...ownArguments(),
      ...(window.isOpen ? [] : [HIDDEN_FLAG]),
    ];
    if (!home.isDemo) app.relaunch({ args });
    app.quit();
  });

  servePage();
  installAppMenu();
  lifetime.defer(answerPage(engine, window));
  const show = (route?: string): void => void window.show(route);
  lifetime.defer(showTray(engine, show));
  // On macOS and Windows a login item lies outside HOME, and would outlast the demo.
  if (!home.isDemo) lifetime.defer(followLoginSetting(engine.platform));
  lifetime.defer(notifyOfInboxItems(engine.platform, show));

  return async ({ folder, hidden }) => {
    if (hidden) return;
    if (folder === undefined) window.show(home.isDemo ? '#/home' : undefined);
    else await indexFolder(engine, folder, () => window.show('#/home'));
  };
}
