import { Flag, hasFlag, isTypeOnly, isValueOnly } from './declaration';
import type { Draft, DraftDeclaration } from './drafts';

export type ScopeKind =
  /** Its names are its declaration's members, which other files and base types may add to. */
  | 'container'
  /** Its names are members too, but the functions inside it do not see them. */
  | 'classBody'
  | 'function'
  | 'block';

/** Which names a look-up sees, in languages that keep types and values apart. */
export type NameSpace = 'value' | 'type' | 'any';

export interface NameReference {
  name: string;
  scope: Scope;
  offset: number;
  space: NameSpace;
  /** Filled in once the whole file has been read: what it binds to, and its expression's index. */
  locals: DraftDeclaration[] | undefined;
  id: number | undefined;
}

export interface Binding {
  declaration: DraftDeclaration;
  /** The offset from which it holds. Without one it holds in all of its scope. */
  from?: number;
  /** Where its branch ends. Up to there it hides earlier bindings; after that it joins them. */
  until?: number;
  /** An `assignment` keeps an annotated variable's type. A `narrowing` ends with its branch. */
  role?: 'assignment' | 'narrowing';
}

/** The function whose body is being read. */
export interface Frame {
  declaration: DraftDeclaration;
  returned: Draft[];
  yielded: Draft[];
  /** The types of its results, in a language that has several. */
  results?: Draft[];
}

export class Scope {
  private bindings: Map<string, Binding[]> | undefined;
  /** What `this` or `self` is here. */
  receiver: Draft | undefined;
  /** The class whose code this is. */
  enclosingClass: DraftDeclaration | undefined;
  frame: Frame | undefined;

  constructor(
    readonly kind: ScopeKind,
    readonly parent?: Scope,
    /** For a container or class body: what its names are members of. */
    readonly declaration?: DraftDeclaration,
  ) {
    this.receiver = parent?.receiver;
    this.enclosingClass = parent?.enclosingClass;
    this.frame = parent?.frame;
  }

  /** A block inside this scope, for names that must not reach what has been read already. */
  nested(): Scope {
    return new Scope('block', this);
  }

  bind(name: string, binding: Binding): void {
    this.bindings ??= new Map();
    const earlier = this.bindings.get(name);
    if (earlier) earlier.push(binding);
    else this.bindings.set(name, [binding]);
  }

  /** What this scope itself has declared under `name` so far. */
  own(name: string): DraftDeclaration | undefined {
    return this.bindings?.get(name)?.findLast(({ role }) => role !== 'narrowing')?.declaration;
  }

  /** What has been declared under `name` so far, here or further out. */
  find(name: string): DraftDeclaration | undefined {
    return this.own(name) ?? this.parent?.find(name);
  }

  /** The nearest scope that is no block. */
  hoistingTarget(): Scope {
    return this.kind === 'block' && this.parent ? this.parent.hoistingTarget() : this;
  }

  container(): DraftDeclaration {
    if (this.kind === 'container' && this.declaration) return this.declaration;
    if (!this.parent) throw new Error('The outermost scope must be a container.');
    return this.parent.container();
  }

  /** The declarations that a reference means, or none when the resolver must search for it. */
  resolve(reference: NameReference, fromFunction = false): DraftDeclaration[] {
    const visible = !(fromFunction && this.kind === 'classBody');
    const bindings = visible ? this.bindings?.get(reference.name) : undefined;
    const candidates = bindings && visibleAmong(bindings, reference);
    if (candidates?.length) {
      const inOrder = !fromFunction && candidates.some(isOrdered);
      if (this.kind === 'container' && !inOrder) return [];
      const found = reaching(candidates, reference.offset);
      if (found.length > 0) return found;
      // A function may run after the code below it has.
      if (fromFunction) return reaching(candidates, Infinity);
    }
    return this.parent?.resolve(reference, fromFunction || this.kind === 'function') ?? [];
  }

  /** Members that a later, unconditional binding replaces are invisible from outside. */
  dropReplacedMembers(): void {
    for (const bindings of this.bindings?.values() ?? []) {
      if (bindings.length === 1) continue;
      const final = new Set(
        reaching(
          bindings.filter(({ role }) => role !== 'narrowing'),
          Number.MAX_SAFE_INTEGER,
        ),
      );
      for (const { declaration } of bindings) {
        if (!final.has(declaration)) declaration.owner = undefined;
      }
    }
  }
}

/** Most names are bound once, and this is asked for every mention of one. */
function visibleAmong(bindings: Binding[], reference: NameReference): Binding[] {
  if (bindings.length === 1 && isVisible(bindings[0] as Binding, reference)) return bindings;
  return bindings.filter((binding) => isVisible(binding, reference));
}

function isOrdered({ from }: Binding): boolean {
  return from !== undefined;
}

function isVisible(binding: Binding, { space, offset }: NameReference): boolean {
  const { declaration, role, from = 0, until = Infinity } = binding;
  if (role === 'narrowing' && (offset < from || offset >= until)) return false;
  if (space === 'any') return true;
  return space === 'type' ? !isValueOnly(declaration.kind) : !isTypeOnly(declaration.kind);
}

/** The bindings whose value can still be in the variable at `offset`. */
function reaching(bindings: Binding[], offset: number): DraftDeclaration[] {
  const found: DraftDeclaration[] = [];
  const annotation = bindings.find(isAnnotatedVariable);
  for (let index = bindings.length - 1; index >= 0; index--) {
    const { declaration, from, until = Infinity, role } = bindings[index] as Binding;
    if (from !== undefined && from > offset) continue;
    const annotated = role === 'assignment' ? annotation : undefined;
    found.push(annotated?.declaration ?? declaration);
    if (annotated || (from !== undefined && offset < until)) break;
  }
  return found.reverse();
}

function isAnnotatedVariable({ declaration, role }: Binding): boolean {
  return (
    role !== 'narrowing' && declaration.kind !== 'function' && hasFlag(declaration, Flag.Typed)
  );
}
