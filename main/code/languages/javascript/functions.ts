import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { readReturn } from '../../extraction/common-visitors';
import { Flag, hasFlag } from '../../extraction/declaration';
import {
  awaited,
  builtin,
  declared,
  draftDeclaration,
  either,
  firstOf,
  iterated,
  NOTHING,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import { expectType } from '../../extraction/expectations';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { documentedTypes } from './jsdoc';
import { hasKeyword, statementOf } from './names';
import { readParameters } from './parameters';

export const functionVisitors: Visitors = {
  function_declaration: readFunctionDeclaration,
  generator_function_declaration: readFunctionDeclaration,
  function_signature: readFunctionDeclaration,
  arrow_function: readFunctionLiteral,
  function_expression: readFunctionLiteral,
  generator_function: readFunctionLiteral,
  function_type: readFunctionLiteral,
  constructor_type: readFunctionLiteral,

  return_statement: readReturn,

  yield_expression(file, node) {
    const [value = NOTHING] = file.visitEach(node);
    file.scope.frame?.yielded.push(hasKeyword(file.tree, node, '*') ? iterated(value) : value);
  },
};

/** Reads the signature and body of any kind of function. `receiver` is its `this`. */
export function readFunction(
  file: FileReader,
  node: SyntaxNode,
  declaration: DraftDeclaration,
  receiver?: Draft,
): Draft {
  const { tree } = file;
  const read = (): void => {
    if (receiver || /function_(expr|decl)|^generator/.test(tree.type(node))) {
      file.scope.receiver =
        receiver ?? declared((declaration.receiver = draftDeclaration('variable')));
    }
    const ownName = tree.type(node) === 'function_expression' && file.fieldText(node, 'name');
    if (ownName) file.scope.bind(ownName, { declaration });
    readTypeParameters(file, node, declaration);
    readParameters(file, node, declaration);
    readResult(file, node, declaration);
    addDocumentedTypes(file, node, declaration);
  };
  file.inSymbol(declaration, () => file.inScope('function', read));
  return declared(declaration);
}

export function readTypeParameters(
  file: FileReader,
  node: SyntaxNode,
  owner: DraftDeclaration,
): void {
  const nodes = file.tree.children(file.tree.child(node, 'type_parameters'));
  if (nodes.length === 0) return;
  owner.typeParameters = nodes.map((each) => {
    const parameter = file.declare('typeParameter', file.fieldText(each, 'name'));
    const [constraint, fallback] = ['constraint', 'value'].map((field) => {
      const clause = file.tree.child(each, field);
      return clause === NONE ? undefined : file.visit(file.tree.firstChild(clause));
    });
    parameter.values = [constraint ?? fallback ?? UNKNOWN];
    return declared(parameter);
  });
}

/**
 * Signatures without a body are overloads, and the implementation that follows them is hidden from
 * callers. All of them share one symbol.
 */
export function overloadRole(
  file: FileReader,
  node: SyntaxNode,
  earlier: DraftDeclaration | undefined,
): { flags: number; joins: boolean; isHidden: boolean } {
  const joins = earlier?.kind === 'function' && hasFlag(earlier, Flag.Overload);
  const hasBody = file.tree.child(node, 'body') !== NONE;
  return { flags: hasBody ? 0 : Flag.Overload, joins, isHidden: joins && hasBody };
}

function readFunctionDeclaration(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  const name = file.fieldText(node, 'name');
  const { flags, joins, isHidden } = overloadRole(file, node, file.scope.own(name));
  const declaration = isHidden
    ? draftDeclaration('function', name)
    : file.declare('function', name);
  declaration.flags = flags;
  const body = tree.child(node, 'body');
  const first = statementOf(tree, node);
  file.defineSymbol(declaration, { name, kind: 'function', node, body, first }, joins);
  readFunction(file, node, declaration, receiverOfConstructor(declaration));
}

/** By convention a function with a capital is a constructor, whose `this` is its instance. */
export function receiverOfConstructor(declaration: DraftDeclaration): Draft | undefined {
  return /^[A-Z]/.test(declaration.name) ? ['self', declaration] : undefined;
}

function readFunctionLiteral(file: FileReader, node: SyntaxNode): Draft {
  const name = file.fieldText(node, 'name');
  const declaration = draftDeclaration('function', name);
  const body = file.tree.child(node, 'body');
  // `memo(function Badge() {})` in `const Badge` is that constant, not a second symbol inside it.
  if (name && name !== file.symbols.at(file.symbol).name) {
    file.defineSymbol(declaration, { name, kind: 'function', node, body });
  } else if (name) {
    declaration.symbol = file.symbol;
  }
  return readFunction(file, node, declaration);
}

/** A comment can go stale, so what the function is seen to return comes first. */
function addDocumentedTypes(file: FileReader, node: SyntaxNode, callable: DraftDeclaration): void {
  const types = documentedTypes(file, node);
  const returned = types?.get('@return');
  if (returned) callable.values = [firstOf(either(callable.values ?? []), returned)];
  for (const parameter of callable.parameters ?? []) {
    const type = types?.get(parameter.name);
    if (!type) continue;
    parameter.flags |= Flag.Typed;
    parameter.values = [type];
  }
}

function readResult(file: FileReader, node: SyntaxNode, declaration: DraftDeclaration): void {
  const { tree } = file;
  const annotated = readReturnType(file, node, declaration);
  const body = tree.child(node, 'body');
  const returned: Draft[] = [];
  const yielded: Draft[] = [];
  file.scope.frame = { declaration, returned, yielded };
  if (tree.type(body) === 'statement_block') file.visitChildren(body);
  else returned.push(file.visit(body));

  const isAsync = hasKeyword(tree, node, 'async');
  if (annotated) {
    for (const value of returned) expectType(value, isAsync ? awaited(annotated) : annotated);
    declaration.flags |= Flag.Typed;
    declaration.values = [annotated];
  } else if (hasKeyword(tree, node, '*')) {
    declaration.values = [builtin('Generator', either(yielded))];
  } else {
    const result = either(returned);
    declaration.values = [isAsync ? builtin('Promise', awaited(result)) : result];
  }
}

function readReturnType(
  file: FileReader,
  node: SyntaxNode,
  declaration: DraftDeclaration,
): Draft | undefined {
  const { tree } = file;
  let annotation = tree.child(node, 'return_type');
  if (annotation === NONE) annotation = tree.child(node, 'type');
  if (annotation === NONE) return undefined;

  let inner = annotation;
  while (/annotation$|^asserts$/.test(tree.type(inner))) inner = tree.firstChild(inner);
  if (tree.type(inner) !== 'type_predicate') return file.visit(annotation);
  declaration.proves = [file.visitField(inner, 'type')];
  return builtin('Boolean');
}
