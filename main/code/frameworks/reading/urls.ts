/** Joins prefixes and a path into one that starts with a slash, or with its host. */
export function joinUrl(...parts: string[]): string {
  const joined = parts
    .filter(Boolean)
    .reduce((left, right) => `${left.replace(/\/+$/, '')}/${right.replace(/^\/+/, '')}`, '');
  const last = parts.findLast(Boolean);
  // A route of "/" under a prefix is the prefix itself.
  const path = last === '/' && joined.length > 1 ? joined.replace(/\/$/, '') : joined;
  return path.replace(/^\/(?=\w+:\/\/)/, '') || '/';
}

/** Splits a URL template into where it points and its path. A leading `{base}` counts as a host. */
export function splitUrl(url: string): { host: string; path: string } {
  const [, host = '', rest = ''] = /^(\w+:\/\/[^/?#]*|\{\w+\}(?=[/{]|$))?(.*)$/s.exec(url) ?? [];
  return { host, path: joinUrl(rest.replace(/[?#].*$/s, '')) };
}
