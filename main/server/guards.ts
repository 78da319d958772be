import type { IncomingMessage } from 'node:http';
import { CairnError } from '../platform/errors';
import { clipped } from '../platform/wording';
import { sameSecret } from './token';

const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::(\d+))?$/i;

/**
 * Refuses web pages other than Cairn's own: one whose name was rebound to loopback by its `Host`,
 * and any other, on another local port too, by its `Origin`. The port in `Host` need not be the
 * one that Cairn listens on, because SSH tunnels and containers map it.
 */
export function requireLocal({ headers: { host = '', origin } }: IncomingMessage): void {
  const port = loopbackPortOf(host);
  if (!port) {
    throw new CairnError(
      'forbidden',
      `Cairn does not answer for the host "${clipped(host, 80)}".`,
      'Address it as 127.0.0.1.',
    );
  }
  if (origin === undefined) return;
  if (!origin.startsWith('http://') || loopbackPortOf(origin.slice('http://'.length)) !== port) {
    throw new CairnError(
      'forbidden',
      `Cairn does not answer pages from "${clipped(origin, 80)}".`,
      "Use Cairn's own page, or call it from outside a browser.",
    );
  }
}

/**
 * For a port with no token. No page is Cairn's own there, and a page cannot send JSON's content
 * type to another origin without a CORS preflight, which is never granted.
 */
export function requireScript({ headers }: IncomingMessage): void {
  if (headers.origin !== undefined) {
    const fix = 'Call it from outside a browser.';
    throw new CairnError('forbidden', 'This port does not answer web pages.', fix);
  }
  if (/^application\/json\s*(;|$)/i.test(headers['content-type'] ?? '')) return;
  const fix = 'Send "Content-Type: application/json".';
  throw new CairnError('forbidden', 'This port takes only JSON.', fix);
}

/** `offered` is a token that came another way, for browsers' WebSockets, which take no headers. */
export function requireToken(request: IncomingMessage, token: string, offered?: string): void {
  const given = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? offered;
  if (given !== undefined && sameSecret(given, token)) return;
  throw new CairnError(
    'unauthorized',
    given === undefined ? 'The request carries no token.' : 'The token is not valid.',
    `Send "Authorization: Bearer TOKEN", with the token from server.json in Cairn's home.`,
  );
}

function loopbackPortOf(host: string): string | undefined {
  const match = LOOPBACK_HOST.exec(host);
  return match ? (match[1] ?? '80') : undefined;
}
