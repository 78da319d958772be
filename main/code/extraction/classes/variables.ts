import type { SyntaxNode } from '../../../../native/syntax-tree';
import { Flag } from '../declaration';
import { firstOf, member, optional, present, type Draft, type DraftDeclaration } from '../drafts';
import type { FieldSource } from '../field-list';
import type { FileReader } from '../file-reader';

/** A field `size`, a method `size` and a type `size` can live side by side, so one is marked. */
export function variableName(name: string): string {
  return `$${name}`;
}

/** Declares a field or a local. A local holds from the offset `start`. */
export function declareVariable(
  file: FileReader,
  node: SyntaxNode,
  type: Draft | undefined,
  value?: Draft,
  start = file.tree.start(node),
): DraftDeclaration {
  const from = file.scope.kind === 'container' ? undefined : start;
  const variable = file.declare('variable', variableName(file.tree.text(node)), { from });
  return holding(variable, type, value);
}

/** Gives a variable a symbol, if it was declared in the body of a type. */
export function defineField(
  file: FileReader,
  variable: DraftDeclaration,
  source: Omit<FieldSource, 'name'>,
): void {
  if (!variable.owner || variable.owner !== file.scope.enclosingClass) return;
  file.fields.add(variable, { ...source, name: variable.name.slice(1) });
}

/** The declared type decides what a variable holds; without one, its first value does. */
export function holding(
  variable: DraftDeclaration,
  type: Draft | undefined,
  value?: Draft,
): DraftDeclaration {
  if (type) variable.flags |= Flag.Typed;
  variable.values = [type ?? value ?? ['unknown']];
  return variable;
}

/** The local variable or parameter of this name, if one has been declared. */
export function localNamed(file: FileReader, name: string): DraftDeclaration | undefined {
  const found = file.scope.find(variableName(name));
  return found?.owner ? undefined : found;
}

/** A bare name in an expression: a variable, or failing that a type or a package. */
export function readName(file: FileReader, node: SyntaxNode): Draft {
  const name = file.tree.text(node);
  const variable = file.lookUp(node, 'any', variableName(name));
  if (localNamed(file, name)) return variable;
  return file.use('references', firstOf(present(variable), file.lookUp(node)), node);
}

/** `object.name` where nothing is called: a field, or failing that a nested type or a method. */
export function readField(file: FileReader, object: Draft, nameNode: SyntaxNode): Draft {
  const name = file.tree.text(nameNode);
  const field = firstOf(optional(object, variableName(name)), member(object, name));
  return file.use('references', field, nameNode);
}

/** `object.name` in a language that marks its fields' names, as `marked`, apart from methods. */
export function readMarkedField(
  file: FileReader,
  object: Draft,
  marked: string,
  site: SyntaxNode,
): Draft {
  // Where the object is unknown, the use is matched by the name without its mark.
  const name = marked.replace(/^\W/, '');
  file.access(firstOf(optional(object, marked), member(object, name)), site);
  return member(object, marked);
}
