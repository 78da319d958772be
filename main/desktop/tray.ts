import { app, Menu, Tray } from 'electron';
import type { Engine } from '../engine/engine';
import { systemClock } from '../platform/clock';
import { Debounce } from '../platform/debounce';
import type { CairnEvent } from '../platform/events';
import { assetPath } from '../platform/installation';
import { trayStateOf, type TrayState } from './tray-state';

/** Events come in bursts, and one update serves them all. */
const GATHER_MS = 50;

/** Shows the engine's state in the tray, until the returned function is called. */
export function showTray(engine: Engine, openWindow: (route?: string) => void): () => void {
  const { events, log } = engine.platform;
  const tray = new Tray(iconPath('idle'));
  const logFailure = (error: unknown): void => log.error('The tray did not update', error);

  async function update(): Promise<void> {
    const status = await engine.invoke('get_status', {});
    if (tray.isDestroyed()) return;
    const { icon, summary } = trayStateOf(status);
    const toggleWatching = (): void => {
      const operation = status.paused ? 'resume_watching' : 'pause_watching';
      engine.invoke(operation, {}).then(update).catch(logFailure);
    };
    tray.setImage(iconPath(icon));
    const waiting = status.inbox_open;
    app.setBadgeCount(waiting);
    tray.setToolTip(`Cairn: ${summary}`);
    // Linux does not notice a change to an item, so the whole menu is set again.
    tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: summary, enabled: false },
        { type: 'separator' },
        { label: 'Open Cairn', click: () => openWindow() },
        { label: waiting > 0 ? `Inbox (${waiting})` : 'Inbox', click: () => openWindow('#/inbox') },
        { label: status.paused ? 'Resume watching' : 'Pause watching', click: toggleWatching },
        { type: 'separator' },
        { label: 'Quit Cairn', click: () => app.quit() },
      ]),
    );
  }

  // On macOS a click opens the menu.
  if (process.platform !== 'darwin') tray.on('click', () => openWindow());
  update().catch(logFailure);
  const updating = new Debounce(systemClock, () => void update().catch(logFailure));
  const unsubscribe = events.onAny((event) => {
    if (mayChangeState(event)) updating.trigger(GATHER_MS, GATHER_MS);
  });
  return () => {
    updating.cancel();
    unsubscribe();
    tray.destroy();
  };
}

function mayChangeState(event: CairnEvent): boolean {
  if (event.event === 'job_updated') return event.status !== 'running';
  return ['repository_changed', 'settings_changed', 'inbox_changed'].includes(event.event);
}

/** macOS recolours an image whose name ends in `Template` to suit the menu bar. */
function iconPath(icon: TrayState['icon']): string {
  return assetPath('tray', `${icon}${process.platform === 'darwin' ? 'Template' : ''}.png`);
}
