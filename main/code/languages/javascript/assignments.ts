import type { SyntaxNode } from '../../../../native/syntax-tree';
import { Flag, hasFlag } from '../../extraction/declaration';
import {
  addMember,
  addValue,
  declared,
  draftDeclaration,
  either,
  literalOf,
  NOTHING,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import { expectType } from '../../extraction/expectations';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { exportValue } from './exports';
import { ASSIGNED_EXPORT, ownExports } from './imports';
import { readNamedValue, signatureEndOf, symbolKindOfValue } from './named-values';
import { isTypeScript, unwrapped } from './names';

export const assignmentVisitors: Visitors = {
  assignment_expression: readAssignment,

  augmented_assignment_expression(file, node) {
    const isDefaulting = /^(\?\?|\|\|)=$/.test(file.fieldText(node, 'operator'));
    if (!isDefaulting) return file.visitChildren(node);
    return either([readAssignment(file, node), file.visitField(node, 'left')]);
  },
};

function readAssignment(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const left = tree.child(node, 'left');
  const right = tree.child(node, 'right');
  if (tree.type(left) === 'member_expression') return assignMember(file, node, left, right);

  const value = file.visit(right);
  const target = file.visit(left);
  const variable = tree.type(left) === 'identifier' ? file.scope.find(tree.text(left)) : undefined;
  if (variable?.kind !== 'variable' && variable?.kind !== 'parameter') return value;
  const isFixed = isTypeScript(file.path) && variable.values?.[0] !== NOTHING;
  if (isFixed || hasFlag(variable, Flag.Typed)) expectType(value, target);
  else addValue(variable, value);
  return value;
}

/** Assignments are how older JavaScript declares exports, methods and fields. */
function assignMember(
  file: FileReader,
  node: SyntaxNode,
  left: SyntaxNode,
  right: SyntaxNode,
): Draft {
  const { tree, scope } = file;
  const object = tree.child(left, 'object');
  const objectText = tree.text(object);
  const name = file.fieldText(left, 'property');
  const statement =
    tree.type(tree.parent(node)) === 'expression_statement' ? tree.parent(node) : node;

  if (objectText === 'module' && name === 'exports' && !scope.find('module')) {
    return exportValue(file, ASSIGNED_EXPORT, right, statement);
  }
  if (ownExports(file, object)) return exportValue(file, name, right, statement);

  const owner = ownerOf(file, object);
  const field = draftDeclaration('variable', name);
  const kind = symbolKindOfValue(tree, right);
  const isDefinition = owner ? tree.type(object) !== 'this' : !scope.frame;
  if (kind && isDefinition) {
    const qualifier = objectText.replace(/\.prototype$/, '').slice(0, 80);
    const source = { name, qualifier, node: statement, body: signatureEndOf(tree, right) };
    file.defineSymbol(field, { ...source, kind: kind === 'class' ? kind : 'method' });
  }
  const value = file.inSymbol(field, () => readNamedValue(file, right, field, owner?.receiver));
  field.values = [value];
  if (field.symbol === undefined) expectType(value, file.visit(left));
  else file.visit(object);
  if (!owner) return value;

  if (name === 'prototype') inheritFrom(file, owner.declaration, right, value);
  else addMember(owner.declaration, field).flags = owner.isStatic ? Flag.Static : 0;
  const isOfType = owner.declaration.kind === 'class' || owner.receiver[0] === 'self';
  if (field.owner && field.symbol === undefined && isOfType) {
    const rank = scope.frame?.declaration.name === 'constructor' ? 1 : 2;
    const body = signatureEndOf(tree, right);
    file.fields.add(field, { name, node: statement, body, rank, exported: !name.startsWith('#') });
  }
  return value;
}

interface Owner {
  declaration: DraftDeclaration;
  receiver: Draft;
  isStatic: boolean;
}

/** What `this`, `Name` or `Name.prototype` adds members to, when that is declared in this file. */
function ownerOf({ tree, scope, path }: FileReader, object: SyntaxNode): Owner | undefined {
  if (tree.type(object) === 'this') {
    const { receiver } = scope;
    if (receiver?.[0] !== 'self' || isTypeScript(path)) return undefined;
    return { declaration: receiver[1], receiver, isStatic: false };
  }
  const [, name = '', prototype] = /^([\w$]+)(\.prototype)?$/.exec(tree.text(object)) ?? [];
  const named = scope.find(name);
  if (!named || !/^(variable|function|class)$/.test(named.kind)) return undefined;
  if (hasFlag(named, Flag.Typed) && named.kind === 'variable') return undefined;

  const literal = named.kind === 'variable' ? literalOf(named.values?.[0] ?? UNKNOWN) : named;
  const declaration = literal ?? named;
  const receiver: Draft = prototype ? ['self', declaration] : declared(declaration);
  return { declaration, receiver, isStatic: !prototype && declaration.kind !== 'object' };
}

/** `Dog.prototype = Object.create(Animal.prototype)`, or an object of methods. */
function inheritFrom(
  file: FileReader,
  type: DraftDeclaration,
  right: SyntaxNode,
  value: Draft,
): void {
  const text = file.tree.text(unwrapped(file.tree, right));
  const baseName = /^(?:Object\.create\(\s*([\w$]+)\.prototype|new ([\w$]+))/.exec(text);
  const name = baseName?.[1] ?? baseName?.[2];
  if (name === undefined) type.spreads = [value];
  else type.bases = [['instance', file.lookUp(right, 'value', name)]];
}
