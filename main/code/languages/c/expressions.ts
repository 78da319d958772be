import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { giving, readLast } from '../../extraction/common-visitors';
import {
  builtin,
  declared,
  draftDeclaration,
  either,
  firstOf,
  generic,
  member,
  NOTHING,
  optional,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import { Protocol } from '../../extraction/expression';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { lastNameIn, listen } from '../../extraction/shared';
import { POINTEE } from './builtins';
import { readCallable } from './functions';
import { partsOf, readName } from './names';
import { readType, TEXT } from './types';

const INTEGER = builtin('int');
const BOOLEAN = builtin('bool');

export const expressionVisitors: Visitors = {
  identifier: (file, node) => file.reference(node),
  qualified_identifier: readName,
  template_function: readName,
  this: (file) => file.scope.receiver,
  null: () => NOTHING,
  true: () => BOOLEAN,
  false: () => BOOLEAN,
  char_literal: () => builtin('char'),
  string_literal: () => TEXT,
  raw_string_literal: () => TEXT,
  concatenated_string: giving(TEXT),
  sizeof_expression: giving(INTEGER),
  number_literal: ({ tree }, node) => (tree.text(node).includes('.') ? builtin('double') : INTEGER),
  call_expression: readCall,
  parenthesized_expression: readLast,
  update_expression: (file, node) => file.visitField(node, 'argument'),
  parameter_pack_expansion: (file, node) => ['spread', file.visitField(node, 'pattern')],

  field_expression(file, node) {
    const { tree } = file;
    const argument = file.visitField(node, 'argument');
    const isArrow = file.fieldText(node, 'operator') === '->' && argument[0] !== 'self';
    const field = tree.child(node, 'field');
    if (tree.type(field) === 'qualified_identifier') return readName(file, field);
    const [name] = partsOf(tree, field);
    if (!name) return UNKNOWN;
    const object = isArrow ? pointee(file, argument) : argument;
    const isCalled = tree.field(node) === 'function';
    const found = isCalled
      ? member(object, name.text)
      : file.access(member(object, name.text), field);
    return generic(found, file.visitEach(name.typeArguments));
  },

  pointer_expression(file, node) {
    const argument = file.visitField(node, 'argument');
    return file.fieldText(node, 'operator') === '*' ? pointee(file, argument) : argument;
  },

  subscript_expression(file, node) {
    const [collection = UNKNOWN] = file.visitEach(node);
    implyOperator(file, collection, '[]', node);
    return firstOf(optional(collection, Protocol.Indexed), collection);
  },

  cast_expression(file, node) {
    file.visitField(node, 'value');
    return file.visitField(node, 'type');
  },

  conditional_expression: (file, node) => either(file.visitEach(node).slice(1)),

  binary_expression(file, node) {
    const [left] = file.visitEach(node);
    const operator = file.fieldText(node, 'operator');
    if (left && left[0] !== 'instance') implyOperator(file, left, operator, node);
    if (operator === '+' && left !== INTEGER) return left;
    return /^([<>=!]=|&&|\|\||[<>])$/.test(operator) ? BOOLEAN : UNKNOWN;
  },

  new_expression: (file, node) => readConstruction(file, node, 'arguments'),
  compound_literal_expression: (file, node) => readConstruction(file, node, 'value'),

  field_initializer(file, node) {
    const [name = NONE, ...rest] = file.tree.children(node);
    const args = file.visitEach(rest.at(-1) ?? NONE);
    // Bases are capitalised and fields are not, or else the look-up finds no type to build.
    const last = partsOf(file.tree, name).at(-1)?.text ?? '';
    if (file.scope.receiver) file.use('writes', optional(file.scope.receiver, last), name);
    if (/^[A-Z]/.test(last)) file.call(readName(file, name), args, name, 'new');
    else if (file.scope.receiver) {
      file.use(
        'calls',
        ['new', ['implied', optional(file.scope.receiver, builtAs(last))], ...args],
        name,
      );
    }
  },

  lambda_capture_initializer(file, node) {
    const value = file.visitField(node, 'right');
    const from = file.tree.end(node);
    file.declare('variable', file.fieldText(node, 'left'), { from }).values = [value];
  },

  lambda_expression(file, node) {
    const lambda = draftDeclaration('function');
    file.inScope('block', () => {
      file.visitField(node, 'captures');
      readCallable(file, node, file.tree.child(node, 'declarator'), lambda);
    });
    return declared(lambda);
  },
};

/** Records that a value of `type` is built, unless the type is a primitive or the library's. */
export function construct(file: FileReader, type: Draft, args: Draft[], site: SyntaxNode): void {
  if (type[0] !== 'instance') return;
  const named = type[1] as Draft;
  const head = named[0] === 'generic' ? (named[1] as Draft) : named;
  if (head[0] !== 'builtin') file.call(named, args, site, 'new');
}

/** The hidden member that names the class of a field which holds an object, and no pointer. */
export function builtAs(field: string): string {
  return `${field}[built]`;
}

/** The channel on which a call through a field reaches the functions that tables put in it. */
function slotOf(field: string): string {
  return `c slot ${field}`;
}

/** Records the fields that `{ .size = 1 }` sets in a value of `type`, or in each of an array. */
export function readDesignators(file: FileReader, list: SyntaxNode, type: Draft): void {
  const { tree } = file;
  if (tree.type(list) !== 'initializer_list') return;
  for (const item of tree.children(list)) {
    const names = tree
      .children(item, 'designator')
      .filter((each) => tree.type(each) === 'field_designator');
    const field = names.reduce((outer, name) => {
      const kind = name === names.at(-1) ? 'writes' : 'reads';
      return file.use(kind, member(outer, tree.text(tree.firstChild(name))), name);
    }, type);
    const given = tree.child(item, 'value');
    const held = tree.type(given) === 'pointer_expression' ? tree.firstChild(given) : given;
    const typeName = names.length === 1 && lastNameIn(type);
    if (typeName && tree.type(held) === 'identifier' && /[a-z]/.test(tree.text(held))) {
      listen(
        file,
        slotOf(tree.text(tree.firstChild(names[0] ?? NONE))),
        typeName,
        file.lookUp(held),
        type,
      );
    }
    readDesignators(
      file,
      tree.type(item) === 'initializer_pair' ? tree.child(item, 'value') : item,
      field,
    );
  }
}

function readConstruction(file: FileReader, node: SyntaxNode, field: string): Draft {
  const specifier = file.tree.child(node, 'type');
  const type = readType(file, specifier);
  const args = file.visitEach(file.tree.child(node, field));
  readDesignators(file, file.tree.child(node, field), type);
  file.visitField(node, 'placement');
  file.visitField(node, 'declarator');
  if (file.tree.type(specifier) !== 'type_descriptor') construct(file, type, args, specifier);
  return type;
}

/** A pointer is not told from what it points at, and has operators of its own, so this is a guess. */
function implyOperator(file: FileReader, operand: Draft, operator: string, site: SyntaxNode): void {
  if (!/\.c$/i.test(file.path))
    file.imply(optional(operand, `operator${operator}`), site, 'possibly');
}

/** What `*` or `->` reaches: the contents of a smart pointer, or else the value itself. */
function pointee(file: FileReader, pointer: Draft): Draft {
  return /\.c$/i.test(file.path) ? pointer : firstOf(optional(pointer, POINTEE), pointer);
}

function readCall(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const callee = tree.child(node, 'function');
  const isMember = tree.type(callee) === 'field_expression';
  const name = partsOf(tree, isMember ? tree.child(callee, 'field') : callee).at(-1);
  const readArguments = (): Draft[] => file.visitEach(tree.child(node, 'arguments'));
  if (!name) return UNKNOWN;

  if (/^(static|dynamic|const|reinterpret)_cast$/.test(name.text)) {
    readArguments();
    return file.visitEach(name.typeArguments)[0] ?? UNKNOWN;
  }
  const target = file.visit(callee);
  const args = readArguments();
  if (/^make_(unique|shared)$/.test(name.text) && target[0] === 'generic') {
    construct(file, target[2] as Draft, args, name.node);
  }
  const call = file.call(target, args, name.node);
  if (target[0] === 'member' && isMember && /\.c$/i.test(file.path)) {
    file.imply(['sent', slotOf(name.text), '', target[1]], name.node, 'possibly');
  }
  return call;
}
