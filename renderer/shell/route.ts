/** A place in the window. It lives in the address's fragment, as `#/view?name=value`. */
export interface Route {
  view: string;
  params: Record<string, string | undefined>;
}

export function hrefOf(
  view: string,
  params: Record<string, string | number | undefined> = {},
): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) {
    if (value !== undefined) query.set(name, String(value));
  }
  return query.size > 0 ? `#/${view}?${query}` : `#/${view}`;
}

export function routeOf(hash: string): Route {
  const [, view = '', query = ''] = /^#\/([^?]*)\??(.*)$/.exec(hash) ?? [];
  return { view, params: Object.fromEntries(new URLSearchParams(query)) };
}
