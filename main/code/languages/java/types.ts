import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { writtenType, type TypeParameter, type WrittenType } from '../../extraction/classes/types';
import { readLast } from '../../extraction/common-visitors';
import { builtin, instance, NOTHING, UNKNOWN, type Draft } from '../../extraction/drafts';
import type { UseKind } from '../../extraction/facts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { typeNamed } from '../jvm/imports';

/** Visiting a type gives a value of that type. */
export const typeVisitors: Visitors = {
  type_identifier: readNamedType,
  scoped_type_identifier: readNamedType,
  generic_type: readNamedType,
  integral_type: readPrimitive,
  floating_point_type: readPrimitive,
  boolean_type: readPrimitive,
  void_type: () => NOTHING,
  annotated_type: readLast,
  wildcard: readLast,
  array_type: (file, node) =>
    arrayOf(file.visitField(node, 'element'), file.fieldText(node, 'dimensions')),
};

export function readNamedType(
  file: FileReader,
  node: SyntaxNode,
  use: UseKind = 'uses_type',
): Draft {
  const { tree } = file;
  const typeArguments = file.visitEach(tree.childOfType(node, 'type_arguments'));
  return instance(file.use(use, typeNamed(file, pathOf(file, node), node), node), typeArguments);
}

/** Undefined for `var`. */
export function typeAt(file: FileReader, node: SyntaxNode): WrittenType | undefined {
  if (file.tree.text(node) === 'var') return undefined;
  return writtenType(file.tree, node, () => file.visit(node));
}

export function typeParametersOf(file: FileReader, definition: SyntaxNode): TypeParameter[] {
  const { tree } = file;
  return tree.children(tree.child(definition, 'type_parameters')).map((parameter) => ({
    name: tree.text(tree.childOfType(parameter, 'type_identifier')),
    bound: typeAt(file, tree.firstChild(tree.childOfType(parameter, 'type_bound'))),
  }));
}

/** One array for each `[` in `dimensions`. */
export function arrayOf(item: Draft = UNKNOWN, dimensions: string): Draft {
  return (dimensions.match(/\[/g) ?? []).reduce((inner) => builtin('Array', inner), item);
}

/** The parts of a dotted name, less its type arguments and annotations. */
export function pathOf(file: FileReader, node: SyntaxNode): string[] {
  const { tree } = file;
  const type = tree.type(node);
  if (node === NONE || type === 'type_arguments' || type.endsWith('annotation')) return [];
  if (type === 'identifier' || type === 'type_identifier') return [tree.text(node)];
  return tree.children(node).flatMap((part) => pathOf(file, part));
}

function readPrimitive(file: FileReader, node: SyntaxNode): Draft {
  return builtin(file.tree.text(node).replace(/^./, (initial) => initial.toUpperCase()));
}
