import { z } from 'zod';

/** Judged by its text alone: checking it looks up no name and makes no request. Empty is none. */
export const wakeUrl = z
  .string()
  .trim()
  .max(2000)
  .refine((text) => text === '' || loopbackAddressesOf(text).length > 0, {
    error: 'Give an http URL on loopback (127.0.0.1, [::1] or localhost), without a user name.',
  });

/** The addresses to connect to, or none for a URL that is not plainly on this machine. */
export function loopbackAddressesOf(text: string): string[] {
  const url = URL.parse(text);
  if (url?.protocol !== 'http:' || url.username || url.password) return [];
  // The resolver is never asked, since a hosts file may send `localhost` anywhere.
  if (url.hostname === 'localhost') return ['127.0.0.1', '::1'];
  if (url.hostname === '[::1]') return ['::1'];
  return /^127(\.\d+){3}$/.test(url.hostname) ? [url.hostname] : [];
}
