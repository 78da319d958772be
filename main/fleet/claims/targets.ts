import { endsWith, modulePathOf, partsOf, symbolId } from '../../code';
import { byText } from '../../platform/collections';
import { isGlob, pathsOverlap } from './path-overlap';

/** One entry of `touched`, resolved. It is plain data, so it outlasts the graph that gave it. */
export type Target = SymbolTarget | PathTarget | NameTarget;

/** `name` is its id. It need not exist. The empty key is the file's top-level code alone. */
export interface SymbolTarget {
  kind: 'symbol';
  name: string;
  path: string;
  key: string;
}

/** A file or a glob, with all that is in it. */
interface PathTarget {
  kind: 'path';
  name: string;
}

/** A symbol that does not exist yet, and whose file is not known. */
interface NameTarget {
  kind: 'name';
  name: string;
}

export function symbolTarget(path: string, key: string): SymbolTarget {
  return { kind: 'symbol', name: symbolId(path, key), path, key };
}

/** What two lists have in common: of each pair that overlaps, the narrower. */
export function sharedBy(first: readonly Target[], second: readonly Target[]): Target[] {
  const shared: Target[] = [];
  for (const one of first) {
    for (const other of second) {
      const narrower = narrowerOf(one, other);
      if (narrower) shared.push(narrower);
    }
  }
  return shared.length > 1 ? distinct(shared) : shared;
}

export function overlap(first: readonly Target[], second: readonly Target[]): boolean {
  return first.some((one) => second.some((other) => narrowerOf(one, other) !== undefined));
}

export function covers(targets: readonly Target[], inner: Target): boolean {
  return targets.some((outer) => holds(outer, inner));
}

/** Each once, in the order of their names. */
export function distinct<Each extends Target>(targets: readonly Each[]): Each[] {
  const byName = new Map(targets.map((target) => [target.name, target]));
  return [...byName.values()].sort((a, b) => byText(a.name, b.name));
}

export function namesOf(targets: readonly Target[]): string[] {
  return targets.map(({ name }) => name);
}

/** Without an overload's parameters, or a namesake's number. */
export function bareKey({ key }: SymbolTarget): string {
  return key.replace(/[(~].*/, '');
}

function narrowerOf(one: Target, other: Target): Target | undefined {
  const [holdsOther, isHeld] = [holds(one, other), holds(other, one)];
  if (holdsOther !== isHeld) return holdsOther ? other : one;
  const meet =
    holdsOther ||
    (one.kind === 'path' && other.kind === 'path' && pathsOverlap(one.name, other.name));
  if (!meet) return undefined;
  // Either would do, but the choice must not depend on which came first.
  if (one.kind !== other.kind) return one.kind === 'name' ? other : one;
  return one.name < other.name ? one : other;
}

/** Whether `inner` is `outer`, or lies in it. */
function holds(outer: Target, inner: Target): boolean {
  if (outer.kind === 'name' || inner.kind === 'name') return holdsByName(outer, inner);
  if (outer.kind === 'symbol') {
    return inner.kind === 'symbol' && outer.path === inner.path && holdsKey(outer.key, inner.key);
  }
  if (inner.kind === 'symbol') return pathsOverlap(outer.name, inner.path);
  return outer.name === inner.name || (!isGlob(inner.name) && pathsOverlap(outer.name, inner.name));
}

/** After a name, a key goes on with a member, an overload's parameters or a namesake's number. */
function holdsKey(outer: string, inner: string): boolean {
  if (outer === inner) return true;
  return outer !== '' && inner.startsWith(outer) && '.(~'.includes(inner.charAt(outer.length));
}

/** A name gives only the end of a symbol's whole name, so it is compared from there. */
function holdsByName(outer: Target, inner: Target): boolean {
  const [holder, held] = [wordsOf(outer), wordsOf(inner)];
  if (holder.length === 0 || held.length === 0) return false;
  if (outer.kind === 'name' && inner.kind === 'name' && endsWith(holder, held)) return true;
  return held.some((_, index) => {
    const start = held.slice(0, index + 1);
    if (outer.kind !== 'name') return endsWith(holder, start);
    // A folder or file that happens to bear the name is not that symbol.
    const isSymbol = inner.kind === 'name' || index >= wordsOfPath(inner).length;
    return isSymbol && endsWith(start, holder);
  });
}

/** `shop`, `cart`, `Cart`, `total` for the method in shop/cart.py. None for a glob. */
function wordsOf(target: Target): string[] {
  if (target.kind === 'name') return partsOf(target.name.replace(/\.\w+:(?!:)|[/]|\b:\b/g, '.'));
  if (target.kind === 'path') return wordsOfPath(target);
  if (target.key === '') return [];
  return [...wordsOfPath(target), ...partsOf(bareKey(target))];
}

function wordsOfPath(target: SymbolTarget | PathTarget): string[] {
  const path = target.kind === 'symbol' ? target.path : target.name;
  return isGlob(path) ? [] : modulePathOf(path);
}
