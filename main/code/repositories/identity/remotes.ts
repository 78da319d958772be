import { isAbsolute, resolve } from 'node:path';
import { recordsOf } from '../../../platform/git/run-git';

export const LIST_REMOTES = [
  'config',
  '--local',
  '-z',
  '--get-regexp',
  '^remote\\..*\\.url$',
] as const;

/** The addresses in the output of `LIST_REMOTES`, that of `origin` first. */
export function remotesIn(listing: string | undefined, root: string): string[] {
  const entries = recordsOf(listing).map((record) => record.split('\n'));
  const isOrigin = ([key]: string[]) => Number(key === 'remote.origin.url');
  entries.sort((a, b) => isOrigin(b) - isOrigin(a));
  return [...new Set(entries.flatMap(([, url]) => (url && addressOf(url, root)) || []))];
}

/** `host/path`, the same for every protocol, and without any user name, password or token. */
export function addressOf(url: string, root: string): string | undefined {
  const bare = (path: string) => path.replace(/[/\\]*(\.git)?[/\\]*$/, '');
  const path = url.replace(/^file:\/\//, '');
  if (isAbsolute(path) || !path.includes(':')) return bare(resolve(root, path));
  // A helper's command line, or an "@" that may lie in a query: no part of it is known to be safe.
  if (/^\w+::|[?#].*@/.test(url)) return undefined;
  const hasScheme = url.includes('://');
  const rest = url.replace(/^.*@|^[^/]*:\/\//, '').replace(/[?#;].*/, '');
  const joined = hasScheme ? rest.replace(/^([^/]*):\d+(?=\/|$)/, '$1') : rest.replace(/:\/?/, '/');
  return /^(\[.*\]|[^/:]+)\//.test(joined) ? bare(joined).toLowerCase() : undefined;
}
