import { resolve } from 'node:path';

/** What a start of the app asks for. A second start hands it to the first. */
export type LaunchRequest = { folder?: string; hidden?: boolean };

/** Starts the app in the tray, with no window, as at login. */
export const HIDDEN_FLAG = '--hidden';

/** The switches of `argv` that are Electron's, and so no part of a request. */
export function switchesOf(argv: string[]): string[] {
  return argv.filter((argument) => argument.startsWith('-') && argument !== HIDDEN_FLAG);
}

/** When the app runs from source, Electron's first plain argument is the app itself. */
export function launchRequestOf(argv: string[], cwd: string, fromSource = false): LaunchRequest {
  const plain = argv.slice(1).filter((argument) => !argument.startsWith('-'));
  const folder = plain[fromSource ? 1 : 0];
  if (!folder && argv.includes(HIDDEN_FLAG)) return { hidden: true };
  return folder ? { folder: resolve(cwd, folder) } : {};
}
