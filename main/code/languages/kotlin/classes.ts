import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import {
  classOf,
  declarePrimaryConstructor,
  defineOverload,
  recordCall,
  recordDelegation,
} from '../../extraction/classes/functions';
import { addGenerated, addSynonym, defineType, readTypeBody } from '../../extraction/classes/types';
import {
  declareVariable,
  defineField,
  holding,
  variableName,
} from '../../extraction/classes/variables';
import { CONSTRUCTOR } from '../../extraction/declaration';
import {
  addMember,
  builtin,
  declared,
  draftDeclaration,
  instance,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import { Protocol } from '../../extraction/expression';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { hasModifier, headerOf, parameterAt, parametersOf } from './definitions';
import { readUserType, typeIn, typeParametersOf } from './types';

export const classVisitors: Visitors = {
  class_declaration: readClass,
  object_declaration: readObject,

  companion_object(file, node) {
    const owner = file.scope.declaration;
    const companion = readObject(file, node);
    if (!owner) return;
    owner.spreads = [companion];
    // A companion's `invoke` is called just as a constructor is.
    const members = owner.members?.findLast(({ kind }) => kind === 'class')?.members ?? [];
    for (const each of members) if (each.name === 'invoke') addSynonym(owner, each, CONSTRUCTOR);
  },

  object_literal: (file, node) => readClassBody(file, draftDeclaration('class'), node),

  enum_entry(file, node) {
    const { tree, scope } = file;
    const type = scope.enclosingClass ? declared(scope.enclosingClass) : UNKNOWN;
    const entry = declareVariable(file, tree.childOfType(node, 'identifier'), instance(type));
    defineField(file, entry, {
      kind: 'enum_member',
      node,
      body: tree.childOfType(node, 'class_body'),
    });
    const list = tree.childOfType(node, 'value_arguments');
    if (list !== NONE) recordCall(file, type, file.visitEach(list), node, 'new');
    readTypeBody(file, draftDeclaration('class'), {
      readBases: () => [instance(type)],
      readMembers: () => file.visit(tree.childOfType(node, 'class_body')),
    });
  },

  secondary_constructor(file, node) {
    const { tree } = file;
    const body = tree.childOfType(node, 'block');
    const source = { ...headerOf(file, node), name: file.scope.enclosingClass?.name ?? '', body };
    const readBody = (): void => {
      const call = tree.childOfType(node, 'constructor_delegation_call');
      const args = file.visitEach(tree.childOfType(call, 'value_arguments'));
      const to = tree.text(call).startsWith('this') ? 'self' : 'super';
      if (call !== NONE) recordDelegation(file, to, args, call);
      file.visit(body);
    };
    defineOverload(file, source, { parameters: parametersOf(file, node), readBody }, CONSTRUCTOR);
  },
};

function readClass(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  const isEnum = hasModifier(tree, node, 'enum');
  const kind = tree.childOfType(node, 'interface') === NONE ? 'class' : 'interface';
  const source = { ...headerOf(file, node), body: bodyOf(file, node) };
  const type = defineType(file, { ...source, kind: isEnum ? 'enum' : kind });
  const self = readClassBody(file, type, node);
  if (isEnum) {
    type.bases?.push(builtin('Enum'));
    addGenerated(type, 'values', builtin('Array', self));
    addGenerated(type, 'valueOf', self);
    holding(
      addMember(type, draftDeclaration('variable', variableName('entries'))),
      builtin('List', self),
    );
  }
  if (hasModifier(tree, node, 'data')) addGenerated(type, 'copy', ['self', type]);
  const method = type.members?.find((member) => member.kind === 'function');
  if (method && tree.childOfType(node, 'fun') !== NONE) addSynonym(type, method, Protocol.Called);
}

/** An object is a class and its one instance, under the same name. */
function readObject(file: FileReader, node: SyntaxNode): Draft {
  const header = headerOf(file, node);
  const name = header.name || 'Companion';
  const type = defineType(file, { ...header, name, kind: 'class', body: bodyOf(file, node) });
  const self = readClassBody(file, type, node);
  holding(addMember(type, draftDeclaration('variable', variableName('INSTANCE'))), self);
  holding(file.declare('variable', variableName(name)), self).symbol = type.symbol;
  return self;
}

function readClassBody(file: FileReader, type: DraftDeclaration, node: SyntaxNode): Draft {
  const { tree } = file;
  // Each is a type, a call of its constructor, or a type with the value that it is delegated to.
  const bases = tree
    .children(tree.childOfType(node, 'delegation_specifiers'))
    .map((specifier) => tree.children(specifier).at(-1) ?? NONE);
  const use = type.kind === 'interface' ? 'extends' : 'implements';
  return readTypeBody(file, type, {
    typeParameters: typeParametersOf(file, node),
    readBases() {
      file.visit(tree.childOfType(node, 'modifiers'));
      return bases.map((base) => {
        const name = tree.type(base).endsWith('_type') ? base : typeIn(tree, base);
        return readUserType(file, name, type.symbol === undefined ? 'uses_type' : use);
      });
    },
    readMembers() {
      readHeader(file, type, node, bases);
      file.visit(bodyOf(file, node));
    },
  });
}

/** The primary constructor, the properties that it declares, and the call of the base class's. */
function readHeader(
  file: FileReader,
  type: DraftDeclaration,
  node: SyntaxNode,
  bases: SyntaxNode[],
): void {
  const { tree } = file;
  const constructor = tree.childOfType(node, 'primary_constructor');
  const nodes = tree.children(tree.childOfType(constructor, 'class_parameters'));
  const parameters = nodes.map((parameter) => parameterAt(file, parameter));
  const readBaseCalls = (): void =>
    bases.forEach((base, index) => {
      const last = tree.children(base).at(-1) ?? NONE;
      if (tree.type(base) === 'explicit_delegation') file.visit(last);
      if (tree.type(base) !== 'constructor_invocation') return;
      recordCall(file, classOf(type.bases?.[index]) ?? UNKNOWN, file.visitEach(last), base, 'new');
    });
  if (constructor === NONE) return readBaseCalls();
  declarePrimaryConstructor(file, parameters, readBaseCalls);

  // Plain parameters are visible to initializers, so they count as members unless one hides them.
  const body = tree.children(bodyOf(file, node));
  const properties = body.map((each) => tree.childOfType(each, 'variable_declaration'));
  const hidden = new Set(properties.map((each) => tree.text(tree.firstChild(each))));
  parameters.forEach(({ name, type: written, isRest }, position) => {
    if (hidden.has(name)) return;
    const item = written?.read() ?? UNKNOWN;
    const value = isRest ? builtin('Array', item) : item;
    const property = holding(file.declare('variable', variableName(name)), value);
    const parameter = nodes[position] ?? NONE;
    if (['val', 'var'].some((keyword) => tree.childOfType(parameter, keyword) !== NONE)) {
      defineField(file, property, headerOf(file, parameter));
    }
    holding(file.declare('variable', `${position}`), value);
  });
}

function bodyOf({ tree }: FileReader, node: SyntaxNode): SyntaxNode {
  return tree.children(node).find((child) => tree.type(child).endsWith('class_body')) ?? NONE;
}
