import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import {
  declarePrimaryConstructor,
  defineOverload,
  recordCall,
  type Parameter,
} from '../../extraction/classes/functions';
import { addGenerated, addSynonym, defineType, readTypeBody } from '../../extraction/classes/types';
import {
  declareVariable,
  defineField,
  holding,
  variableName,
} from '../../extraction/classes/variables';
import { CONSTRUCTOR, Flag } from '../../extraction/declaration';
import {
  builtin,
  declared,
  draftDeclaration,
  instance,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import { Protocol } from '../../extraction/expression';
import type { FileReader, Visitor, Visitors } from '../../extraction/file-reader';
import type { SymbolSource } from '../../extraction/symbol-list';
import type { SymbolKind } from '../../model';
import { importAll, importName, packages, typeNamed } from '../jvm/imports';
import { arrayOf, pathOf, readNamedType, typeAt, typeParametersOf } from './types';

export const definitionVisitors: Visitors = {
  package_declaration: (file, node) => packages.join(file, file.module, pathOf(file, node)),
  module_declaration() {},

  import_declaration(file, node) {
    const path = pathOf(file, node);
    if (file.tree.childOfType(node, 'asterisk') === NONE) importName(file, path, node);
    else importAll(file, path, node);
  },

  class_declaration: typeOfKind('class'),
  record_declaration: typeOfKind('class'),
  enum_declaration: typeOfKind('enum'),
  interface_declaration: typeOfKind('interface'),
  annotation_type_declaration: typeOfKind('interface'),
  method_declaration: readMethod,
  annotation_type_element_declaration: readMethod,
  constructor_declaration: readMethod,
  compact_constructor_declaration: (file, node) => file.visitField(node, 'body'),
  annotation: readAnnotation,
  marker_annotation: readAnnotation,
  element_value_pair: (file, node) => file.visitField(node, 'value'),

  enum_constant(file, node) {
    const { tree, scope } = file;
    const type = scope.enclosingClass ? declared(scope.enclosingClass) : UNKNOWN;
    const constant = declareVariable(file, tree.child(node, 'name'), instance(type));
    defineField(file, constant, { kind: 'enum_member', node, body: tree.child(node, 'body') });
    const list = tree.child(node, 'arguments');
    if (list !== NONE) recordCall(file, type, file.visitEach(list), node, 'new');
    readAnonymousClass(file, instance(type), tree.child(node, 'body'));
  },
};

/** It is no symbol, but its methods are, inside the code that creates it. */
export function readAnonymousClass(file: FileReader, base: Draft, body: SyntaxNode): Draft {
  if (body === NONE) return base;
  return readTypeBody(file, draftDeclaration('class'), {
    readBases: () => [base],
    readMembers: () => file.visitChildren(body),
  });
}

export function parametersIn(file: FileReader, list: SyntaxNode): Parameter[] {
  const { tree } = file;
  if (tree.type(list) === 'identifier') return [{ name: tree.text(list) }];
  return tree
    .children(list)
    .filter((node) => tree.type(node) !== 'receiver_parameter')
    .map((node) => parameterAt(file, node));
}

function parameterAt(file: FileReader, node: SyntaxNode): Parameter {
  const { tree } = file;
  if (tree.type(node) === 'identifier') return { name: tree.text(node) };
  if (tree.type(node) === 'spread_parameter') {
    const type = tree.children(node).find((part) => tree.type(part) !== 'modifiers') ?? NONE;
    const name = tree.text(tree.childOfType(node, 'variable_declarator'));
    return { name, type: typeAt(file, type), isRest: true };
  }
  const item = typeAt(file, tree.child(node, 'type'));
  const dimensions = file.fieldText(node, 'dimensions');
  const read = (): Draft => {
    file.visit(tree.childOfType(node, 'modifiers'));
    return arrayOf(item?.read(), dimensions);
  };
  const type = item && { spelling: item.spelling + dimensions, read };
  return { name: file.fieldText(node, 'name'), type };
}

function typeOfKind(kind: SymbolKind): Visitor {
  return (file, node) => {
    const { tree } = file;
    const body = tree.child(node, 'body');
    const type = defineType(file, { ...headerOf(file, node), kind, body });
    if (hasModifier(file, node, 'abstract')) type.flags |= Flag.Abstract;
    readTypeBody(file, type, {
      typeParameters: typeParametersOf(file, node),
      readBases() {
        file.visit(tree.childOfType(node, 'modifiers'));
        return [...readBases(file, node), ...(kind === 'enum' ? [builtin('Enum')] : [])];
      },
      readMembers() {
        file.visitChildren(body);
        if (kind === 'enum') addEnumMethods(type);
        if (kind === 'interface') makeCallable(file, type, body);
        if (tree.type(node) === 'record_declaration') readComponents(file, type, node);
      },
    });
  };
}

function readBases(file: FileReader, node: SyntaxNode): Draft[] {
  const { tree } = file;
  const listed = (clause: string): SyntaxNode[] =>
    tree.children(tree.firstChild(tree.childOfType(node, clause)));
  const extended = [
    ...tree.children(tree.child(node, 'superclass')),
    ...listed('extends_interfaces'),
  ];
  return [
    ...extended.map((base) => readNamedType(file, base, 'extends')),
    ...listed('super_interfaces').map((base) => readNamedType(file, base, 'implements')),
  ];
}

function addEnumMethods(type: DraftDeclaration): void {
  addGenerated(type, 'values', builtin('Array', instance(declared(type))));
  addGenerated(type, 'valueOf', instance(declared(type))).flags = Flag.Overload;
}

/** A lambda can stand for an interface that has one abstract method. */
function makeCallable(file: FileReader, type: DraftDeclaration, body: SyntaxNode): void {
  const { tree } = file;
  const methods = tree.children(body).filter((node) => tree.type(node) === 'method_declaration');
  const [only, ...others] = methods.filter((node) => tree.child(node, 'body') === NONE);
  if (only === undefined || others.length > 0) return;
  const method = type.members?.filter(({ kind }) => kind === 'function')[methods.indexOf(only)];
  if (method) addSynonym(type, method, Protocol.Called);
}

/** A record has a field, an accessor and a constructor parameter for each component. */
function readComponents(file: FileReader, type: DraftDeclaration, node: SyntaxNode): void {
  const components = parametersIn(file, file.tree.child(node, 'parameters'));
  const canonical = `(${components.map((component) => component.type?.spelling).join()})`;
  const isWritten = (name: string, overload: string): boolean =>
    (type.members ?? []).some(
      (each) => each.name === name && file.symbols.all[each.symbol ?? -1]?.key.endsWith(overload),
    );
  if (!isWritten(CONSTRUCTOR, canonical)) declarePrimaryConstructor(file, components, () => {});
  const nodes = file.tree.children(file.tree.child(node, 'parameters'));
  for (const [position, { name, type: written, isRest }] of components.entries()) {
    const value = arrayOf(written?.read(), isRest ? '[]' : '');
    const source = { node: nodes[position] ?? node };
    const field = holding(file.declare('variable', variableName(name)), value);
    defineField(file, field, source);
    if (isWritten(name, '()')) continue;
    const accessor = addGenerated(type, name, value);
    accessor.flags = Flag.Overload;
    file.fields.addAccessor(accessor, field);
  }
}

function readMethod(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  const body = tree.child(node, 'body');
  const shape = {
    typeParameters: typeParametersOf(file, node),
    parameters: parametersIn(file, tree.child(node, 'parameters')),
    result: typeAt(file, tree.child(node, 'type')),
    readBody() {
      file.visit(tree.childOfType(node, 'modifiers'));
      file.visit(tree.childOfType(node, 'throws'));
      file.visit(body);
    },
  };
  const name = tree.type(node) === 'constructor_declaration' ? CONSTRUCTOR : undefined;
  const method = defineOverload(file, { ...headerOf(file, node), body }, shape, name);
  if (hasModifier(file, node, 'static')) method.flags |= Flag.Static;
  if (hasModifier(file, node, 'abstract')) method.flags |= Flag.Abstract;
  if (body === NONE) method.flags |= Flag.Bodiless;
}

export function headerOf(file: FileReader, node: SyntaxNode): Omit<SymbolSource, 'kind'> {
  const { tree } = file;
  const isPublic =
    file.scope.declaration?.kind === 'interface'
      ? !hasModifier(file, node, 'private')
      : hasModifier(file, node, 'public') || hasModifier(file, node, 'protected');
  const modifiers = tree.childOfType(node, 'modifiers');
  const annotation = tree.children(modifiers).at(-1) ?? NONE;
  const signatureStart = annotation === NONE ? undefined : tree.end(annotation);
  return { name: file.fieldText(node, 'name'), node, signatureStart, exported: isPublic };
}

function hasModifier({ tree }: FileReader, node: SyntaxNode, modifier: string): boolean {
  return tree.childOfType(tree.childOfType(node, 'modifiers'), modifier) !== NONE;
}

function readAnnotation(file: FileReader, node: SyntaxNode): void {
  const name = file.tree.child(node, 'name');
  file.use('references', typeNamed(file, pathOf(file, name), name), name);
  file.visitField(node, 'arguments');
}
