import { NONE } from '../../../../native/syntax-tree';
import { readField, readName } from '../../extraction/classes/variables';
import { giving, itemsOf, readLast } from '../../extraction/common-visitors';
import { builtin, either, itemAt, UNKNOWN } from '../../extraction/drafts';
import type { Visitors } from '../../extraction/file-reader';
import { implicitMember, readReceiver } from './calls';

const STRING = builtin('String');
const BOOLEAN = builtin('Bool');
const INTEGER = builtin('Int');

export const expressionVisitors: Visitors = {
  self_expression: (file) => file.scope.receiver,
  super_expression: ({ scope }) => scope.enclosingClass && ['super', scope.enclosingClass],
  line_string_literal: giving(STRING),
  multi_line_string_literal: giving(STRING),
  integer_literal: () => INTEGER,
  real_literal: () => builtin('Double'),
  boolean_literal: () => BOOLEAN,
  comparison_expression: giving(BOOLEAN),
  equality_expression: giving(BOOLEAN),
  range_expression: giving(builtin('Array', INTEGER)),
  try_expression: readLast,
  await_expression: readLast,
  as_expression: readLast,
  postfix_expression: (file, node) => file.visitField(node, 'target'),
  nil_coalescing_expression: (file, node) => file.visitEach(node)[0],
  ternary_expression: (file, node) => either(file.visitEach(node).slice(1)),
  array_literal: (file, node) => builtin('Array', itemsOf(file.visitEach(node))),
  value_argument_label() {},
  key_path_expression() {},

  simple_identifier(file, node) {
    const isSelf = file.tree.text(node) === 'Self';
    return isSelf ? ['classOf', file.scope.receiver ?? UNKNOWN] : readName(file, node);
  },

  dictionary_literal(file, node) {
    const column = (field: string) =>
      itemsOf(file.tree.children(node, field).map((item) => file.visit(item)));
    return builtin('Dictionary', column('key'), column('value'));
  },

  tuple_expression(file, node) {
    const items = file.tree.children(node, 'value').map((item) => file.visit(item));
    return items.length === 1 ? items[0] : builtin('Tuple', ...items);
  },

  prefix_expression(file, node) {
    const operator = file.fieldText(node, 'operation');
    const target = file.tree.child(node, 'target');
    if (operator === '.')
      return implicitMember(file.tree.text(target), (type) => readField(file, type, target));
    const value = file.visit(target);
    return operator === '!' ? BOOLEAN : value;
  },

  navigation_expression(file, node) {
    const { tree } = file;
    const object = readReceiver(file, tree.child(node, 'target'));
    const name = tree.child(tree.child(node, 'suffix'), 'suffix');
    if (name === NONE || tree.text(name) === 'self') return object;
    if (tree.type(name) === 'integer_literal')
      return itemAt(object, Number(tree.text(name)), UNKNOWN);
    return readField(file, object, name);
  },
};
