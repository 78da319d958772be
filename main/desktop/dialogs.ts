import { app, dialog, type BrowserWindow } from 'electron';
import type { Engine } from '../engine/engine';
import { CairnError, messageOf } from '../platform/errors';

/** Says why the app cannot start, on the terminal and on screen, and ends it. */
export async function failToStart(thrown: unknown): Promise<void> {
  const detail = thrown instanceof CairnError ? adviceOf(thrown) : messageOf(thrown);
  console.error(`Cairn could not start. ${detail}`);
  await app.whenReady();
  await dialog.showMessageBox({
    type: 'error',
    title: 'Cairn',
    message: 'Cairn could not start.',
    detail,
    buttons: ['Quit'],
  });
  app.exit(1);
}

/** Indexes a folder that was named on the command line. The window opens whatever comes of it. */
export async function indexFolder(
  engine: Engine,
  path: string,
  showWindow: () => BrowserWindow,
  confirm = false,
): Promise<void> {
  const failure = await engine.invoke('index_directory', { path, confirm }).then(
    () => undefined,
    (thrown) => CairnError.from(thrown),
  );
  const window = showWindow();
  if (!failure) return;

  console.error(adviceOf(failure));
  const mayConfirm = failure.code === 'confirmation_required' && !confirm;
  const { response } = await dialog.showMessageBox(window, {
    type: 'warning',
    title: 'Cairn',
    message: failure.windowMessage,
    detail: mayConfirm ? 'Indexing it may take a long time.' : failure.windowFix,
    buttons: mayConfirm ? ['Cancel', 'Index it anyway'] : ['OK'],
    cancelId: 0,
  });
  if (response === 1) await indexFolder(engine, path, showWindow, true);
}

export async function pickFolder(window: BrowserWindow): Promise<string | undefined> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title: 'Add a folder',
    buttonLabel: 'Add folder',
    defaultPath: app.getPath('home'),
    properties: ['openDirectory'],
  });
  return filePaths[0];
}

function adviceOf({ windowMessage, windowFix }: CairnError): string {
  return `${windowMessage} ${windowFix}`;
}
