import { Flag, type Declaration, type DeclarationKind } from './declaration';
import { Protocol, type Expression } from './expression';
import type { NameReference } from './scope';

/**
 * An expression while its file is being read: it points at its operands directly, and its names
 * are not bound yet, since what they mean may be declared further down.
 */
export type Draft = Expression<DraftOperand, DraftDeclaration> | ['reference', NameReference];

/** A draft. The interface only lets the type refer to itself. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
interface DraftOperand extends ReadonlyArray<unknown> {}

export interface DraftDeclaration extends Declaration<Draft, DraftDeclaration> {
  members?: DraftDeclaration[];
  /** For a function literal: the variable that stands for its `this`. */
  receiver?: DraftDeclaration;
  /** Its index among the facts, once it is known to be needed. */
  id?: number;
}

export const UNKNOWN: Draft = ['unknown'];
export const NOTHING: Draft = ['nothing'];

/** A declaration that belongs to nothing and binds no name. */
export function draftDeclaration(kind: DeclarationKind, name = '', flags = 0): DraftDeclaration {
  // Naming the common fields gives nearly all drafts one shape, which V8 handles much faster.
  return {
    kind,
    name,
    flags,
    symbol: undefined,
    owner: undefined,
    values: undefined,
    parameters: undefined,
    typeParameters: undefined,
    members: undefined,
    id: undefined,
  };
}

export function addMember(owner: DraftDeclaration, member: DraftDeclaration): DraftDeclaration {
  member.owner = owner;
  if (owner.kind === 'variable') owner.flags |= Flag.HasMembers;
  (owner.members ??= []).push(member);
  return member;
}

export function addValue(declaration: DraftDeclaration, value: Draft): void {
  (declaration.values ??= []).push(value);
}

export function declared(declaration: DraftDeclaration): Draft {
  return ['declared', declaration];
}

/** The declaration that a draft stands for directly, as a function or object literal does. */
export function literalOf(draft: Draft): DraftDeclaration | undefined {
  return draft[0] === 'declared' ? draft[1] : undefined;
}

export function member(object: Draft, name: string): Draft {
  return ['member', object, name];
}

export function optional(object: Draft, name: string): Draft {
  return ['optional', object, name];
}

export function present(value: Draft): Draft {
  return ['present', value];
}

export function either(options: readonly Draft[]): Draft {
  const distinct = [...new Set(options)].filter((option) => option !== NOTHING);
  return distinct.length > 1 ? ['either', ...distinct.slice(0, 32)] : (distinct[0] ?? NOTHING);
}

export function firstOf(...options: Draft[]): Draft {
  return ['first', ...options];
}

export function generic(type: Draft, typeArguments: readonly Draft[]): Draft {
  return typeArguments.length > 0 ? ['generic', type, ...typeArguments] : type;
}

export function instance(type: Draft, typeArguments: readonly Draft[] = []): Draft {
  return ['instance', generic(type, typeArguments)];
}

/** A value of one of the prelude's types. */
export function builtin(name: string, ...typeArguments: Draft[]): Draft {
  return instance(['builtin', name], typeArguments);
}

/** What awaiting gives: the result of a promise, or else the value itself. */
export function awaited(value: Draft): Draft {
  return firstOf(optional(value, Protocol.Awaited), value);
}

export function iterated(collection: Draft): Draft {
  return member(collection, Protocol.Iterated);
}

/** What destructuring finds at one position of a tuple or any other sequence. */
export function itemAt(sequence: Draft, position: number, anyItem = iterated(sequence)): Draft {
  return firstOf(optional(sequence, String(position)), anyItem);
}
