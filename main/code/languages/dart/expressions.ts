import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { readLambda, recordCall } from '../../extraction/classes/functions';
import {
  declareVariable,
  localNamed,
  readField,
  readName,
  variableName,
} from '../../extraction/classes/variables';
import { giving, itemsOf, readBlock, readLast, readReturn } from '../../extraction/common-visitors';
import {
  awaited,
  builtin,
  declared,
  either,
  firstOf,
  generic,
  iterated,
  member,
  NOTHING,
  optional,
  present,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import { Protocol } from '../../extraction/expression';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { parametersIn, readBody } from './definitions';
import { typeBefore, typesIn } from './types';

const SELECTOR = /^((un)?conditional_assignable|cascade)_selector$/;

export const expressionVisitors: Visitors = {
  identifier: readName,
  identifier_dollar_escaped: readName,
  this: (file) => file.scope.receiver,
  super: ({ scope }) => scope.enclosingClass && ['super', scope.enclosingClass],
  null_literal: () => NOTHING,
  string_literal: giving(builtin('String')),
  label() {},
  block: readBlock,
  return_statement: readReturn,
  argument: readLast,
  assignable_expression: readLast,
  parenthesized_expression: readLast,
  unary_expression: readLast,
  postfix_expression: (file, node) => file.visitEach(node)[0],
  await_expression: (file, node) => awaited(readLast(file, node) ?? UNKNOWN),
  conditional_expression: (file, node) => either(file.visitEach(node).slice(1)),
  if_null_expression: (file, node) => firstOf(...file.visitEach(node)),
  type_cast_expression: readLast,
  type_cast: (file, node) => typesIn(file, node)[0],
  type_test: (file, node) => typesIn(file, node)[0],
  type_arguments() {},
  unconditional_assignable_selector: readSelector,
  conditional_assignable_selector: readSelector,
  cascade_selector: readSelector,
  method_invocation: readCall,
  new_expression: readConstruction,
  const_object_expression: readConstruction,
  constructor_invocation: readConstruction,
  redirection: readDelegation,

  named_argument: (file, node) => [
    'named',
    readLast(file, node) ?? UNKNOWN,
    variableName(file.tree.text(node + 2)),
  ],

  list_literal(file, node) {
    const [item] = typesIn(file, file.tree.childOfType(node, 'type_arguments'));
    const items = file.visitEach(node);
    return builtin('List', item ?? itemsOf(items));
  },

  cascade_expression: (file, node) => file.visitEach(node)[0],

  function_expression: (file, node) =>
    readLambda(file, {
      parameters: parametersIn(file, file.tree.child(node, 'parameters')),
      readBody: () => readBody(file, file.tree.child(node, 'body')),
    }),

  if_statement(file, node) {
    const { tree } = file;
    const [condition = NONE] = tree.children(node);
    const branch = tree.child(node, 'consequence');
    const isTest =
      tree.type(condition) === 'type_test_expression' &&
      tree.type(condition + 1) === 'identifier' &&
      !tree.text(condition).includes('is!');
    const type =
      isTest &&
      localNamed(file, tree.text(condition + 1)) &&
      typesIn(file, tree.childOfType(condition, 'type_test'))[0];
    file.inScope('block', () => {
      if (type)
        file.narrow(
          variableName(tree.text(condition + 1)),
          type,
          tree.start(branch),
          tree.end(branch),
        );
      file.visitChildren(node);
    });
  },

  for_statement: readBlock,
  for_element: readBlock,

  for_loop_parts(file, node) {
    const name = file.tree.child(node, 'name');
    if (name === NONE) return file.visitChildren(node);
    declareVariable(
      file,
      name,
      typeBefore(file, name)?.read(),
      iterated(file.visitField(node, 'value')),
    );
  },

  catch_parameters(file, node) {
    for (const name of file.tree.children(node)) declareVariable(file, name, undefined);
  },

  variable_pattern(file, node) {
    const name = file.tree.childOfType(node, 'identifier');
    declareVariable(file, name, typeBefore(file, name)?.read());
  },

  field_initializer(file, node) {
    const name = file.tree.childOfType(node, 'identifier');
    file.use(
      'writes',
      member(file.scope.receiver ?? UNKNOWN, variableName(file.tree.text(name))),
      name,
    );
    file.visit(file.tree.children(node).at(-1) ?? NONE);
  },

  initializer_list_entry: (file, node) =>
    file.tree.type(node + 1) === 'super' ? readDelegation(file, node) : file.visitChildren(node),
};

/** The value before a selector. In a cascade it is the target, which has been read already. */
function objectOf(file: FileReader, selector: SyntaxNode): Draft {
  const { tree } = file;
  if (tree.type(selector) !== 'cascade_selector') return file.visit(tree.firstChild(selector));
  let cascade = selector;
  while (cascade !== NONE && tree.type(cascade) !== 'cascade_expression')
    cascade = tree.parent(cascade);
  return file.values[tree.firstChild(cascade)] ?? UNKNOWN;
}

function readSelector(file: FileReader, node: SyntaxNode): Draft {
  const last = file.tree.children(node).at(-1) ?? NONE;
  const object = objectOf(file, node);
  if (file.tree.type(last) === 'identifier') return readField(file, object, last);
  file.visit(last);
  return member(object, Protocol.Indexed);
}

function readCall(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const target = tree.child(node, 'function');
  const isMember = SELECTOR.test(tree.type(target));
  const site = isMember ? (tree.children(target).at(-1) ?? NONE) : target;
  const name = tree.text(site);
  let callee: Draft;
  if (tree.type(site) !== 'identifier') callee = file.visit(target);
  else if (isMember) {
    const object = objectOf(file, target);
    callee = firstOf(optional(object, variableName(name)), member(object, name));
  } else {
    const variable = file.lookUp(site, 'any', variableName(name));
    callee = localNamed(file, name) ? variable : firstOf(present(variable), file.lookUp(site));
  }
  const part = tree.child(node, 'arguments');
  const typeArguments = typesIn(file, tree.childOfType(part, 'type_arguments'));
  return recordCall(
    file,
    generic(callee, typeArguments),
    file.visitEach(tree.childOfType(part, 'arguments')),
    site,
  );
}

/** `const Size.square(1)`: a prefix, a class and the name of a constructor are all just names. */
function readConstruction(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const [first = NONE, ...rest] = tree
    .children(node)
    .filter((each) => tree.type(each).endsWith('identifier'));
  const callee = rest.reduce(
    (outer, name) => member(outer, tree.text(name)),
    file.lookUp(first, 'type'),
  );
  const typeArguments = typesIn(file, tree.childOfType(node, 'type_arguments'));
  return recordCall(
    file,
    generic(callee, typeArguments),
    file.visitEach(tree.childOfType(node, 'arguments')),
    rest.at(-1) ?? first,
  );
}

/** `: this(…)` or `: super.named(…)`. */
function readDelegation(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  const own = file.scope.enclosingClass;
  const superclass = tree.childOfType(
    file.symbols.nodes[own?.symbol ?? 0]?.[1] ?? NONE,
    'superclass',
  );
  const base = tree.childOfType(superclass, 'type_identifier');
  const isSuper = tree.childOfType(node, 'super') !== NONE;
  const type = isSuper ? file.lookUp(base, 'type') : own ? declared(own) : UNKNOWN;
  const name = tree.text(tree.childOfType(node, 'identifier'));
  const args = file.visitEach(tree.childOfType(node, 'arguments'));
  if (!isSuper || base !== NONE) recordCall(file, name ? member(type, name) : type, args, node);
}
