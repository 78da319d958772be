import { protocol, session } from 'electron';
import { interfaceFiles } from '../server/interface-files';

const SCHEME = 'cairn';

export const PAGE_URL = `${SCHEME}://window/`;

/** Must run before Electron is ready. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

/** Gives the window the very files, and the content security policy, that a browser gets. */
export function servePage(): void {
  const files = interfaceFiles();
  protocol.handle(SCHEME, (request) => {
    // The router reads paths only from web addresses.
    return files.request(new URL(request.url).pathname);
  });

  const { defaultSession } = session;
  const isAllowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';
  defaultSession.setPermissionCheckHandler((_page, permission) => isAllowed(permission));
  defaultSession.setPermissionRequestHandler((_page, permission, answer) => {
    answer(isAllowed(permission));
  });
  // The spell checker would download its dictionaries.
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.setSpellCheckerEnabled(false);
}
