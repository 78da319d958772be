import { Flag, hasFlag, isNamespace, isTypeOnly } from '../extraction/declaration';
import type { Entity } from './source-file';

/** What an expression can stand for. */
export type Value = Definition | Instance | Placeholder | Package | External | Unknown;

/** Every possibility. Empty means null, or nothing at all. */
export type Values = readonly Value[];

/**
 * What placeholders stand for in one use of a generic type or function. A class is itself the
 * placeholder for its `self`. They are functions, so only what a call site needs is worked out.
 */
export type Bindings = (placeholder: Entity) => Values | undefined;

/** The module, class or function itself, or a variable that has not been read yet. */
export interface Definition {
  kind: 'definition';
  entity: Entity;
  bindings?: Bindings;
  /** `self` gives way to the actual receiver; `super` sees only inherited members. */
  role?: 'self' | 'super';
}

export interface Instance extends Omit<Definition, 'kind'> {
  kind: 'instance';
}

/** A type parameter, or a parameter that has no annotation. */
export interface Placeholder {
  kind: 'placeholder';
  entity: Entity;
  /** Stands for the class of that value, as `type[T]` does. */
  ofClass?: boolean;
}

/** The containers of several files under one key. `from` is whose rules apply to it. */
export interface Package {
  kind: 'package';
  key: string;
  from: Entity['file'];
}

/** Known to lie outside the project, as are its members down to `reach` levels. */
export interface External {
  kind: 'external';
  reach: number;
  /** For an instance: the last name of its type, by which overloads are told apart. */
  typeName?: string;
  /** For a module of a library that a framework describes: that description. */
  library?: Entity;
}

export interface Unknown {
  kind: 'unknown';
  /** The name whose look-up failed, by which a call can still be matched as possible. */
  name?: string;
  hasReceiver?: boolean;
  /** The look-up found too many of the name to choose from, and must go no further. */
  isCrowd?: true;
}

export const NO_VALUES: Values = [];
export const UNKNOWN: Values = [{ kind: 'unknown' }];
export const EXTERNAL: Values = [{ kind: 'external', reach: Infinity }];
/** A library's object can hold the project's own, so only its direct members are external. */
export const EXTERNAL_INSTANCE: Values = [{ kind: 'external', reach: 1 }];
export const EXTERNAL_MEMBER: Values = [{ kind: 'external', reach: 0 }];

/** Overloads are counted apart, since the right one can be chosen only from all of them. */
export const MAX_OVERLOADS = 128;
const MAX_VALUES = 24;

export function definitionOf(entity: Entity, bindings?: Bindings): Definition {
  return { kind: 'definition', entity, bindings };
}

export function unknownName(name: string, hasReceiver: boolean): Values {
  return [{ kind: 'unknown', name, hasReceiver }];
}

export function isKnown(value: Value): boolean {
  return value.kind !== 'unknown';
}

export function isFunction(value: Value): value is Definition {
  return value.kind === 'definition' && value.entity.kind === 'function';
}

export function isClass(value: Value): value is Definition {
  return value.kind === 'definition' && value.entity.kind === 'class';
}

export function isType(value: Value): value is Definition {
  return (
    value.kind === 'definition' && (value.entity.kind === 'class' || isTypeOnly(value.entity.kind))
  );
}

export function isOverload(value: Value): value is Definition {
  return value.kind === 'definition' && hasFlag(value.entity, Flag.Overload);
}

/** Whether it is the project's own or the prelude's. */
export function isDeclared(value: Value): boolean {
  return value.kind === 'unknown' ? value.isCrowd === true : value.kind !== 'external';
}

/** Maps each item to values and joins them, without repeats and within a bound. */
export function collect<Item>(
  items: readonly Item[] | undefined,
  valuesOf: (item: Item) => Values,
): Values {
  if (!items?.length) return NO_VALUES;
  if (items.length === 1) return valuesOf(items[0] as Item);
  const all: Value[] = [];
  let overloads = 0;
  for (const item of items) {
    for (const value of valuesOf(item)) {
      if (all.some((other) => isSame(value, other))) continue;
      const isFull = isOverload(value)
        ? overloads++ >= MAX_OVERLOADS
        : all.length - overloads >= MAX_VALUES;
      if (isFull) return cutShort(all, value);
      all.push(value);
    }
  }
  return all;
}

/** Part of a union still holds, but a choice among some of the namesakes would be a guess. */
function cutShort(kept: Values, next: Value): Values {
  if (next.kind === 'unknown') return [...kept, next];
  const named = isFunction(next) || isClass(next) ? next.entity : undefined;
  const isNamesake = (value: Value): boolean =>
    value.kind === 'definition' && value.entity.name === named?.name;
  // The parts of one type are no rivals.
  if (!named?.name || named.package !== undefined || !kept.every(isNamesake)) {
    return [...kept, ...UNKNOWN];
  }
  const hasReceiver = !isNamespace(named.file.entity(named.owner ?? 0).kind);
  return [{ kind: 'unknown', name: named.name, hasReceiver, isCrowd: true }];
}

/** Replaces the placeholders in `values`, also those inside their type arguments. */
export function substitute(values: Values, bindings: Bindings | undefined): Values {
  if (!bindings) return values;
  return collect(values, (value) => {
    if (value.kind === 'placeholder') {
      const bound = bindings(value.entity);
      return bound && value.ofClass ? classesOf(bound) : (bound ?? [value]);
    }
    if (value.kind !== 'definition' && value.kind !== 'instance') return [value];
    const receiver = value.role === 'self' ? bindings(value.entity) : undefined;
    if (receiver) return value.kind === 'definition' ? classesOf(receiver) : receiver;
    return [{ ...value, bindings: compose(value.bindings, bindings) }];
  });
}

export function compose(
  inner: Bindings | undefined,
  outer: Bindings | undefined,
): Bindings | undefined {
  if (!inner || !outer) return inner ?? outer;
  return (placeholder) => {
    const bound = inner(placeholder);
    return bound ? substitute(bound, outer) : outer(placeholder);
  };
}

export function classesOf(values: Values): Values {
  return values.map((value): Value => {
    if (value.kind === 'instance') return { ...value, kind: 'definition' };
    return value.kind === 'placeholder' ? { ...value, ofClass: true } : value;
  });
}

function isSame(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.kind === 'unknown') return b.kind === 'unknown' && a.name === b.name;
  if (a.kind === 'external')
    return b.kind === 'external' && a.reach === b.reach && a.library === b.library;
  if (a.kind === 'package') return b.kind === 'package' && a.key === b.key;
  if (a.kind !== b.kind || a.entity !== b.entity) return false;
  if (a.kind === 'placeholder' || b.kind === 'placeholder') return true;
  // Two uses of one generic type may hold different things.
  return a.role === b.role && (a.bindings === b.bindings || !a.entity.typeParameters);
}
