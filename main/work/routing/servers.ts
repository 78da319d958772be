import { phrasesIn, says } from './cues';
import type { Role } from './roles';
import type { Routing } from './router';
import { GAP, ORDER, QUESTION } from './routes/vocabulary';

export interface ServerStep {
  /** The user's server, or the role's own name where none is known. */
  server: string;
  role: string;
  access: 'read' | 'write';
  /** Steps with one number can run in parallel. */
  order: number;
}

export interface ServerPlan {
  steps: ServerStep[];
  /** Whether the task sends, publishes or deploys. */
  goesOut: boolean;
}

export interface RoleSetting {
  role: string;
  server?: string;
  /** Whether the user set it, or it was told from the name of a connected server. */
  source?: 'settings' | 'agents';
}

interface Need {
  role: Role;
  sends: boolean;
  /** Where the task asks for a write. Infinity if it only reads. */
  writtenAt: number;
}

const DRAFTS = [`${ORDER}(?:draft|prepare|compose|write)`];
const ACTS = [
  `${ORDER}(?:tell(?! me)|ask(?! for)|say|remind|reply|answer|follow up|forward|invite|schedule|book|move|push|cancel|submit|raise|log|link|order|request|put)`,
];
const GOES_OUT = [
  `${ORDER}(?:re)?(?:deploy|publish|release|ship|roll out|push|send|tweet|announce)(?! (?:the |an? )?(?:\\w+ )?(?:lock|mutex|connection|handle|memory|item|element|header|event|signal|parameter)s?\\b)(?! (?:script|notes|pipeline|config|job|step|button|notifications?|fails?|failed|is|was|keeps))`,
  `${ORDER}(?:cut|tag|do|make) (?:a|the) (?:\\w+ )?(?:release|deploy\\w*)|(?:promote|merge)(?: \\S+){0,4} to prod\\w*|npm publish|go live`,
  `${ORDER}(?:get|put|take|move|roll|upload|submit)${GAP} (?:to|in|into|on) (?:prod|production|the (?:app|play) store|testflight|npm|pypi)`,
  `${ORDER}(?:post|share|forward)${GAP} (?:(?:on|to) (?:the |our )?(?:blog|twitter|linkedin|forum|website)|with (?:the |our )?(?:clients?|customers?|team|vendor))`,
];
const ASKS_HOW = [`${QUESTION}(?!.*[.?!] \\w)`];

/** Reads first and in parallel, then the writes in the order in which the task names them. */
export function planServers(
  text: string,
  roles: readonly Role[],
  routing: Routing | undefined,
  serverOf: (role: string) => string,
): ServerPlan {
  const always = routing?.route.roles ?? [];
  const named = roles.flatMap((role): Need[] => {
    if (says(text, role.against)) return [];
    const sends = phrasesIn(text, role.sends);
    const writes = [...sends, ...phrasesIn(text, role.writes)];
    const isRead = always.includes(role.name) || says(text, role.reads);
    if (!isRead && writes.length === 0) return [];
    const writtenAt = Math.min(...writes.map(({ index }) => index));
    return [{ role, sends: sends.length > 0, writtenAt }];
  });
  const needs = named.length === 0 && routing?.role ? [needOf(routing.role, text)] : named;
  const needless = new Set(needs.flatMap(({ role }) => role.replaces ?? []));
  // A ticket that is named by its key is in the tracker, whatever else the task needs.
  const kept = needs.filter(({ role }) => !needless.has(role.name) || namesByKey(text, role));

  const reads = kept.filter(({ writtenAt }) => writtenAt === Infinity);
  const writes = kept
    .filter((need) => !reads.includes(need))
    .sort((a, b) => a.writtenAt - b.writtenAt);
  const step = ({ name }: Role, access: ServerStep['access'], order: number): ServerStep => {
    return { server: serverOf(name), role: name, access, order };
  };
  const firstWrite = reads.length > 0 ? 2 : 1;
  return {
    steps: [
      ...reads.map(({ role }) => step(role, 'read', 1)),
      ...writes.map(({ role }, index) => step(role, 'write', firstWrite + index)),
    ],
    goesOut: kept.some(({ sends }) => sends) || (says(text, GOES_OUT) && !says(text, ASKS_HOW)),
  };
}

/** For an errand that no phrase of its role describes. Its verb says whether it only reads. */
function needOf(role: Role, text: string): Need {
  const acts = says(text, ACTS);
  const writes = acts || says(text, DRAFTS);
  return { role, sends: acts && role.sends !== undefined, writtenAt: writes ? 0 : Infinity };
}

/** A role's setting wins. Otherwise it gets the connected server whose name fits it best. */
export function mapRoles(
  roles: readonly Role[],
  chosen: Record<string, string>,
  connected: readonly string[],
): RoleSetting[] {
  const settings = new Map(Object.entries(chosen).map(([role, server]) => [folded(role), server]));
  return roles.map(({ name: role, servers = [] }) => {
    const server = settings.get(folded(role));
    if (server !== undefined) return { role, server: server || undefined, source: 'settings' };
    const [fitting] = [...servers, role].flatMap((part) =>
      connected.filter((name) => hasPart(name, part)),
    );
    return fitting ? { role, server: fitting, source: 'agents' } : { role };
  });
}

export function folded(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
}

/** `wiki` is a part of `team-wiki`, but not of `deepwiki`. */
function hasPart(name: string, part: string): boolean {
  const words = name.split(/[^\p{L}\d]+|(?<=[a-z])(?=[A-Z])/u).map(folded);
  return words.some((_, start) =>
    words
      .slice(start)
      .join('')
      .replace(/^(?:google|mcp)/, '')
      .startsWith(folded(part)),
  );
}

function namesByKey(text: string, { reads }: Role): boolean {
  return phrasesIn(text, reads).some(([phrase]) => phrase.startsWith('_'));
}
