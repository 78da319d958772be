import { groupBy } from '../../platform/collections';
import type { Settings } from '../../platform/settings/schema';
import { clipped } from '../../platform/wording';
import { says } from './cues';
import type { Request } from './request';
import type { RouteBook } from './route-book';
import type { Routing } from './router';
import type { Mode } from './routes/route';

export interface RouteAdvice {
  name: string;
  mode?: string;
  reason: string;
  confidence: number;
  /** The user's own skill for this route. */
  skill?: string;
  /** The Cairn call that answers the question. An argument that the task does not give is left out. */
  call?: { operation: string; arguments: Record<string, string> };
  question?: string;
  menu?: MenuEntry[];
}

export interface MenuEntry {
  name: string;
  description: string;
}

interface Asked {
  task: string;
  request: Request;
  /** The id of the first indexed symbol that the task names. */
  symbol: string | undefined;
}

const LOOKS_DOWNSTREAM = ['(?:what|which)(?: \\w+)? (?:does|do)|callees|dependencies|out of'];

export function adviceFor(
  routing: Routing,
  asked: Asked,
  book: RouteBook,
  settings: Settings,
): RouteAdvice {
  const { route, mode, reason, confidence } = routing;
  return {
    name: route.name,
    mode: mode?.name,
    reason,
    confidence,
    skill: new Map(Object.entries(settings.route_skills)).get(route.name),
    call: mode?.call && {
      operation: mode.call.operation,
      arguments: argumentsFor(mode.call, asked),
    },
    question: route.question,
    menu: route.showsMenu ? menuOf(book) : undefined,
  };
}

export function menuOf({ routes }: RouteBook): MenuEntry[] {
  return Array.from(
    groupBy(routes, ({ name }) => name),
    ([name, entries]) => ({
      name,
      description: entries.map(({ description }) => description).join('. '),
    }),
  );
}

function argumentsFor(
  { takes = [] }: NonNullable<Mode['call']>,
  { task, request, symbol }: Asked,
): Record<string, string> {
  const values = {
    symbol: symbol ?? request.names[0] ?? request.files[0],
    query: clipped(task, 200),
    relation: says(request.text, LOOKS_DOWNSTREAM) ? 'callees' : 'callers',
  };
  return Object.fromEntries(takes.flatMap((name) => (values[name] ? [[name, values[name]]] : [])));
}
