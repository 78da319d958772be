import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { readInner } from '../../extraction/common-visitors';
import {
  builtin,
  declared,
  either,
  instance,
  member,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import type { UseKind } from '../../extraction/facts';
import type { FileReader, Visitor, Visitors } from '../../extraction/file-reader';

const named: Visitor = (file, node) => instance(readTypeName(file, node, 'uses_type'));
const union: Visitor = (file, node) => either(file.visitEach(node));
const sequence: Visitor = (file, node) =>
  builtin('[slice]', file.visitEach(node).at(-1) ?? UNKNOWN);

/** Each of these gives a value of the type. A pointer is not told from what it points at. */
export const typeVisitors: Visitors = {
  type_identifier: named,
  qualified_type: named,
  generic_type: named,
  pointer_type: readInner,
  parenthesized_type: readInner,
  negated_type: readInner,
  type_elem: union,
  type_constraint: union,
  slice_type: sequence,
  array_type: sequence,
  implicit_length_array_type: sequence,
  map_type: (file, node) => builtin('[map]', ...file.visitEach(node)),
  channel_type: (file, node) => builtin('[chan]', file.visitField(node, 'value')),
};

export function isTypeName(file: FileReader, node: SyntaxNode): boolean {
  return /^(type_identifier|qualified_type|generic_type)$/.test(file.tree.type(node));
}

/** The type that `node` names. With `kind`, the mention is recorded as such an edge. */
export function readTypeName(file: FileReader, node: SyntaxNode, kind?: UseKind): Draft {
  const { tree } = file;
  if (tree.type(node) === 'generic_type') {
    const type = readTypeName(file, tree.child(node, 'type'), kind);
    return ['generic', type, ...file.visitEach(tree.child(node, 'type_arguments'))];
  }
  const qualifier = tree.child(node, 'package');
  const type =
    qualifier === NONE
      ? file.lookUp(node)
      : member(file.lookUp(qualifier), file.fieldText(node, 'name'));
  return kind ? file.use(kind, type, node) : type;
}

/** The `List` in `*pkg.List[T]`. */
export function bareNameOf({ tree }: FileReader, type: SyntaxNode): string {
  let node = type;
  while (/^(pointer|parenthesized|generic)_type$/.test(tree.type(node)))
    node = tree.firstChild(node);
  return tree.text(tree.type(node) === 'qualified_type' ? tree.child(node, 'name') : node);
}

/** Declares the type parameters of `node` in the current scope. */
export function readTypeParameters(file: FileReader, node: SyntaxNode): Draft[] {
  const { tree } = file;
  return tree.children(tree.child(node, 'type_parameters')).flatMap((group) => {
    const values = [file.visitField(group, 'type')];
    return tree
      .children(group, 'name')
      .map((name) => Object.assign(file.declare('typeParameter', tree.text(name)), { values }))
      .map(declared);
  });
}

/** The member through which methods, which name them anew, reach a type's parameters. */
export function typeParameterName(position: number): string {
  return `[parameter${position}]`;
}
