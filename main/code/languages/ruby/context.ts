import type { Draft, DraftDeclaration } from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import type { Scope } from '../../extraction/scope';

/** What the body of a class or module has set for the definitions that follow. */
export interface Body {
  /** Where its constants go. */
  namespace: DraftDeclaration;
  /** Inside `class << self`. */
  isSingleton?: boolean;
  isPrivate?: boolean;
}

const bodies = new WeakMap<Scope, Body>();

export function beginBody(file: FileReader, body: Body): void {
  bodies.set(file.scope, body);
}

export function bodyOf(file: FileReader): Body {
  for (let scope: Scope | undefined = file.scope; scope; scope = scope.parent) {
    const body = bodies.get(scope);
    if (body) return body;
  }
  return { namespace: file.module };
}

/** What `self` is in a method of `type`. */
export function selfIn(type: DraftDeclaration, isStatic: boolean): Draft {
  return isStatic ? ['classOf', ['self', type]] : ['self', type];
}
