import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import { writtenType, type TypeParameter, type WrittenType } from '../../extraction/classes/types';
import { holding } from '../../extraction/classes/variables';
import { declared, draftDeclaration, instance, UNKNOWN, type Draft } from '../../extraction/drafts';
import type { UseKind } from '../../extraction/facts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { typeNamed } from '../jvm/imports';

/** Visiting a type gives a value of that type. */
export const typeVisitors: Visitors = {
  user_type: (file, node) => readUserType(file, node, 'uses_type'),
  nullable_type: readInnerType,
  non_nullable_type: readInnerType,
  parenthesized_type: readInnerType,
  type_projection: readInnerType,

  function_type(file, node) {
    const { tree } = file;
    const list = tree.childOfType(node, 'function_type_parameters');
    const signature = draftDeclaration('function');
    const receiver = typeIn(tree, node);
    if (receiver < list) signature.receives = [file.visit(receiver)];
    signature.parameters = tree.children(list).map((parameter) => {
      const type = tree.type(parameter) === 'parameter' ? typeIn(tree, parameter) : parameter;
      return holding(draftDeclaration('parameter'), file.visit(type));
    });
    return declared(holding(signature, file.visit(typeIn(tree, node, list))));
  },
};

export function readUserType(file: FileReader, node: SyntaxNode, use: UseKind): Draft {
  const { tree } = file;
  if (tree.type(node) !== 'user_type') return file.visit(node);
  const type = file.use(use, typeNamed(file, namesIn(tree, node), node), node);
  return instance(type, file.visitEach(tree.childOfType(node, 'type_arguments')));
}

/** The first child of `node` that is a type, among those that follow `after`. */
export function typeIn(tree: SyntaxTree, node: SyntaxNode, after = node): SyntaxNode {
  return (
    tree.children(node).find((child) => child > after && tree.type(child).endsWith('_type')) ?? NONE
  );
}

export function typeAt(file: FileReader, node: SyntaxNode): WrittenType | undefined {
  const written = writtenType(file.tree, node, () => file.visit(node));
  // The names of a function type's parameters are no part of the type.
  return written && { ...written, spelling: written.spelling.replace(/\w+:/g, '') };
}

export function typeParametersOf(file: FileReader, definition: SyntaxNode): TypeParameter[] {
  const { tree } = file;
  const constraints = tree.children(tree.childOfType(definition, 'type_constraints'));
  return tree.children(tree.childOfType(definition, 'type_parameters')).map((parameter) => {
    const [name = ''] = namesIn(tree, parameter);
    const bounded = constraints.find((each) => namesIn(tree, each)[0] === name) ?? parameter;
    return { name, bound: typeAt(file, typeIn(tree, bounded)) };
  });
}

/** The identifiers directly inside `node`. */
export function namesIn(tree: SyntaxTree, node: SyntaxNode): string[] {
  return tree
    .children(node)
    .filter((child) => tree.type(child) === 'identifier')
    .map((name) => tree.text(name))
    .filter(Boolean);
}

function readInnerType(file: FileReader, node: SyntaxNode): Draft {
  const inner = typeIn(file.tree, node);
  return inner === NONE ? UNKNOWN : file.visit(inner);
}
