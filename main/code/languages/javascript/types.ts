import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { readInner } from '../../extraction/common-visitors';
import {
  builtin,
  declared,
  draftDeclaration,
  either,
  instance,
  itemAt,
  member,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import { Protocol } from '../../extraction/expression';
import type { UseKind } from '../../extraction/facts';
import type { FileReader, Visitor, Visitors } from '../../extraction/file-reader';
import { PREDEFINED_TYPES, STRING } from './builtins';
import { readMembers } from './classes';
import { stringValue } from './names';

const named: Visitor = (file, node) => readTypeName(file, node, 'uses_type');

/** Each of these gives a value of the type. */
export const typeVisitors: Visitors = {
  type_annotation: readInner,
  opting_type_annotation: readInner,
  adding_type_annotation: readInner,
  omitting_type_annotation: readInner,
  parenthesized_type: readInner,
  readonly_type: readInner,
  optional_type: readInner,
  type_query: readInner,
  type_identifier: named,
  nested_type_identifier: named,
  generic_type: named,
  predefined_type: (file, node) => PREDEFINED_TYPES.get(file.tree.text(node)),
  this_type: ({ scope }) => (scope.enclosingClass ? ['self', scope.enclosingClass] : UNKNOWN),
  array_type: (file, node) => builtin('Array', file.visit(file.tree.firstChild(node))),
  union_type: (file, node) => either(file.visitEach(node)),
  intersection_type: (file, node) => either(file.visitEach(node)),

  literal_type(file, node) {
    const value = file.tree.firstChild(node);
    const isString = file.tree.type(value) === 'string';
    return isString ? ['literal', STRING, stringValue(file.tree, value)] : file.visit(value);
  },

  tuple_type(file, node) {
    const items = file.tree.children(node).map((item) => {
      const isLabelled = file.tree.type(item).endsWith('_parameter');
      return isLabelled ? file.visitField(item, 'type') : file.visit(item);
    });
    return builtin('Tuple', ...items);
  },

  object_type(file, node) {
    const type = draftDeclaration('interface');
    const isNamed = file.tree.type(declaringNode(file, node)) === 'type_alias_declaration';
    readMembers(
      file,
      node,
      type,
      isNamed,
      isInAlias(file, node) ? { symbol: file.symbol } : undefined,
    );
    return instance(declared(type));
  },

  lookup_type(file, node) {
    const { tree } = file;
    const [object = UNKNOWN] = file.visitEach(node);
    const key = tree.firstChild(tree.children(node)[1] ?? NONE);
    if (tree.type(key) === 'string') return member(object, stringValue(tree, key));
    const anyItem = member(object, Protocol.Indexed);
    return tree.type(key) === 'number' ? itemAt(object, Number(tree.text(key)), anyItem) : anyItem;
  },

  conditional_type(file, node) {
    file.inScope('block', () => file.visitChildren(node));
  },

  infer_type(file, node) {
    const [name = NONE, ...constraints] = file.tree.children(node);
    if (file.scope.kind !== 'container') file.declare('typeParameter', file.tree.text(name));
    for (const constraint of constraints) file.visit(constraint);
  },
};

/** A value of a named type, whose mention is recorded as an edge of this kind. */
export function readTypeName(file: FileReader, node: SyntaxNode, kind: UseKind): Draft {
  const { tree } = file;
  const isGeneric = tree.type(node) === 'generic_type';
  const name = isGeneric ? tree.child(node, 'name') : node;
  const type = file.use(kind, readDottedName(file, name), name);
  return instance(type, isGeneric ? file.visitEach(tree.child(node, 'type_arguments')) : []);
}

export function readDottedName(file: FileReader, node: SyntaxNode): Draft {
  const [first = '', ...rest] = file.tree.text(node).split(/\s*\.\s*/);
  return rest.reduce(member, file.lookUp(node, 'type', first));
}

/** What an object type is the type of, looking through `A & { … }`. */
function declaringNode({ tree }: FileReader, type: SyntaxNode): SyntaxNode {
  let parent = tree.parent(type);
  while (tree.type(parent) === 'intersection_type') parent = tree.parent(parent);
  return parent;
}

/** Whether an object type is an alias's value or one side of it, also as `Readonly<{ … }>`. */
function isInAlias({ tree }: FileReader, type: SyntaxNode): boolean {
  const wrappers = /^((union|intersection|parenthesized|generic)_type|type_arguments)$/;
  let parent = tree.parent(type);
  while (wrappers.test(tree.type(parent))) parent = tree.parent(parent);
  return tree.type(parent) === 'type_alias_declaration';
}
