import { posix } from 'node:path';
import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import {
  defineFunction,
  defineOverload,
  readFunction,
  readLambda,
  type FunctionShape,
  type Parameter,
} from '../../extraction/classes/functions';
import { extensionName } from '../packages';
import { addSynonym, isExported, withTypeParameters } from '../../extraction/classes/types';
import {
  declareVariable,
  defineField,
  holding,
  variableName,
} from '../../extraction/classes/variables';
import { Flag } from '../../extraction/declaration';
import { declared, itemAt, member, type Draft } from '../../extraction/drafts';
import { Protocol } from '../../extraction/expression';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import type { SymbolSource } from '../../extraction/symbol-list';
import { importAll, importName, packages } from '../jvm/imports';
import { readExpecting } from './calls';
import { namesIn, readUserType, typeAt, typeIn, typeParametersOf } from './types';

export const definitionVisitors: Visitors = {
  package_header(file, node) {
    packages.join(file, file.module, namesIn(file.tree, file.tree.firstChild(node)));
  },

  import(file, node) {
    const { tree } = file;
    const path = namesIn(tree, tree.firstChild(node));
    if (tree.childOfType(node, '*') !== NONE) importAll(file, path, node);
    else importName(file, path, node, namesIn(tree, node)[0]);
  },

  annotation(file, node) {
    const { tree } = file;
    const call = tree.childOfType(node, 'constructor_invocation');
    readUserType(file, typeIn(tree, call === NONE ? node : call), 'references');
    file.visit(tree.childOfType(call, 'value_arguments'));
  },

  type_alias(file, node) {
    const name = file.fieldText(node, 'type');
    const alias = file.declare('type', name);
    const { exported } = headerOf(file, node);
    file.defineSymbol(alias, { name, kind: 'type', node, exported: isExported(file, exported) });
    withTypeParameters(file, alias, typeParametersOf(file, node), () => {
      alias.values = [file.visit(typeIn(file.tree, node))];
    });
  },

  function_declaration: readNamedFunction,
  anonymous_function: (file, node) => readLambda(file, shapeOf(file, node)),
  property_declaration: readProperty,
};

/** Java reaches a file's top-level functions through a class named after the file. */
export function declareFileClass(file: FileReader): void {
  const written = /@file:\s*JvmName\("(\w+)"\)/.exec(file.tree.source)?.[1];
  const stem = posix.parse(file.path).name.replace(/^./, (initial) => initial.toUpperCase());
  file.declare('alias', written ?? `${stem}Kt`).values = [declared(file.module)];
}

export function headerOf(file: FileReader, node: SyntaxNode): Omit<SymbolSource, 'kind'> {
  const { tree } = file;
  const annotation = tree
    .children(tree.childOfType(node, 'modifiers'))
    .findLast((modifier) => tree.type(modifier) === 'annotation');
  return {
    name: nameOf(tree, node),
    node,
    signatureStart: annotation && tree.end(annotation),
    exported: !hasModifier(tree, node, 'private') && !hasModifier(tree, node, 'internal'),
  };
}

export function hasModifier(tree: SyntaxTree, node: SyntaxNode, modifier: string): boolean {
  const modifiers = tree.children(tree.childOfType(node, 'modifiers'));
  return modifiers.some((each) => tree.text(each) === modifier);
}

export function parametersOf(file: FileReader, definition: SyntaxNode): Parameter[] {
  const { tree } = file;
  const parameters: Parameter[] = [];
  let isRest = false;
  // A parameter's modifiers and its default are its neighbours in the list.
  for (const node of tree.children(tree.childOfType(definition, 'function_value_parameters'))) {
    const last = parameters.at(-1);
    if (tree.type(node) === 'parameter') parameters.push({ ...parameterAt(file, node), isRest });
    else if (tree.type(node) !== 'parameter_modifiers' && last) last.initial = node;
    isRest = tree.type(node) === 'parameter_modifiers' && /\bvararg\b/.test(tree.text(node));
  }
  // An override repeats no defaults, though it has those of the function that it overrides.
  if (hasModifier(tree, definition, 'override')) for (const each of parameters) each.initial = NONE;
  return parameters;
}

export function parameterAt(file: FileReader, node: SyntaxNode): Parameter {
  const { tree } = file;
  return {
    name: namesIn(tree, node)[0] ?? '',
    type: typeAt(file, typeIn(tree, node)),
    isRest: hasModifier(tree, node, 'vararg'),
    initial: tree.childOfType(node, '=') === NONE ? undefined : tree.children(node).at(-1),
  };
}

/** Declares one variable, or each of those in `(a, b)`. */
export function bindVariables(
  file: FileReader,
  node: SyntaxNode,
  value: Draft,
  from?: number,
): void {
  const { tree } = file;
  if (tree.type(node) === 'variable_declaration') {
    const type = typeAt(file, typeIn(tree, node))?.read();
    declareVariable(file, tree.childOfType(node, 'identifier'), type, value, from);
    return;
  }
  tree
    .children(node)
    .forEach((item, position) => bindVariables(file, item, itemAt(value, position), from));
}

/** After a generic receiver, the grammar leaves the name inside the receiver's type. */
function nameOf(tree: SyntaxTree, node: SyntaxNode): string {
  const written = tree.text(tree.child(node, 'name'));
  if (written || tree.type(node) !== 'function_declaration') return written;
  return namesIn(tree, typeIn(tree, node)).at(-1) ?? '';
}

function shapeOf(file: FileReader, node: SyntaxNode): FunctionShape {
  const { tree } = file;
  const list = tree.childOfType(node, 'function_value_parameters');
  const receiver = typeIn(tree, node);
  const result = typeAt(file, typeIn(tree, node, list));
  return {
    typeParameters: typeParametersOf(file, node),
    receiver: receiver < list ? typeAt(file, receiver) : undefined,
    parameters: parametersOf(file, node),
    result,
    readBody() {
      file.visit(tree.childOfType(node, 'modifiers'));
      return readBody(file, node, result?.read());
    },
  };
}

function readBody(file: FileReader, definition: SyntaxNode, result?: Draft): Draft | undefined {
  const body = file.tree.firstChild(file.tree.childOfType(definition, 'function_body'));
  const value = readExpecting(file, body, result);
  return body === NONE || file.tree.type(body) === 'block' ? undefined : value;
}

function readNamedFunction(file: FileReader, node: SyntaxNode): void {
  const { tree, scope } = file;
  const shape = shapeOf(file, node);
  const header = headerOf(file, node);
  const body = tree.childOfType(node, 'function_body');
  const source = { ...header, body, qualifier: shape.receiver?.spelling };
  const name = shape.receiver ? extensionName(header.name) : header.name;
  const declaration = defineOverload(file, source, shape, name);
  const owner = scope.declaration;
  if (owner === file.module && hasModifier(tree, node, 'private'))
    declaration.flags |= Flag.Unexported;
  if (owner && name === 'invoke') addSynonym(owner, declaration, Protocol.Called);
}

function readProperty(file: FileReader, node: SyntaxNode): void {
  const { tree, scope } = file;
  const parts = tree.children(node);
  const target = parts.find((part) => tree.type(part).endsWith('variable_declaration')) ?? NONE;
  const accessors = parts.filter((part) => /^[gs]etter$/.test(tree.type(part)));
  const initial = parts.find((part) => part > target && !accessors.includes(part)) ?? NONE;
  const header = { ...headerOf(file, node), name: namesIn(tree, target)[0] ?? '' };
  const type = typeAt(file, typeIn(tree, target));
  const readInitial = (): Draft => {
    file.visit(tree.childOfType(node, 'modifiers'));
    if (tree.type(initial) !== 'property_delegate')
      return readExpecting(file, initial, type?.read());
    return ['call', member(file.visit(tree.firstChild(initial)), 'getValue')];
  };

  if (accessors.some((accessor) => tree.childOfType(accessor, 'function_body') !== NONE)) {
    const receiver = typeAt(file, typeIn(tree, node));
    const source = { ...header, body: accessors[0], qualifier: receiver?.spelling };
    const name = variableName(header.name);
    const getter = defineFunction(file, source, receiver ? extensionName(name) : name);
    getter.flags |= receiver ? Flag.Getter | Flag.Overload : Flag.Getter;
    const readCode = (): Draft => {
      const value = readInitial();
      return accessors.map((accessor) => readAccessor(file, accessor, type?.read()))[0] ?? value;
    };
    const typeParameters = typeParametersOf(file, node);
    readFunction(file, getter, {
      typeParameters,
      receiver,
      parameters: [],
      result: type,
      readBody: readCode,
    });
  } else if (scope.declaration === file.module) {
    const variable = file.declare('variable', variableName(header.name));
    const kind = tree.childOfType(node, 'val') === NONE ? 'variable' : 'constant';
    file.defineSymbol(variable, { ...header, kind, body: initial });
    file.inSymbol(variable, () => holding(variable, type?.read(), readInitial()));
    if (hasModifier(tree, node, 'private')) variable.flags |= Flag.Unexported;
  } else {
    bindVariables(file, target, readInitial(), tree.end(node));
    const property = scope.own(variableName(header.name));
    const body = tree.text(initial).includes('\n') ? initial : NONE;
    if (property) defineField(file, property, { ...header, body });
  }
}

function readAccessor(file: FileReader, node: SyntaxNode, type?: Draft): Draft | undefined {
  return file.inScope('block', () => {
    const parameter = file.tree.childOfType(node, 'identifier');
    if (parameter !== NONE) declareVariable(file, parameter, type);
    holding(file.declare('variable', variableName('field'), { from: 0 }), type);
    return readBody(file, node, type);
  });
}
