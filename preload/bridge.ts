import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge, Channel, EventChannel, Reply } from '../main/desktop/bridge-contract';
import type { CairnEvent } from '../main/platform/events';

const EVENTS: EventChannel = 'event';

const bridge: Bridge = {
  invoke: (operation, input) => ask('invoke', operation, input),
  on(listener) {
    // Electron's own event would hand the page `ipcRenderer`, so only the payload goes on.
    const forward = (_: unknown, event: CairnEvent): void => listener(event);
    ipcRenderer.on(EVENTS, forward);
    return () => void ipcRenderer.off(EVENTS, forward);
  },
  pickFolder: () => ask('pick-folder'),
  pathOf: (dropped) => webUtils.getPathForFile(dropped as File),
  openInEditor: (place) => ask('open-in-editor', place),
};

contextBridge.exposeInMainWorld('cairn', bridge);

function ask<Result>(channel: Channel, ...args: unknown[]): Promise<Reply<Result>> {
  return ipcRenderer.invoke(channel, ...args) as Promise<Reply<Result>>;
}
