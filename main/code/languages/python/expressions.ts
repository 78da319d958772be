import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { giving, itemsOf, spreadOf } from '../../extraction/common-visitors';
import {
  awaited,
  builtin,
  either,
  firstOf,
  itemAt,
  iterated,
  member,
  NOTHING,
  optional,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import { expectArguments } from '../../extraction/expectations';
import { Protocol } from '../../extraction/expression';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { STANDARD_MODULES } from './builtins';
import { readKeyword, readSetting } from './django';
import { readType } from './types';

const STRING = builtin('str');
const NUMBER = builtin('int');

export const expressionVisitors: Visitors = {
  identifier: (file, node) => file.reference(node),
  none: () => NOTHING,
  true: () => NUMBER,
  false: () => NUMBER,
  integer: () => NUMBER,
  float: () => NUMBER,
  string: giving(STRING),
  concatenated_string: giving(STRING),
  not_operator: giving(NUMBER),
  call: readCall,
  type: readType,

  attribute(file, node) {
    const object = file.visitField(node, 'object');
    const name = file.tree.child(node, 'attribute');
    if (file.tree.text(name) === '__class__') return ['classOf', object];
    const isSetting = readSetting(file, file.tree.child(node, 'object'), name);
    return isSetting ? member(object, file.tree.text(name)) : file.memberReference(object, name);
  },

  subscript(file, node) {
    const { tree } = file;
    const collection = file.visitField(node, 'value');
    const keys = tree.children(node, 'subscript');
    for (const key of keys) file.visit(key);
    const [key = NONE] = keys;
    file.imply(optional(collection, itemMethodAt(file, node)), node);
    if (tree.type(key) === 'slice') return collection;
    const anyItem = member(collection, Protocol.Indexed);
    if (tree.type(key) === 'integer') return itemAt(collection, Number(tree.text(key)), anyItem);
    // `Box[int]` names the class itself.
    const isClass = /(^|\.)[A-Z]\w*[a-z]\w*$/.test(file.fieldText(node, 'value'));
    return isClass ? collection : anyItem;
  },

  keyword_argument: (file, node) => [
    'named',
    file.visitField(node, 'value'),
    file.fieldText(node, 'name'),
  ],
  list_splat: spreadOf,
  dictionary_splat: spreadOf,

  parenthesized_expression: (file, node) => file.visitEach(node)[0],
  await: (file, node) => awaited(file.visit(file.tree.firstChild(node))),
  boolean_operator: (file, node) => either(file.visitEach(node)),

  conditional_expression(file, node) {
    const [whenTrue = UNKNOWN, , whenFalse = UNKNOWN] = file.visitEach(node);
    return either([whenTrue, whenFalse]);
  },

  comparison_operator(file, node) {
    const [left = UNKNOWN, right = UNKNOWN] = file.visitEach(node);
    const operator = file.fieldText(node, 'operators');
    const method = OPERATOR_METHODS[operator];
    if (method && right !== NOTHING)
      file.imply(optional(operator.endsWith('in') ? right : left, method), node);
    return NUMBER;
  },

  binary_operator(file, node) {
    const [left = UNKNOWN] = file.visitEach(node);
    if (left === STRING) return STRING;
    const method = OPERATOR_METHODS[file.fieldText(node, 'operator')];
    if (method) file.imply(optional(left, method), node);
    return method ? firstOf(['call', optional(left, method)], UNKNOWN) : UNKNOWN;
  },

  list: (file, node) => builtin('list', itemsOf(file.visitEach(node))),
  set: (file, node) => builtin('set', itemsOf(file.visitEach(node))),
  tuple: readTuple,
  expression_list: readTuple,

  dictionary(file, node) {
    const entries = file.tree.children(node).map((entry) => file.visitEach(entry));
    const column = (index: number): Draft =>
      itemsOf(entries.map((entry) => entry[index] ?? UNKNOWN));
    return builtin('dict', column(0), column(1));
  },

  yield(file, node) {
    const [value = NOTHING] = file.visitEach(node);
    const delegates = file.tree.childOfType(node, 'from') !== NONE;
    file.scope.frame?.yielded.push(delegates ? iterated(value) : value);
  },
};

const OPERATOR_METHODS: Record<string, string | undefined> = {
  '+': '__add__',
  '-': '__sub__',
  '*': '__mul__',
  '/': '__truediv__',
  '%': '__mod__',
  '&': '__and__',
  '|': '__or__',
  '<': '__lt__',
  in: '__contains__',
  'not in': '__contains__',
};

function itemMethodAt({ tree }: FileReader, subscript: SyntaxNode): string {
  const parent = tree.type(tree.parent(subscript));
  if (parent === 'delete_statement') return '__delitem__';
  return parent === 'assignment' && tree.field(subscript) === 'left'
    ? '__setitem__'
    : '__getitem__';
}

function readCall(file: FileReader, node: SyntaxNode): Draft {
  const { tree, scope } = file;
  const callee = tree.child(node, 'function');
  const list = tree.child(node, 'arguments');
  const isAttribute = tree.type(callee) === 'attribute';
  const site = isAttribute ? tree.child(callee, 'attribute') : callee;
  const name = tree.type(site) === 'identifier' ? tree.text(site) : '';

  if (name === 'super' && !isAttribute && scope.enclosingClass) {
    return ['super', scope.enclosingClass];
  }
  if (name === 'cast' && /^((typing|t)\.)?cast$/.test(tree.text(callee))) {
    const [type = NONE, value = NONE] = tree.children(list);
    if (scope.find(name)?.kind !== 'function' && value !== NONE) {
      file.visit(value);
      return readType(file, type);
    }
  }

  const target = file.visit(callee);
  if (target[0] === 'member' && /^[a-z_]/.test(name) && mayBeProxy(file, tree.firstChild(callee))) {
    target[1] = firstOf(['present', target[1]], UNKNOWN);
  }
  const args = tree.type(list) === 'argument_list' ? file.visitEach(list) : [file.visit(list)];
  const call = expectArguments(file.call(target, args, site), args);
  if (args.some(([operator]) => operator === 'named')) readKeywords(file, target, name, list);
  const [only] = args;
  if (!only || args.length > 1) return call;
  if (name === 'len' && !isAttribute) file.imply(optional(only, '__len__'), site);
  if (name === 'type' && !isAttribute) return ['classOf', only];
  return /^(copy\.)?(deep)?copy$/.test(tree.text(callee)) ? firstOf(call, only) : call;
}

/** Keyword arguments set the fields of dataclasses and models. */
function readKeywords(file: FileReader, callee: Draft, name: string, list: SyntaxNode): void {
  const { tree } = file;
  for (const argument of tree.children(list)) {
    if (tree.type(argument) !== 'keyword_argument') continue;
    const keyword = tree.child(argument, 'name');
    if (/^(_*[A-Z]|cls$)/.test(name))
      file.use('writes', ['initialized', callee, tree.text(keyword)], keyword);
    readKeyword(file, callee, name, keyword);
  }
}

/** What a library exports in lower case may stand in for the project's own, as `current_user` does. */
function mayBeProxy({ tree, scope }: FileReader, object: SyntaxNode): boolean {
  const alias = tree.type(object) === 'identifier' ? scope.find(tree.text(object)) : undefined;
  const [imported] = (alias?.kind === 'alias' && alias.values) || [];
  if (imported?.[0] !== 'member' || !/^[a-z_]/.test(imported[2])) return false;
  const module = imported[1] as Draft;
  return module[0] === 'module' && !STANDARD_MODULES.has(module[1].split('.')[0] ?? '');
}

function readTuple(file: FileReader, node: SyntaxNode): Draft {
  const items = file.visitEach(node);
  const isFixed = items.length <= 6 && items.every((item) => item[0] !== 'spread');
  return isFixed && items.length > 0 ? builtin('tuple', ...items) : builtin('list', itemsOf(items));
}
