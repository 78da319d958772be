import { app, ipcMain, shell, type BrowserWindow } from 'electron';
import type { Engine } from '../engine/engine';
import type { InputOf } from '../engine/operations';
import { CairnError } from '../platform/errors';
import type { Unsubscribe } from '../platform/listeners';
import type { Channel, Reply } from './bridge-contract';
import { pickFolder } from './dialogs';
import type { MainWindow } from './main-window';

type Handler = (window: BrowserWindow, ...args: unknown[]) => Promise<unknown>;

/** The main process's end of the bridge. The registry validates whatever the page sends. */
export function answerPage(engine: Engine, mainWindow: MainWindow): Unsubscribe {
  const handle = (channel: Channel, handler: Handler): void => {
    ipcMain.handle(channel, async (event, ...args: unknown[]): Promise<Reply<unknown>> => {
      try {
        const window = mainWindow.owning(event.senderFrame);
        if (!window) throw foreignSender();
        return { result: await handler(window, ...args) };
      } catch (thrown) {
        return { error: CairnError.from(thrown).toBody() };
      }
    });
  };

  handle('invoke', async (_window, name, input) => {
    const { result } = await engine.registry.call(String(name), input, { transport: 'window' });
    return result;
  });
  handle('pick-folder', pickFolder);
  handle('open-in-editor', async (_window, place) => {
    const { url } = await engine.invoke('get_editor_link', place as InputOf<'get_editor_link'>);
    await openWithItsApplication(url);
  });

  return engine.platform.events.onAny((event) => mainWindow.send('event', event));
}

async function openWithItsApplication(url: string): Promise<void> {
  // Some systems report success for an address that nothing opens.
  if (app.getApplicationNameForProtocol(url) !== '') return shell.openExternal(url);
  throw new CairnError(
    'not_found',
    `No application on this computer opens ${new URL(url).protocol}// links.`,
    "Set editor_url in settings.json to your editor's address, such as zed://file/{path}:{line}.",
  );
}

function foreignSender(): CairnError {
  return new CairnError('forbidden', "Only Cairn's own window may ask this.", 'Open the window.');
}
