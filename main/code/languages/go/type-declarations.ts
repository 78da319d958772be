import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { embeddingKey, Flag, requirementKey } from '../../extraction/declaration';
import {
  addMember,
  declared,
  draftDeclaration,
  instance,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import { Protocol } from '../../extraction/expression';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import type { SymbolSource } from '../../extraction/symbol-list';
import type { SymbolKind } from '../../model';
import { STANDARD_INTERFACES } from './builtins';
import { isExported } from './imports';
import { readSignature, shapeOf } from './signatures';
import {
  bareNameOf,
  isTypeName,
  readTypeName,
  readTypeParameters,
  typeParameterName,
} from './types';

const SYMBOL_KINDS: Record<string, SymbolKind | undefined> = {
  struct_type: 'struct',
  interface_type: 'interface',
};

export const typeDeclarationVisitors: Visitors = {
  type_spec: readTypeSpecification,
  type_alias: readTypeSpecification,

  struct_type(file, node) {
    const type = draftDeclaration('class');
    readFields(file, node, type);
    return instance(declared(type));
  },

  interface_type(file, node) {
    const type = draftDeclaration('interface');
    readRequirements(file, node, type);
    return instance(declared(type));
  },
};

/** The key that a type shares with its methods, wherever in the package they are. */
export function methodSetKey({ module }: FileReader, typeName: string): string {
  return `${module.package ?? ''}/.${typeName}`;
}

/** A declaration outside brackets begins at its keyword, and has its comment there. */
export function sourceOf(
  { tree, symbol }: FileReader,
  specification: SyntaxNode,
  name: string,
  kind: SymbolKind,
): SymbolSource {
  const parent = tree.parent(specification);
  const node = tree.childOfType(parent, '(') === NONE ? parent : specification;
  return { name, kind, node, exported: symbol === 0 && isExported(name) };
}

function readTypeSpecification(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  const name = file.fieldText(node, 'name');
  const definition = tree.child(node, 'type');
  const isAlias = tree.type(node) === 'type_alias';
  const kind = (isAlias ? undefined : SYMBOL_KINDS[tree.type(definition)]) ?? 'type';
  const isLocal = file.scope.kind !== 'container';
  const binding = isLocal ? { from: tree.start(node) } : {};
  const type = file.declare(
    isAlias ? 'type' : kind === 'interface' ? kind : 'class',
    name,
    binding,
  );
  if (!isLocal && type.kind === 'class') type.package = methodSetKey(file, name);
  const body = kind === 'struct' ? tree.firstChild(definition) : tree.childOfType(definition, '{');
  file.defineSymbol(type, { ...sourceOf(file, node, name, kind), body });

  const read = (): void => {
    type.typeParameters = readTypeParameters(file, node);
    type.typeParameters.forEach((parameter, position) => {
      addMember(type, draftDeclaration('alias', typeParameterName(position))).values = [parameter];
    });
    if (isAlias) type.values = [file.visit(definition)];
    else if (kind === 'struct') readFields(file, definition, type);
    else if (kind === 'interface') readRequirements(file, definition, type);
    else readUnderlyingType(file, definition, type);
  };
  file.inSymbol(type, () => file.inScope('block', read));
}

function readUnderlyingType(file: FileReader, node: SyntaxNode, type: DraftDeclaration): void {
  const underlying = file.visit(node);
  if (file.tree.type(node) === 'function_type') addField(type, Protocol.Called, underlying);
  // `type B A` has the fields of `A`, but its methods do not count towards an interface.
  else if (isTypeName(file, node)) type.spreads = [underlying];
  else type.bases = [underlying];
}

function readFields(file: FileReader, struct: SyntaxNode, owner: DraftDeclaration): void {
  const { tree } = file;
  for (const field of tree.children(tree.firstChild(struct))) {
    const type = tree.child(field, 'type');
    const names = tree.children(field, 'name');
    if (names.length === 0) {
      if (isTypeName(file, type)) addField(owner, bareNameOf(file, type), embed(file, type, owner));
      continue;
    }
    const value = file.visit(type);
    const body = tree.type(type) === 'struct_type' ? tree.firstChild(type) : NONE;
    for (const name of names.map((each) => tree.text(each))) {
      const source = { name, node: field, body, exported: isExported(name) };
      file.fields.add(addField(owner, name, value), source);
    }
  }
}

function readRequirements(file: FileReader, node: SyntaxNode, owner: DraftDeclaration): void {
  const { tree } = file;
  const isFindable = owner.owner !== undefined;
  for (const element of tree.children(node)) {
    const [type = NONE, ...alternatives] = tree.children(element);
    if (tree.type(element) === 'method_elem') {
      readRequiredMethod(file, element, owner);
      if (isFindable) file.provides.push(requirementKey(file.fieldText(element, 'name')));
    } else if (alternatives.length === 0 && isTypeName(file, type)) {
      embed(file, type, owner);
      const standard = STANDARD_INTERFACES.get(tree.text(type));
      const keys = standard?.map(({ name }) => requirementKey(name));
      if (isFindable) file.provides.push(...(keys ?? [embeddingKey(bareNameOf(file, type))]));
    } else {
      (owner.bases ??= []).push(file.visit(element));
    }
  }
}

function readRequiredMethod(file: FileReader, node: SyntaxNode, owner: DraftDeclaration): void {
  const name = file.fieldText(node, 'name');
  const method = draftDeclaration('function', name);
  // An interface without a name has no symbols, so calls through it stay matched by name.
  if (owner.symbol !== undefined) {
    addMember(owner, method).signature = shapeOf(file, node);
    file.defineSymbol(method, { name, kind: 'method', node, exported: isExported(name) });
  }
  file.inSymbol(method, () => readSignature(file, node, method));
}

function embed(file: FileReader, node: SyntaxNode, owner: DraftDeclaration): Draft {
  const kind = owner.symbol === undefined ? 'uses_type' : 'extends';
  const base = instance(standardInterface(file, node) ?? readTypeName(file, node, kind));
  (owner.bases ??= []).push(base);
  return base;
}

function standardInterface(file: FileReader, node: SyntaxNode): Draft | undefined {
  const methods = STANDARD_INTERFACES.get(file.tree.text(node));
  if (!methods) return undefined;
  const type = draftDeclaration('interface');
  for (const { name, shape = '' } of methods) {
    const method = addMember(type, draftDeclaration('function', name));
    const types = shape.slice(1, shape.indexOf(')')).split(',').filter(Boolean);
    method.signature = shape;
    method.parameters = types.map(() => draftDeclaration('parameter'));
  }
  return declared(type);
}

function addField(owner: DraftDeclaration, name: string, type: Draft): DraftDeclaration {
  const field = addMember(owner, draftDeclaration('variable', name, Flag.Typed));
  field.values = [type];
  return field;
}
