import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import {
  expectedResult,
  readFunction,
  readLambda,
  type Parameter,
} from '../../extraction/classes/functions';
import { CONSTRUCTOR, Flag } from '../../extraction/declaration';
import type { Draft, DraftDeclaration } from '../../extraction/drafts';
import { Protocol } from '../../extraction/expression';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { expectContext } from './calls';
import { qualifierIn } from './declarations';
import { flagsOf, isPublic, unquoted } from './modifiers';
import { typeParametersOf, writtenIn } from './types';

/** Closures seldom go beyond `$3`. */
const IMPLICIT_PARAMETERS = ['$0', '$1', '$2', '$3'];

export const functionVisitors: Visitors = {
  function_declaration: readFunc,
  protocol_function_declaration: readFunc,
  init_declaration: (file, node) => readNamed(file, node, 'init', CONSTRUCTOR),
  deinit_declaration: (file, node) => readNamed(file, node, 'deinit'),
  subscript_declaration: (file, node) => readNamed(file, node, 'subscript', Protocol.Indexed),

  lambda_literal(file, node) {
    const { tree } = file;
    const signature = tree.child(node, 'type');
    const written = tree
      .children(tree.childOfType(signature, 'lambda_function_type_parameters'))
      .map((each) => ({ name: file.fieldText(each, 'name'), type: writtenIn(file, each) }));
    const text = signature === NONE ? tree.text(node) : '';
    const used = IMPLICIT_PARAMETERS.findLastIndex((name) => text.includes(name));
    return readLambda(file, {
      parameters: [...written, ...IMPLICIT_PARAMETERS.slice(0, used + 1).map((name) => ({ name }))],
      result: writtenIn(file, signature),
      readBody: () => readBody(file, node),
    });
  },
};

/** Gives a function, or a property that runs code, its symbol. */
export function defineMember(
  file: FileReader,
  node: SyntaxNode,
  declaration: DraftDeclaration,
  source: { name: string; body: SyntaxNode; overload?: string },
): void {
  const owner = file.scope.declaration;
  declaration.flags |= flagsOf(file, node);
  file.defineSymbol(declaration, {
    ...source,
    kind: owner && owner !== file.module ? 'method' : 'function',
    node,
    qualifier: qualifierIn(owner),
    exported: isPublic(file, node) && file.symbols.at(file.symbol).exported,
  });
}

/** A body that is one expression returns it. */
export function readBody(file: FileReader, body: SyntaxNode): Draft | undefined {
  const statements = file.tree.childOfType(body, 'statements');
  if (statements === NONE) return void file.visitChildren(body);
  const [only, second] = file.visitEach(statements);
  if (!only || second) return undefined;
  const isReturn =
    file.tree.type(file.tree.firstChild(statements)) === 'control_transfer_statement';
  return isReturn ? undefined : expectContext(only, expectedResult(file));
}

function readFunc(file: FileReader, node: SyntaxNode): void {
  readNamed(file, node, unquoted(file.fieldText(node, 'name')));
}

function readNamed(file: FileReader, node: SyntaxNode, name: string, memberName = name): void {
  const { tree } = file;
  const block = tree.child(node, 'body');
  const body = block === NONE ? tree.childOfType(node, 'computed_property') : block;
  const parameters = parametersOf(file, node);
  const spellings = parameters.map(({ label, type }) => {
    return `${label || '_'}:${type?.spelling.replace(/\b(any|some)(?=[A-Z])/g, '') ?? ''}`;
  });
  const declaration = file.declare('function', memberName);
  declaration.flags = Flag.Overload;
  defineMember(file, node, declaration, { name, body, overload: `(${spellings.join()})` });
  readFunction(file, declaration, {
    typeParameters: typeParametersOf(file, node),
    parameters,
    result: writtenIn(file, node),
    readBody: () => void readBody(file, body),
  });
  // Callers know a parameter by its label. The body has bound its name already.
  declaration.parameters?.forEach(
    (each, position) => (each.name = parameters[position]?.label ?? ''),
  );
}

function parametersOf(file: FileReader, node: SyntaxNode): (Parameter & { label: string })[] {
  const { tree } = file;
  const children = tree.children(node);
  return children.flatMap((child, index) => {
    if (tree.type(child) !== 'parameter') return [];
    const name = file.fieldText(child, 'name');
    const isSubscript = tree.type(node) === 'subscript_declaration';
    const label = file.fieldText(child, 'external_name') || (isSubscript ? '' : name);
    const hasDefault = /^\s*=/.test(tree.source.slice(tree.end(child), tree.end(child) + 20));
    const next = children[index + 1] ?? NONE;
    return {
      name,
      label: label === '_' ? '' : unquoted(label),
      type: writtenIn(file, child),
      isRest: tree.text(child).endsWith('...'),
      initial: hasDefault ? (tree.field(next) === 'default_value' ? next : NONE) : undefined,
    };
  });
}
