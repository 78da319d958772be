import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { giving } from '../../extraction/common-visitors';
import {
  firstOf,
  generic,
  instance,
  member,
  NOTHING,
  optional,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import { Protocol } from '../../extraction/expression';
import type { FileReader, Visitor, Visitors } from '../../extraction/file-reader';
import { BASIC, RANGE_KEY } from './builtins';
import { convert } from './conversions';
import { isTypeName, readTypeName } from './types';

const first: Visitor = (file, node) => file.visitEach(node)[0];
const basic: Visitor = () => BASIC;

export const expressionVisitors: Visitors = {
  identifier: (file, node) => file.reference(node),
  nil: () => NOTHING,
  true: basic,
  false: basic,
  iota: basic,
  int_literal: basic,
  float_literal: basic,
  rune_literal: basic,
  raw_string_literal: basic,
  interpreted_string_literal: basic,
  parenthesized_expression: first,
  slice_expression: first,
  variadic_argument: giving(UNKNOWN),
  call_expression: readCall,
  composite_literal: readLiteral,
  literal_value: (file, node) => readElements(file, node, UNKNOWN),

  selector_expression: (file, node) =>
    file.memberReference(file.visitField(node, 'operand'), file.tree.child(node, 'field')),

  type_assertion_expression(file, node) {
    const [operand, type] = file.visitEach(node);
    convert(file, node, type, operand);
    return type;
  },

  unary_expression(file, node) {
    const operand = file.visitField(node, 'operand');
    return file.fieldText(node, 'operator') === '<-' ? member(operand, RANGE_KEY) : operand;
  },

  binary_expression(file, node) {
    const [left = UNKNOWN, right = UNKNOWN] = file.visitEach(node);
    const operator = file.fieldText(node, 'operator');
    if (/^([=!<>]=|[<>])$/.test(operator)) return BASIC;
    // A literal takes the type of the other side.
    return left === BASIC && !/^(<<|>>)$/.test(operator) ? right : left;
  },

  index_expression(file, node) {
    const [operand = UNKNOWN, index = UNKNOWN] = file.visitEach(node);
    const mayBeType = /identifier|selector|unary/.test(
      file.tree.type(file.tree.child(node, 'index')),
    );
    return mayBeType ? indexed(operand, [instance(index)]) : member(operand, Protocol.Indexed);
  },

  type_instantiation_expression(file, node) {
    const [name = NONE, ...typeArguments] = file.tree.children(node);
    const target = readTypeName(file, name, 'references');
    return indexed(
      target,
      typeArguments.map((each) => file.visit(each)),
    );
  },

  type_conversion_expression(file, node) {
    const { tree } = file;
    const type = tree.child(node, 'type');
    if (tree.type(type) !== 'generic_type') return first(file, node);
    // The grammar cannot tell `Map[int](x)` or `handlers[key](x)` from a conversion.
    const name = tree.child(type, 'type');
    const target = readTypeName(file, name, 'references');
    const callee = indexed(target, file.visitEach(tree.child(type, 'type_arguments')));
    return file.call(callee, [file.visitField(node, 'operand')], name);
  },
};

/** `a[b]` is an item of a collection, or else a generic function with its type arguments. */
function indexed(operand: Draft, typeArguments: Draft[]): Draft {
  return firstOf(optional(operand, Protocol.Indexed), generic(operand, typeArguments));
}

function readCall(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const callee = tree.child(node, 'function');
  const target = file.visit(callee);
  const typeArguments = file.visitEach(tree.child(node, 'type_arguments'));
  const args = file.visitEach(tree.child(node, 'arguments'));
  const name = tree.type(callee) === 'identifier' ? tree.text(callee) : '';
  if ((name === 'new' || name === 'make') && !file.scope.find(name)) {
    return instance(args[0] ?? UNKNOWN);
  }
  if (name === 'append') {
    for (const item of args.slice(1))
      convert(file, node, item, member(args[0] ?? UNKNOWN, Protocol.Indexed));
  }
  const named = tree.type(callee) === 'index_expression' ? tree.child(callee, 'operand') : callee;
  const site = tree.type(named) === 'selector_expression' ? tree.child(named, 'field') : named;
  const call = file.call(
    typeArguments.length > 0 ? indexed(target, typeArguments) : target,
    args,
    site,
  );
  // The call itself stands for the arguments on its own line.
  tree.children(tree.child(node, 'arguments')).forEach((argument, at) => {
    const isBelow = file.lines.at(tree.start(argument)) > file.lines.at(tree.start(site));
    if (isBelow) convert(file, argument, args[at], ['expected', call, `${at}`]);
  });
  return call;
}

function readLiteral(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const type = tree.child(node, 'type');
  const named = isTypeName(file, type) ? readTypeName(file, type) : undefined;
  if (named) file.call(named, [], type, 'new');
  const value = named ? instance(named) : file.visit(type);
  readElements(
    file,
    tree.child(node, 'body'),
    value,
    /^(map|slice|\w*array)_type$/.test(tree.type(type)),
  );
  return value;
}

/** A bare name before a colon is a field, unless the literal is plainly a table. */
function readElements(file: FileReader, body: SyntaxNode, value: Draft, isTable = false): void {
  const { tree } = file;
  for (const element of tree.children(body)) {
    const isKeyed = tree.type(element) === 'keyed_element';
    const key = isKeyed ? tree.firstChild(tree.child(element, 'key')) : NONE;
    const isField = !isTable && tree.type(key) === 'identifier';
    const slot = member(value, isField ? tree.text(key) : Protocol.Indexed);
    if (isField) file.use('writes', slot, key);
    else file.visit(key);
    // The items of a table may leave out their type.
    const item = tree.firstChild(isKeyed ? tree.child(element, 'value') : element);
    if (tree.type(item) !== 'literal_value') convert(file, item, file.visit(item), slot);
    else readElements(file, item, member(value, Protocol.Indexed));
  }
}
