import { Flag, hasFlag } from '../../extraction/declaration';
import {
  addMember,
  declared,
  draftDeclaration,
  either,
  firstOf,
  literalOf,
  optional,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import type { Scope } from '../../extraction/scope';
import { ROUTER_NAME } from '../../extraction/http-sites';
import { likeliest } from './call';

export const HELD = '[held router]';
const RETURNED = '[returned router]';
const parameterName = (position: number): string => `[router parameter ${position}]`;

/**
 * A router or client is a small object that travels with the real value, so that the resolver
 * follows it through variables, imports and returns like anything else. Where an annotation or a
 * parameter would lose it, it is also hung on that declaration as a hidden member.
 */
export class Routers {
  private readonly known = new Map<Draft | DraftDeclaration, Draft>();
  private latest: { router: Draft; offset: number } | undefined;
  /** How many this file has made. */
  count = 0;

  constructor(private readonly file: FileReader) {}

  create(offset: number): Draft {
    const router = this.fresh();
    this.expectReturned(router);
    this.latest = { router, offset };
    return router;
  }

  /** A function is taken to return the last router that it made or mounted another on. */
  expectReturned(router: Draft): void {
    const [enclosing] = this.enclosingFunctions();
    if (enclosing) this.hang(enclosing, RETURNED, router);
  }

  /** The value of a call that gives `router`. */
  carrying(router: Draft, value: Draft): Draft {
    const carrier = either([router, value]);
    this.known.set(carrier, router);
    return carrier;
  }

  /** The router that this file has already seen `value` to be. */
  seenIn(value: Draft | undefined): Draft | undefined {
    const holder = value && this.holderOf(value);
    if (!holder) return value && this.known.get(value);
    const held = holder.values?.map((each) => this.known.get(each)).findLast(Boolean);
    return this.known.get(holder) ?? held ?? this.assignedTo(holder);
  }

  /** The router for a value that is being used as one. */
  for(value: Draft | undefined): Draft | undefined {
    const seen = this.seenIn(value);
    const holder = value && this.holderOf(value);
    if (seen || holder?.kind !== 'parameter') return seen ?? (value && routerIn(value));

    const router = this.fresh();
    this.known.set(holder, router);
    for (const callable of this.enclosingFunctions()) {
      const position = callable.parameters?.indexOf(holder) ?? -1;
      if (position !== -1) return this.hang(callable, parameterName(position), router);
    }
    return router;
  }

  /** The router that a function takes first, wherever it is written. */
  givenTo(callable: Draft): Draft {
    const [parameter] = literalOf(callable)?.parameters ?? [];
    return (parameter && this.known.get(parameter)) ?? routerTakenBy(callable, 0);
  }

  /** A router for what `callable` is given at this position. */
  takenBy(callable: DraftDeclaration, position: number): Draft {
    return this.hang(callable, parameterName(position), this.fresh());
  }

  /** The innermost first. Where scopes do not know their function, the current symbol is it. */
  private *enclosingFunctions(): Generator<DraftDeclaration> {
    const { file } = this;
    for (let scope: Scope | undefined = file.scope; scope; scope = scope.parent) {
      if (scope.frame?.declaration) yield scope.frame.declaration;
    }
    const current = file.roots.findLast(({ symbol }) => symbol === file.symbol);
    if (current?.kind === 'function') yield current;
  }

  /** `router: Router = make()` keeps only its type, so the source line is asked instead. */
  private assignedTo(holder: DraftDeclaration): Draft | undefined {
    if (!this.latest || holder.kind !== 'variable' || !hasFlag(holder, Flag.Typed))
      return undefined;
    const { source } = this.file.tree;
    const line = source.slice(source.lastIndexOf('\n', this.latest.offset), this.latest.offset);
    if (/(\w+)\s*:[^=]+=[^=]*$/.exec(line)?.[1] !== holder.name) return undefined;
    this.known.set(holder, this.latest.router);
    return this.hang(holder, HELD, this.latest.router);
  }

  private holderOf(value: Draft): DraftDeclaration | undefined {
    const name = likeliest(value);
    return name[0] === 'reference' ? this.file.scope.find(name[1].name) : undefined;
  }

  private fresh(): Draft {
    const router = declared(draftDeclaration('object', `${ROUTER_NAME} ${++this.count}]`));
    this.known.set(router, router);
    return router;
  }

  private hang(owner: DraftDeclaration, name: string, router: Draft): Draft {
    const member =
      owner.members?.find((each) => each.name === name) ??
      addMember(owner, draftDeclaration('alias', name));
    member.values = [router];
    return router;
  }
}

/** The router in a value from anywhere: its own, its variable's, or that of the function called. */
export function routerIn(value: Draft): Draft {
  const returned = value[0] === 'call' ? [optional(value[1] as Draft, RETURNED)] : [];
  return either([value, firstOf(optional(value, HELD), ...returned)]);
}

/** The router that a function takes at this position. */
export function routerTakenBy(callable: Draft, position: number): Draft {
  return optional(callable, parameterName(position));
}
