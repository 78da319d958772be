import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import {
  defineFunction,
  defineOverload,
  readFunction,
  recordDelegation,
} from '../../extraction/classes/functions';
import { extensionName } from '../packages';
import { addSynonym } from '../../extraction/classes/types';
import {
  declareVariable,
  defineField,
  holding,
  variableName,
} from '../../extraction/classes/variables';
import { CONSTRUCTOR, Flag } from '../../extraction/declaration';
import type { DraftDeclaration } from '../../extraction/drafts';
import { Protocol } from '../../extraction/expression';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { attributesOf, headerOf, modifiersOf, parametersOf } from './definitions';
import { readExpecting, readReturned } from './expressions';
import { typeAt, typeParametersOf } from './types';

export const memberVisitors: Visitors = {
  method_declaration: readMethod,
  local_function_statement: readMethod,
  constructor_declaration: readMethod,
  destructor_declaration: readMethod,
  operator_declaration: readMethod,
  conversion_operator_declaration: readMethod,
  property_declaration: readProperty,
  indexer_declaration: readProperty,
  event_declaration: readProperty,
  field_declaration: readFields,
  event_field_declaration: readFields,
  accessor_declaration: (file, node) => file.visitField(node, 'body'),
  arrow_expression_clause: readReturned,

  constructor_initializer(file, node) {
    const { tree } = file;
    const args = file.visitEach(tree.childOfType(node, 'argument_list'));
    recordDelegation(file, tree.childOfType(node, 'this') === NONE ? 'super' : 'self', args, node);
  },
};

function readMethod(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  const isStatic = modifiersOf(file, node).includes('static');
  const returns = tree.child(node, 'returns');
  const shape = {
    typeParameters: typeParametersOf(file, node),
    parameters: parametersOf(file, node),
    result: typeAt(file, returns === NONE ? tree.child(node, 'type') : returns),
    readBody() {
      for (const attributes of attributesOf(file, node)) file.visit(attributes);
      file.visit(tree.childOfType(node, 'constructor_initializer'));
      file.visitField(node, 'body');
    },
  };
  const source = { ...headerOf(file, node), name: nameOf(file, node) };
  const isConstructor = tree.type(node) === 'constructor_declaration';
  const name = isConstructor ? (isStatic ? '<static>' : CONSTRUCTOR) : source.name;
  const method = defineOverload(file, source, shape, name);
  if (isStatic) method.flags |= Flag.Static;
  if (tree.childOfType(node, 'explicit_interface_specifier') !== NONE)
    method.flags |= Flag.Explicit;
  const type = file.scope.enclosingClass;
  if (type && tree.childOfType(node, 'implicit') !== NONE)
    addSynonym(type, method, Protocol.Converted);

  const first = tree.firstChild(tree.child(node, 'parameters'));
  if (modifiersOf(file, first).includes('this')) declareExtension(method);
}

/** An extension method is also a member of its namespace, whose first parameter is the receiver. */
function declareExtension(method: DraftDeclaration): void {
  const namespace = method.owner?.owner;
  const [receiver, ...parameters] = method.parameters ?? [];
  if (!namespace) return;
  const extension = { ...method, parameters, receives: receiver?.values };
  addSynonym(namespace, extension, extensionName(method.name));
}

function nameOf(file: FileReader, node: SyntaxNode): string {
  switch (file.tree.type(node)) {
    case 'destructor_declaration':
      return `~${file.fieldText(node, 'name')}`;
    case 'operator_declaration':
      return `operator ${file.fieldText(node, 'operator')}`;
    case 'conversion_operator_declaration':
      return `operator ${file.fieldText(node, 'type')}`;
    default:
      return file.fieldText(node, 'name');
  }
}

function readFields(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  file.visitChildren(node);
  for (const declarator of tree.children(tree.childOfType(node, 'variable_declaration'))) {
    if (tree.type(declarator) !== 'variable_declarator') continue;
    const field = file.scope.own(variableName(file.fieldText(declarator, 'name')));
    if (field) defineField(file, field, headerOf(file, node));
  }
}

/** A property with code of its own is a method. One without is only a field. */
function readProperty(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  const result = typeAt(file, tree.child(node, 'type'));
  const value = tree.child(node, 'value');
  const accessors = tree.child(node, 'accessors');
  const isIndexer = tree.type(node) === 'indexer_declaration';
  const hasCode =
    tree.type(value) === 'arrow_expression_clause' ||
    tree.children(accessors).some((accessor) => tree.child(accessor, 'body') !== NONE);
  const readCode = (): void => {
    for (const attributes of attributesOf(file, node)) file.visit(attributes);
    readExpecting(file, value, result?.read());
    holding(file.declare('variable', variableName('value'), { from: 0 }), result?.read());
    file.visit(accessors);
  };
  if (!hasCode && !isIndexer) {
    defineField(
      file,
      declareVariable(file, tree.child(node, 'name'), result?.read()),
      headerOf(file, node),
    );
    return file.inScope('block', readCode);
  }
  const name = isIndexer ? 'this[]' : file.fieldText(node, 'name');
  const key = isIndexer ? Protocol.Indexed : variableName(name);
  const getter = defineFunction(file, { ...headerOf(file, node), name }, key);
  getter.flags |= Flag.Getter;
  if (tree.childOfType(node, 'explicit_interface_specifier') !== NONE)
    getter.flags |= Flag.Explicit;
  readFunction(file, getter, { parameters: parametersOf(file, node), result, readBody: readCode });
}
