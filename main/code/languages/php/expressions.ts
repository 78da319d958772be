import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { giving, itemsOf, readLast } from '../../extraction/common-visitors';
import { builtin, either, member, NOTHING, UNKNOWN, type Draft } from '../../extraction/drafts';
import { Protocol } from '../../extraction/expression';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { classAt, methodOf } from './calls';
import { globalNamed } from './namespaces';
import { typeTests } from './statements';
import { readMarkedField } from '../../extraction/classes/variables';

export const expressionVisitors: Visitors = {
  null: () => NOTHING,
  boolean: () => NOTHING,
  integer: () => NOTHING,
  string: () => NOTHING,
  encapsed_string: giving(NOTHING),
  throw_expression: giving(NOTHING),
  name: readConstant,
  qualified_name: readConstant,
  parenthesized_expression: (file, node) => file.visitEach(node)[0],
  clone_expression: (file, node) => file.visitEach(node)[0],
  array_element_initializer: readLast,
  subscript_expression: (file, node) =>
    member(file.visitEach(node)[0] ?? UNKNOWN, Protocol.Indexed),
  member_access_expression: readProperty,
  nullsafe_member_access_expression: readProperty,
  match_expression: readLast,
  match_block: (file, node) => either(file.visitEach(node)),
  match_conditional_expression: readLast,
  match_default_expression: readLast,

  variable_name(file, node) {
    const type = file.scope.enclosingClass;
    const name = file.tree.text(node);
    if (name !== '$this') return file.lookUp(node);
    return type ? ['self', type] : UNKNOWN;
  },

  scoped_property_access_expression: (file, node) =>
    readMarkedField(
      file,
      classAt(file, file.tree.child(node, 'scope')),
      file.fieldText(node, 'name'),
      node,
    ),

  class_constant_access_expression(file, node) {
    const [scope = NONE, nameNode = NONE] = file.tree.children(node);
    const type = file.use('references', classAt(file, scope), scope);
    const name = file.tree.text(nameNode);
    return name === 'class' ? type : readMarkedField(file, type, `#${name}`, nameNode);
  },

  array_creation_expression(file, node) {
    const { tree } = file;
    const items = file.visitEach(node);
    // `[$this, 'save']` and `[Order::class, 'save']` are how PHP names a method.
    const method =
      items.length === 2 && /^(['"])(\w+)\1$/.exec(tree.text(tree.children(node)[1] ?? NONE))?.[2];
    if (method && items[0]) file.use('references', methodOf(items[0], method), node);
    return builtin('Array', itemsOf(items));
  },

  conditional_expression(file, node) {
    const { tree } = file;
    const body = tree.child(node, 'body');
    if (body !== NONE) typeTests.branch(file, node, tree.child(node, 'condition'), body);
    return either(file.visitEach(node).slice(-2));
  },

  binary_expression(file, node) {
    const { tree } = file;
    const operator = file.fieldText(node, 'operator');
    const left = file.visitField(node, 'left');
    const right = tree.child(node, 'right');
    if (operator === 'instanceof') return void file.use('uses_type', classAt(file, right), right);
    typeTests.shortCircuit(file, node);
    const value = file.visit(right);
    return operator === '??' ? either([left, value]) : NOTHING;
  },
};

function readConstant(file: FileReader, node: SyntaxNode): Draft {
  return file.use('references', globalNamed(file, 'const', file.tree.text(node)), node);
}

function readProperty(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const object = file.visitField(node, 'object');
  const name = tree.child(node, 'name');
  if (tree.type(name) !== 'name') {
    file.visit(name);
    return UNKNOWN;
  }
  return readMarkedField(file, object, `$${tree.text(name)}`, name);
}
