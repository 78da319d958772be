import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import {
  awaited,
  builtin,
  firstOf,
  generic,
  itemAt,
  member,
  NOTHING,
  optional,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import { expectArguments, expectType } from '../../extraction/expectations';
import { Protocol } from '../../extraction/expression';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { giving, itemsOf, readLast, spreadOf } from '../../extraction/common-visitors';
import { BOOLEAN, NUMBER, STRING } from './builtins';
import { ownExports, readImportCall } from './imports';
import { hasKeyword, stringValue, unwrapped } from './names';

/** For a tagged template and a JSX element, whose arguments are not written out. */
const ANY_MORE: Draft = ['spread', UNKNOWN];

export const expressionVisitors: Visitors = {
  identifier: (file, node) => ownExports(file, node) ?? file.reference(node, 'value'),
  this: (file) => file.scope.receiver,
  super: ({ scope }) => (scope.enclosingClass ? ['super', scope.enclosingClass] : UNKNOWN),
  null: () => NOTHING,
  undefined: () => NOTHING,
  string: () => STRING,
  number: () => NUMBER,
  true: () => BOOLEAN,
  false: () => BOOLEAN,
  regex: () => builtin('RegExp'),
  template_string: giving(STRING),
  spread_element: spreadOf,
  call_expression: readCall,
  new_expression: readConstruction,
  jsx_opening_element: readElement,
  jsx_self_closing_element: readElement,
  jsx_closing_element() {},

  member_expression: (file, node) =>
    ownExports(file, node) ??
    file.memberReference(file.visitField(node, 'object'), file.tree.child(node, 'property')),

  subscript_expression(file, node) {
    const { tree } = file;
    const object = file.visitField(node, 'object');
    const index = tree.child(node, 'index');
    file.visit(index);
    const anyItem = member(object, Protocol.Indexed);
    if (tree.type(index) === 'number') return itemAt(object, Number(tree.text(index)), anyItem);
    const isString = tree.type(index) === 'string';
    const name = isString ? stringValue(tree, index) : `[${tree.text(index).slice(0, 80)}]`;
    if (isString) file.access(member(object, name), node);
    return firstOf(optional(object, name), anyItem);
  },

  parenthesized_expression: (file, node) => file.visitEach(node)[0],
  sequence_expression: readLast,
  await_expression: (file, node) => awaited(file.visit(file.tree.firstChild(node))),

  non_null_expression(file, node) {
    const operand = file.tree.firstChild(node);
    // The grammar reads `a - b!.c()` as `(a - b)!.c()`.
    const isMisread = /^(binary|unary)_expression$/.test(file.tree.type(operand));
    return isMisread ? file.visitEach(operand).at(-1) : file.visit(operand);
  },

  as_expression(file, node) {
    const [value = UNKNOWN, type] = file.visitEach(node);
    if (!type || hasKeyword(file.tree, node, 'const')) return value;
    expectType(value, type);
    return type;
  },

  satisfies_expression(file, node) {
    const [value = UNKNOWN, type = UNKNOWN] = file.visitEach(node);
    expectType(value, type);
    return value;
  },

  type_assertion(file, node) {
    const [typeArguments = NONE, value = NONE] = file.tree.children(node);
    file.visit(value);
    return file.visitEach(typeArguments)[0];
  },

  instantiation_expression(file, node) {
    const value = file.visit(file.tree.firstChild(node));
    return generic(value, file.visitEach(file.tree.child(node, 'type_arguments')));
  },

  array(file, node) {
    const items = file.visitEach(node);
    const isTuple = items.length > 1 && items.length <= 4 && items.every(([op]) => op !== 'spread');
    return isTuple ? builtin('Tuple', ...items) : builtin('Array', itemsOf(items));
  },
};

function readCall(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const imported = readImportCall(file, node);
  // `() => import('./Page')` is how a lazy component or route names the default export.
  const isLoader = imported && tree.field(node) === 'body';
  if (isLoader) file.imply(optional(awaited(imported), 'default'), node);
  if (imported) return imported;

  const callee = tree.child(node, 'function');
  const list = tree.child(node, 'arguments');
  const isSuper = tree.type(callee) === 'super';
  const target = isSuper ? baseClassOf(file) : file.visit(callee);
  const args =
    tree.type(list) === 'arguments' ? file.visitEach(list) : [file.visit(list), ANY_MORE];
  const site = nameOfCallee(file, callee);
  const call = file.call(withTypeArguments(file, node, target), args, site);
  expectArguments(call, args);

  const bindsFunction = target[0] === 'member' && target[2] === 'bind';
  return bindsFunction ? firstOf(call, target[1] as Draft) : call;
}

function readConstruction(file: FileReader, node: SyntaxNode): Draft {
  const callee = file.tree.child(node, 'constructor');
  const target = withTypeArguments(file, node, file.visit(callee));
  const args = file.visitEach(file.tree.child(node, 'arguments'));
  return expectArguments(file.call(target, args, nameOfCallee(file, callee), 'new'), args);
}

/** `<Badge />` calls `Badge`; a tag in lower case is the platform's own. */
function readElement(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  const name = tree.child(node, 'name');
  const isComponent = tree.type(name) === 'member_expression' || /^[A-Z_$]/.test(tree.text(name));
  const call = isComponent && file.call(file.visit(name), [ANY_MORE], nameOfCallee(file, name));
  const props: Draft | false = call && ['expected', call, '0'];
  for (const child of tree.children(node)) {
    if (child !== name) file.visit(child);
    if (!props || tree.type(child) !== 'jsx_attribute') continue;
    file.use('writes', optional(props, tree.text(tree.firstChild(child))), child);
  }
}

function withTypeArguments(file: FileReader, node: SyntaxNode, callee: Draft): Draft {
  return generic(callee, file.visitEach(file.tree.child(node, 'type_arguments')));
}

function baseClassOf({ scope }: FileReader): Draft {
  const base = scope.enclosingClass?.bases?.[0];
  return base ? ['classOf', base] : UNKNOWN;
}

function nameOfCallee({ tree }: FileReader, callee: SyntaxNode): SyntaxNode {
  const inner = unwrapped(tree, callee);
  return tree.type(inner) === 'member_expression' ? tree.child(inner, 'property') : inner;
}
