import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import {
  declarePrimaryConstructor,
  readFunction,
  recordDelegation,
  type Parameter,
} from '../../extraction/classes/functions';
import { addSynonym, defineType, readTypeBody } from '../../extraction/classes/types';
import {
  declareVariable,
  defineField,
  holding,
  variableName,
} from '../../extraction/classes/variables';
import {
  addMember,
  declared,
  draftDeclaration,
  firstOf,
  instance,
  present,
  type DraftDeclaration,
} from '../../extraction/drafts';
import { Protocol } from '../../extraction/expression';
import type { FileReader, Visitor, Visitors } from '../../extraction/file-reader';
import type { SymbolSource } from '../../extraction/symbol-list';
import type { SymbolKind } from '../../model';
import { currentNamespace } from './namespaces';
import { pathOf, readType, typeAt, typeNamed, typeParametersOf } from './types';

export const definitionVisitors: Visitors = {
  class_declaration: typeOfKind('class'),
  record_declaration: typeOfKind('class'),
  struct_declaration: typeOfKind('struct'),
  interface_declaration: typeOfKind('interface'),
  enum_declaration: typeOfKind('enum'),

  delegate_declaration(file, node) {
    const type = defineType(file, { ...headerOf(file, node), kind: 'type' });
    readTypeBody(file, type, {
      typeParameters: typeParametersOf(file, node),
      readBases: () => [],
      readMembers() {
        const invoke = file.declare('function', 'Invoke');
        const result = typeAt(file, file.tree.child(node, 'type'));
        readFunction(file, invoke, { parameters: parametersOf(file, node), result, readBody() {} });
        addSynonym(type, invoke, Protocol.Called);
      },
    });
  },

  enum_member_declaration(file, node) {
    const type = file.scope.enclosingClass;
    const entry = declareVariable(
      file,
      file.tree.child(node, 'name'),
      type && instance(declared(type)),
    );
    defineField(file, entry, {
      ...headerOf(file, node),
      kind: 'enum_member',
      body: NONE,
      exported: true,
    });
    file.visitField(node, 'value');
  },

  attribute(file, node) {
    const name = file.tree.child(node, 'name');
    const suffixed = file.lookUp(name, 'any', `${pathOf(file, name).at(-1)}Attribute`);
    file.use('references', firstOf(present(suffixed), typeNamed(file, name)), name);
    file.visit(file.tree.childOfType(node, 'attribute_argument_list'));
  },
  attribute_argument: (file, node) => file.visit(file.tree.children(node).at(-1) ?? NONE),
};

export function headerOf(file: FileReader, node: SyntaxNode): Omit<SymbolSource, 'kind'> {
  const { tree } = file;
  const modifiers = modifiersOf(file, node);
  const exported =
    file.scope.declaration?.kind === 'interface'
      ? !modifiers.includes('private')
      : modifiers.includes('public') || modifiers.includes('protected');
  const attributes = attributesOf(file, node).at(-1);
  const body = ['body', 'accessors', 'value'].flatMap((field) => tree.children(node, field))[0];
  return {
    name: file.fieldText(node, 'name'),
    node,
    body,
    signatureStart: attributes && tree.end(attributes),
    cleanDoc: withoutXml,
    exported,
  };
}

export function modifiersOf({ tree }: FileReader, node: SyntaxNode): string[] {
  return tree
    .children(node)
    .filter((child) => tree.type(child) === 'modifier')
    .map((modifier) => tree.text(modifier));
}

export function attributesOf({ tree }: FileReader, node: SyntaxNode): SyntaxNode[] {
  return tree.children(node).filter((child) => tree.type(child) === 'attribute_list');
}

export function parametersOf(file: FileReader, definition: SyntaxNode): Parameter[] {
  const { tree } = file;
  const field = tree.child(definition, 'parameters');
  const list = field === NONE ? tree.childOfType(definition, 'parameter_list') : field;
  if (tree.type(list) === 'implicit_parameter') return [{ name: tree.text(list) }];
  const parameters: Parameter[] = tree
    .children(list)
    .filter((node) => tree.type(node) === 'parameter')
    .map((node) => ({
      name: file.fieldText(node, 'name'),
      type: typeAt(file, tree.child(node, 'type')),
      isByReference: modifiersOf(file, node).some((word) => word === 'ref' || word === 'out'),
      initial: tree.childOfType(node, '=') === NONE ? undefined : tree.children(node).at(-1),
    }));

  // The grammar leaves the parts of a `params` parameter directly in the list.
  const rest = tree.child(list, 'type');
  if (rest === NONE) return parameters;
  const array = tree.type(rest) === 'nullable_type' ? tree.child(rest, 'type') : rest;
  const item =
    tree.type(array) === 'array_type'
      ? tree.child(array, 'type')
      : tree.firstChild(tree.childOfType(array, 'type_argument_list'));
  const name = file.fieldText(list, 'name');
  const collection = tree.type(array) === 'array_type' ? undefined : typeAt(file, array);
  return [...parameters, { name, type: typeAt(file, item), isRest: true, collection }];
}

function typeOfKind(kind: SymbolKind): Visitor {
  return (file, node) => {
    const { tree } = file;
    const isStruct = tree.childOfType(node, 'struct') !== NONE;
    const typeParameters = typeParametersOf(file, node);
    const type = defineType(file, { ...headerOf(file, node), kind: isStruct ? 'struct' : kind });
    if (modifiersOf(file, node).includes('partial')) {
      const name = [...currentNamespace(file), file.symbols.at(type.symbol ?? 0).qualifiedName];
      type.package = `partial:${name.join('.')}<${typeParameters.length}>`;
    }
    const baseList = tree.childOfType(node, 'base_list');
    readTypeBody(file, type, {
      typeParameters,
      readBases: () =>
        tree
          .children(baseList)
          .filter((base) => tree.type(base) !== 'argument_list')
          .map((base) => {
            const isCalled = tree.type(base) === 'primary_constructor_base_type';
            const use = kind === 'interface' ? 'extends' : 'implements';
            return readType(file, isCalled ? tree.firstChild(base) : base, use);
          }),
      readMembers() {
        for (const attributes of attributesOf(file, node)) file.visit(attributes);
        file.visitField(node, 'body');
        if (tree.childOfType(node, 'parameter_list') !== NONE) {
          readPrimaryConstructor(file, type, node, baseList);
        }
      },
    });
  };
}

/** Its parameters are in scope in the whole class, and a record makes properties of them. */
function readPrimaryConstructor(
  file: FileReader,
  type: DraftDeclaration,
  node: SyntaxNode,
  baseList: SyntaxNode,
): void {
  const { tree } = file;
  const parameters = parametersOf(file, node);
  declarePrimaryConstructor(file, parameters, () => {
    for (const holder of [baseList, tree.firstChild(baseList)]) {
      const list = tree.childOfType(holder, 'argument_list');
      if (list !== NONE) recordDelegation(file, 'super', file.visitEach(list), list);
    }
  });
  const isRecord = tree.type(node) === 'record_declaration';
  const nodes = tree.children(tree.childOfType(node, 'parameter_list'));
  parameters.forEach(({ name, type: written }, position) => {
    for (const key of [variableName(name), `${position}`]) {
      if (file.scope.own(key)) continue;
      const property = holding(addMember(type, draftDeclaration('variable', key)), written?.read());
      if (isRecord && key === variableName(name))
        defineField(file, property, { node: nodes[position] ?? node });
    }
  });
}

/** The summary of a documentation comment, as plain text. */
function withoutXml(doc: string): string {
  const summary = /<summary>([^]*?)<\/summary>/.exec(doc)?.[1] ?? doc;
  return summary.replace(/<\w+ (?:cref|name|langword)="([^"]*)"\s*\/>|<\/?\w[^<>]*>/g, '$1');
}
