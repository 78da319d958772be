import { forNames, type Framework } from './reading/framework';
import { listensByName, sendsByName } from './reading/messages';

const TO_MAIN = 'electron main';
const TO_WINDOW = 'electron window';
const RENDERER = /\bipcRenderer$/;

const sendToMain = sendsByName(TO_MAIN, RENDERER);
const sendToWindow = sendsByName(TO_WINDOW, /\b(webContents|sender)$/);
const listenInMain = listensByName(TO_MAIN, /\bipcMain$/);
const listenInWindow = listensByName(TO_WINDOW, RENDERER);

export const electron: Framework = {
  id: 'electron',
  families: ['javascript'],
  mentions: /\bipc(Main|Renderer)\b|\bwebContents\??\.send\b/,
  calls: {
    ...forNames(
      'invoke send sendSync',
      (reader, call) => sendToMain(reader, call) ?? sendToWindow(reader, call),
    ),
    ...forNames(
      'handle handleOnce on once',
      (reader, call) => listenInMain(reader, call) ?? listenInWindow(reader, call),
    ),
  },
};
