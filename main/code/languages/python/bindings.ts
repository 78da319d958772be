import type { SyntaxNode } from '../../../../native/syntax-tree';
import type { DeclarationKind } from '../../extraction/declaration';
import type { DraftDeclaration } from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import type { Binding, Scope } from '../../extraction/scope';

/** For each function, the names that `global` or `nonlocal` send to an outer scope. */
const redirected = new WeakMap<Scope, Map<string, Scope>>();

/** Binds a name from the end of the node `after`: Python's names are made as the code runs. */
export function bindName(
  file: FileReader,
  kind: DeclarationKind,
  name: string,
  after: SyntaxNode,
  role?: Binding['role'],
): DraftDeclaration {
  const outer = redirected.get(file.scope)?.get(name);
  // Nobody knows when the function runs, so out there the binding is one possibility among others.
  if (outer) return file.declare(kind, name, { from: 0, until: 0, role }, outer);
  return file.declare(kind, name, { from: file.tree.end(after), until: file.branchEnd, role });
}

export function redirectNames(
  file: FileReader,
  statement: SyntaxNode,
  to: 'global' | 'nonlocal',
): void {
  const names = redirected.get(file.scope) ?? new Map<string, Scope>();
  redirected.set(file.scope, names);
  for (const child of file.tree.children(statement)) {
    const name = file.tree.text(child);
    let outer = file.scope.parent;
    while (outer?.parent && (to === 'global' || !outer.own(name))) outer = outer.parent;
    if (outer) names.set(name, outer);
  }
}
