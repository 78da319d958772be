/** What one file's change could break elsewhere, so that most pairs of changes need no comparison. */
import { posix } from 'node:path';
import { fnv } from '../../platform/hash';
import { CONSTRUCTOR, Flag, hasFlag, type Declaration } from '../extraction/declaration';
import type { FileFacts } from '../extraction/facts';
import { changedNames, surfaceOf } from '../resolution/surface';
import type { FileVersions } from './fates';
import { reshapedIn } from './shapes';

export interface Threat {
  /** Only a file that has one of these words can be broken. Each has a hash of what it is now. */
  words: [word: string, state: number][];
  /** It does not parse, so nothing follows from it. */
  isUnchecked: boolean;
  /** An endpoint may have gone. */
  changesRoutes?: boolean;
}

/** Stands for a change that can break a file which spells none of its names. */
export const ANY_WORD = '*';

/** These are used under another name: a subclass's, or one that the importer chooses. */
const UNSPELLED = new Set([CONSTRUCTOR, 'constructor', '__init__', '__call__', 'default']);

export function threatOf({ path, before, after }: FileVersions, isSkipped: boolean): Threat {
  const isUnchecked = isSkipped || Boolean(after?.problems.length);
  if (isUnchecked || !before) return { words: [], isUnchecked };
  if (before.manifest !== undefined) {
    const [was, is] = [before, after].map((facts) => JSON.stringify(facts?.manifest ?? null));
    return { words: was === is ? [] : [[ANY_WORD, fnv(is ?? '')]], isUnchecked };
  }
  const old = surfaceOf(before);
  const names = after
    ? changedNames(before, after).filter((name) => old.has(name))
    : [...old.keys(), posix.parse(path).name, posix.basename(posix.dirname(path))];
  const stateOf = (name: string): number => fnv((after && surfaceOf(after).get(name)) ?? '');
  const words = names.flatMap((name): Threat['words'] => {
    // A list of members loses names of its own, and breaks nothing by gaining one.
    if (name.endsWith('.*')) return [];
    const spelled = UNSPELLED.has(name) ? [ANY_WORD] : wordsIn(name);
    return spelled.map((word) => [word, stateOf(name)]);
  });
  const [was, is] = [obligationsIn(before), after && obligationsIn(after)];
  const reshaped = reshapedIn({ path, before, after }).map(({ name }) => name);
  if ((is && is !== was) || reshaped.length > 0)
    words.push([ANY_WORD, fnv(`${is} ${reshaped.join()} ${words.join()}`)]);
  const routes = new Set(routesIn(after));
  return { words, isUnchecked, changesRoutes: routesIn(before).some((each) => !routes.has(each)) };
}

export function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{N}_]+/gu) ?? [];
}

/** What implementers must have and callers must pass, however far down they are. */
function obligationsIn({ declarations }: FileFacts): string {
  const isBinding = (each: Declaration): boolean =>
    (each.kind === 'function' && (hasFlag(each, Flag.Abstract) || UNSPELLED.has(each.name))) ||
    (declarations[each.owner ?? 0]?.kind === 'interface' && !hasFlag(each, Flag.Optional));
  return declarations
    .filter(isBinding)
    .map(({ name, parameters }) => `${name} ${parameters?.length}`)
    .join();
}

function routesIn(facts?: FileFacts): string[] {
  const serving = facts?.http?.filter(({ role }) => role !== 'request') ?? [];
  return serving.map(({ method, path }) => `${method} ${path}`);
}
