import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme, type WebFrameMain } from 'electron';
import { assetPath, builtPath } from '../platform/installation';
import type { Logger } from '../platform/log';
import type { EventChannel } from './bridge-contract';
import { PAGE_URL } from './page';
import { MINIMUM_SIZE, rememberSize, rememberedSize } from './window-size';

/** `--surface-frame`, so that nothing flashes before the page is drawn. */
const BACKGROUND = { light: '#f4f4f2', dark: '#111213' };

/** The app's one window. Closing it ends its renderer, and `show` makes another. */
export class MainWindow {
  private window: BrowserWindow | undefined;

  constructor(private readonly log: Logger) {}

  get isOpen(): boolean {
    return this.window !== undefined;
  }

  /** Brings the window forward, at the view that `route` names if it is given. */
  show(route = ''): BrowserWindow {
    const existing = this.window;
    const window = (this.window ??= this.create());
    if (!existing || route) {
      window.loadURL(PAGE_URL + route).catch((error) => {
        if (!window.isDestroyed()) this.log.error('The window did not load', error);
      });
    }
    if (window.isMinimized()) window.restore();
    window.show();
    return window;
  }

  send(channel: EventChannel, payload: unknown): void {
    const page = this.window?.webContents;
    if (page && !page.isDestroyed()) page.send(channel, payload);
  }

  /** The window, if this frame is its top frame and shows Cairn's own page. */
  owning(frame: WebFrameMain | null): BrowserWindow | undefined {
    const isOurs = frame === this.window?.webContents.mainFrame && frame?.url.startsWith(PAGE_URL);
    return isOurs ? this.window : undefined;
  }

  private create(): BrowserWindow {
    const sizeFile = join(app.getPath('userData'), 'window-size.json');
    const window = new BrowserWindow({
      ...rememberedSize(sizeFile),
      minWidth: MINIMUM_SIZE.width,
      minHeight: MINIMUM_SIZE.height,
      title: 'Cairn',
      icon: assetPath('icon.png'),
      autoHideMenuBar: true,
      backgroundColor: nativeTheme.shouldUseDarkColors ? BACKGROUND.dark : BACKGROUND.light,
      webPreferences: {
        preload: builtPath('preload.cjs'),
        sandbox: true,
        contextIsolation: true,
        nodeIntegration: false,
        spellcheck: false,
      },
    });

    const page = window.webContents;
    page.setWindowOpenHandler(() => ({ action: 'deny' }));
    page.on('will-navigate', (event) => event.preventDefault());
    page.on('render-process-gone', (_event, { reason }) => {
      this.log.warn('The window ended unexpectedly', { reason });
      window.destroy();
    });
    window.on('close', () => rememberSize(sizeFile, window.getNormalBounds()));
    window.on('closed', () => (this.window = undefined));
    return window;
  }
}
