// Chromium with no preload and none of Cairn's code: to a page, an ordinary browser.
import { app, BrowserWindow, session } from 'electron';

app.whenReady().then(() => {
  session.defaultSession.setSpellCheckerLanguages([]);
  const options = { width: 1280, height: 820, webPreferences: { spellcheck: false } };
  return new BrowserWindow(options).loadURL('about:blank');
});
