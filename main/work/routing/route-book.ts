import { z } from 'zod';
import type { JsonObject } from '../../platform/json';
import { SIZES } from '../plans/approval';
import { compilePhrase, type Cues } from './cues';
import { DEFAULT_ROLES, type Role } from './roles';
import { DEFAULT_ROUTES } from './routes';
import type { Route } from './routes/route';
import { folded } from './servers';

/** The routes and server roles in force. */
export interface RouteBook {
  routes: readonly Route[];
  roles: readonly Role[];
}

export const DEFAULT_BOOK: RouteBook = { routes: DEFAULT_ROUTES, roles: DEFAULT_ROLES };

const name = z.string().trim().min(1);
const texts = z.array(name).optional();
const phrases = z
  .array(name.refine(isPhrase, 'Not a regular expression. Put a backslash before + * ? ( ['))
  .optional();
const choice = {
  name: name.toLowerCase(),
  description: name.optional(),
  examples: texts,
  triggers: phrases,
  signals: phrases,
  hints: phrases,
  against: phrases,
};

const additionsSchema = z.strictObject({
  routes: z
    .array(
      z.strictObject({
        ...choice,
        aliases: texts,
        size: z.enum(SIZES).optional(),
        roles: texts,
        modes: z.array(z.strictObject(choice)).optional(),
      }),
    )
    .default([]),
  roles: z
    .array(
      z.strictObject({
        name,
        servers: texts,
        reads: phrases,
        writes: phrases,
        sends: phrases,
        against: phrases,
      }),
    )
    .default([]),
});

/** The defaults with the user's `routes.json` laid over them. Throws to say what is wrong in it. */
export function bookFrom(json: JsonObject): RouteBook {
  const parsed = additionsSchema.safeParse(json);
  if (!parsed.success) {
    const { path, message } = parsed.error.issues[0]!;
    throw new Error(`${path.length > 0 ? `At ${z.core.toDotPath(path)}: ` : ''}${message}.`);
  }
  const blank = { description: '' };
  const routes = parsed.data.routes.map(decisive).map(({ modes, ...route }) => {
    const known = DEFAULT_ROUTES.find(({ name }) => name === route.name)?.modes ?? [];
    return modes ? { ...route, modes: extended(known, modes.map(decisive), blank) } : route;
  });
  return {
    routes: extended(DEFAULT_ROUTES, routes, blank),
    roles: extended(DEFAULT_ROLES, parsed.data.roles, {}),
  };
}

/** The user knows their own words best, so their triggers outweigh all that comes with Cairn. */
function decisive<Entry extends Cues>({
  triggers,
  ...rest
}: Entry): Omit<Entry, 'triggers'> & Cues {
  return { ...rest, always: triggers ?? [] };
}

/** An addition with a known name adds to that entry's lists, and replaces its other fields. */
function extended<Entry extends { name: string }>(
  defaults: readonly Entry[],
  additions: readonly (Partial<Entry> & { name: string })[],
  blank: Omit<Entry, 'name'>,
): Entry[] {
  const entries = [...defaults];
  for (const { name, ...fields } of additions) {
    const at = entries.findIndex((entry) => folded(entry.name) === folded(name));
    const entry: JsonObject = { ...(entries[at] ?? { name, ...blank }) };
    for (const [key, value] of Object.entries(fields)) {
      const adds = key !== 'modes' && Array.isArray(value);
      entry[key] = adds ? [entry[key] ?? [], value].flat() : value;
    }
    entries[at < 0 ? entries.length : at] = entry as Entry;
  }
  return entries;
}

function isPhrase(phrase: string): boolean {
  try {
    return Boolean(compilePhrase(phrase));
  } catch {
    return false;
  }
}
