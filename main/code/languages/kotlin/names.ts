import type { SyntaxNode } from '../../../../native/syntax-tree';
import { extensionName } from '../packages';
import { localNamed, variableName } from '../../extraction/classes/variables';
import { firstOf, member, optional, present, type Draft } from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import type { Scope } from '../../extraction/scope';

/** Lambdas nest deeper, but a name seldom belongs to a receiver that far out. */
const MAX_RECEIVERS = 8;

/** A bare name as a value: a local, a property of some `this`, or a type. */
export function valueNamed(file: FileReader, node: SyntaxNode, name: string): Draft {
  const variable = file.lookUp(node, 'any', variableName(name));
  if (localNamed(file, name)) return variable;
  const properties = receiversOf(file).map((receiver) => propertyOf(file, receiver, node, name));
  return firstOf(...properties, present(variable), file.lookUp(node, 'any', name));
}

/** A bare name that is called: a local, a method of some `this`, a function or a class. */
export function functionNamed(file: FileReader, node: SyntaxNode): Draft {
  const name = file.tree.text(node);
  const found = file.lookUp(node);
  const variable = file.lookUp(node, 'any', variableName(name));
  const own = file.scope.find(name);
  if (own && !own.owner) return found;
  const local = localNamed(file, name)?.values?.[0];
  if (local?.[0] === 'declared') return variable;
  const methods = receiversOf(file).map((receiver) => present(methodOf(file, receiver, node)));
  return firstOf(...methods, present(found), present(variable), found);
}

/** A method of the receiver, or an extension function for it. */
export function methodOf(
  file: FileReader,
  receiver: Draft,
  node: SyntaxNode,
  name = file.tree.text(node),
): Draft {
  return ['extended', receiver, name, file.lookUp(node, 'any', extensionName(name))];
}

/** `receiver.name` where nothing is called. */
export function fieldOf(file: FileReader, receiver: Draft, node: SyntaxNode): Draft {
  const name = file.tree.text(node);
  return firstOf(propertyOf(file, receiver, node, name), member(receiver, name));
}

/** A lambda has a `this` only if its type says so, so the innermost that has a value is meant. */
export function currentThis(file: FileReader): Draft {
  return firstOf(...receiversOf(file));
}

/** Each `this` that may be in scope, the innermost first. */
function receiversOf(file: FileReader): Draft[] {
  const receivers = new Set<Draft>();
  for (let scope: Scope | undefined = file.scope; scope?.receiver; scope = scope.parent) {
    receivers.add(scope.receiver);
  }
  return [...receivers].slice(0, MAX_RECEIVERS);
}

/** Kotlin also reads a Java getter as a property. */
function propertyOf(file: FileReader, receiver: Draft, node: SyntaxNode, name: string): Draft {
  const property = present(methodOf(file, receiver, node, variableName(name)));
  if (!/^\p{Ll}/u.test(name)) return property;
  const getter = `get${name.replace(/^./, (initial) => initial.toUpperCase())}`;
  return firstOf(property, present(['call', optional(receiver, getter)]));
}
