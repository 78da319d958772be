import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { giving, readLast } from '../../extraction/common-visitors';
import {
  builtin,
  firstOf,
  generic,
  instance,
  member,
  NOTHING,
  optional,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import { expectArguments } from '../../extraction/expectations';
import { Protocol } from '../../extraction/expression';
import type { FileReader, Visitor, Visitors } from '../../extraction/file-reader';
import { SCALAR, STRING, UNWRAPPED } from './builtins';
import { fieldName, lastSegmentOf, nameIn, readPath, readTypeArguments } from './paths';
import { readMarkedField } from '../../extraction/classes/variables';

const OPERATOR_METHODS: Record<string, string | undefined> = {
  '+': 'add',
  '-': 'sub',
  '*': 'mul',
  '/': 'div',
  '|': 'bitor',
  '&': 'bitand',
};

const CONVERSIONS = new Map([
  ['into', 'from'],
  ['try_into', 'try_from'],
  ['parse', 'from_str'],
]);

const scalar: Visitor = () => SCALAR;
const string: Visitor = () => STRING;
const path: Visitor = (file, node) =>
  file.tree.text(node) === 'None' ? NOTHING : file.use('references', readPath(file, node), node);

export const expressionVisitors: Visitors = {
  identifier: path,
  scoped_identifier: path,
  self: (file) => file.scope.receiver,
  integer_literal: scalar,
  float_literal: scalar,
  boolean_literal: scalar,
  char_literal: scalar,
  string_literal: string,
  raw_string_literal: string,
  parenthesized_expression: readLast,
  reference_expression: readLast,
  type_cast_expression: readLast,
  range_expression: giving(builtin('Iterator', SCALAR)),
  call_expression: readCall,
  generic_function: (file, node) =>
    generic(file.visitField(node, 'function'), readTypeArguments(file, node)),
  try_expression: (file, node) => member(file.visit(file.tree.firstChild(node)), UNWRAPPED),
  await_expression: (file, node) =>
    member(file.visit(file.tree.firstChild(node)), Protocol.Awaited),
  tuple_expression: (file, node) => builtin('[tuple]', ...file.visitEach(node)),
  array_expression: (file, node) => builtin('Vec', file.visitEach(node)[0] ?? UNKNOWN),

  field_expression(file, node) {
    const name = file.tree.child(node, 'field');
    return readMarkedField(
      file,
      file.visitField(node, 'value'),
      fieldName(nameIn(file.tree, name)),
      name,
    );
  },

  unary_expression(file, node) {
    // A reference to a smart pointer is not told from the pointer, which forwards its members anyway.
    return file.visit(file.tree.firstChild(node));
  },

  binary_expression(file, node) {
    const [left = UNKNOWN, right = UNKNOWN] = file.visitEach(node);
    const method = OPERATOR_METHODS[file.fieldText(node, 'operator')];
    if (method && left !== SCALAR) file.imply(optional(left, method), node);
    return method ? firstOf(['call', optional(left, method), right], left) : SCALAR;
  },

  index_expression(file, node) {
    const [collection = UNKNOWN] = file.visitEach(node);
    if (file.tree.childOfType(node, 'range_expression') !== NONE) return sliceOf(collection);
    file.imply(optional(collection, 'index'), node);
    return firstOf(['call', optional(collection, 'index')], member(collection, Protocol.Indexed));
  },

  struct_expression(file, node) {
    const name = file.tree.child(node, 'name');
    const type = readPath(file, name, true);
    file.call(type, [], lastSegmentOf(file.tree, name), 'new');
    for (const part of file.tree.children(file.tree.child(node, 'body'))) {
      file.visit(part);
      const key = file.tree
        .children(part)
        .find((each) => file.tree.type(each) !== 'attribute_item');
      if (key === undefined || file.tree.type(part) === 'base_field_initializer') continue;
      file.use('writes', optional(instance(type), fieldName(nameIn(file.tree, key))), key);
    }
    return instance(type);
  },
};

/** A range gives a slice of what a type dereferences to, and never the type itself. */
export function sliceOf(collection: Draft): Draft {
  return firstOf(optional(collection, '[sliced]'), UNKNOWN);
}

/** The call of a conversion into `type`, which the standard library makes on the project's behalf. */
export function readConversion(file: FileReader, call: SyntaxNode, type: Draft): void {
  const { tree } = file;
  const whole = tree.child(call, 'function');
  const callee = tree.type(whole) === 'generic_function' ? tree.child(whole, 'function') : whole;
  const name = file.fieldText(callee, 'field');
  if (tree.type(call) === 'try_expression')
    return readConversion(file, tree.firstChild(call), type);
  if (name === 'unwrap' || name === 'expect')
    return readConversion(file, tree.child(callee, 'value'), type);
  const method = CONVERSIONS.get(name);
  if (!method) return;
  const source = file.values[tree.child(callee, 'value')] ?? UNKNOWN;
  file.imply(['call', optional(['classOf', type], method), source], tree.child(callee, 'field'));
}

/** Records a call. Methods that are mostly derived have no signature to tell their result. */
export function callOf(file: FileReader, callee: Draft, args: Draft[], site: SyntaxNode): Draft {
  const call = expectArguments(file.call(callee, args, site), args);
  if (callee[0] !== 'member' || args.length > 0) return call;
  const [, receiver, name] = callee as [string, Draft, string];
  if (name === 'clone' || name === 'to_owned') return receiver;
  // The struct that `pin_project` writes has the fields of the original.
  if (name === 'project' || name === 'project_ref') return firstOf(call, receiver);
  if (name === 'default') return firstOf(call, instance(receiver));
  return name === 'to_string' ? STRING : call;
}

/** The type that is written for a `let`, a field of a literal, or a function's last expression. */
function typeExpectedAt(file: FileReader, node: SyntaxNode): Draft | undefined {
  const { tree, values } = file;
  const parent = tree.parent(node);
  const outer = tree.parent(parent);
  switch (tree.type(parent)) {
    case 'let_declaration':
      return values[tree.child(parent, 'type')];
    case 'block':
      return values[tree.child(outer, 'return_type')];
    case 'field_initializer': {
      const struct = instance(readPath(file, tree.child(tree.parent(outer), 'name'), true));
      return member(struct, fieldName(nameIn(tree, tree.child(parent, 'field'))));
    }
    default:
      return undefined;
  }
}

function readCall(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const whole = tree.child(node, 'function');
  const callee = tree.type(whole) === 'generic_function' ? tree.child(whole, 'function') : whole;
  const site = lastSegmentOf(tree, callee);
  const name = nameIn(tree, site);
  const expected =
    tree.text(callee) === 'Default::default' ? typeExpectedAt(file, node) : undefined;
  if (expected) {
    file.call(optional(['classOf', expected], name), [], site);
    return expected;
  }
  const target =
    tree.type(callee) === 'field_expression'
      ? member(file.visitField(callee, 'value'), name)
      : file.visit(callee);
  const typeArguments = readTypeArguments(file, whole);
  const args = file.visitEach(tree.child(node, 'arguments'));
  const call = callOf(file, generic(target, typeArguments), args, site);
  if (typeArguments[0]) readConversion(file, node, typeArguments[0]);
  if (/\bmem::(take|replace)$/.test(tree.text(callee))) return args[0] ?? UNKNOWN;
  const isCollected =
    name === 'collect' && !/<Vec<_>>$/.test(file.fieldText(whole, 'type_arguments'));
  return (isCollected ? typeArguments[0] : undefined) ?? call;
}
