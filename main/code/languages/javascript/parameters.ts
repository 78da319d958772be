import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { Flag } from '../../extraction/declaration';
import {
  addMember,
  declared,
  draftDeclaration,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import { hasKeyword, isPrivate } from './names';
import { bindPattern } from './patterns';

export function readParameters(
  file: FileReader,
  node: SyntaxNode,
  callable: DraftDeclaration,
): void {
  const { tree } = file;
  const single = tree.child(node, 'parameter');
  const nodes = single === NONE ? tree.children(tree.child(node, 'parameters')) : [single];
  callable.parameters = nodes.flatMap((each) => readParameter(file, each, callable) ?? []);
}

function readParameter(
  file: FileReader,
  node: SyntaxNode,
  callable: DraftDeclaration,
): DraftDeclaration | undefined {
  const { tree } = file;
  const { pattern, annotation, initial } = partsOf(file, node);
  for (const decorator of tree.children(node, 'decorator')) file.visit(decorator);
  const type = annotation === NONE ? undefined : file.visit(annotation);
  if (tree.type(pattern) === 'this') {
    file.scope.receiver = type;
    if (type) callable.receives = [type];
    return undefined;
  }

  const isRest = tree.type(pattern) === 'rest_pattern';
  const target = isRest ? tree.firstChild(pattern) : pattern;
  const isNamed = tree.type(target) === 'identifier';
  const name = isNamed ? tree.text(target) : '';
  const parameter = isNamed ? file.declare('parameter', name) : draftDeclaration('parameter');
  const fallback = initial === NONE ? undefined : file.visit(initial);
  const value = type ?? fallback;
  if (value) parameter.values = [value];
  if (type) parameter.flags |= Flag.Typed;
  if (isRest) parameter.flags |= Flag.Rest;
  if (fallback || tree.type(node) === 'optional_parameter') parameter.flags |= Flag.Optional;
  if (!isNamed) bindPattern(file, target, declared(parameter));

  const isField = ['accessibility_modifier', 'readonly'].some((word) =>
    hasKeyword(tree, node, word),
  );
  if (isField && file.scope.enclosingClass) {
    const field = draftDeclaration('variable', name, parameter.flags & Flag.Typed);
    addMember(file.scope.enclosingClass, field).values = [declared(parameter)];
    file.fields.add(field, { name, node, exported: !isPrivate(tree, node, name) });
  }
  return parameter;
}

/** TypeScript wraps each parameter in a node of its own; JavaScript gives the bare pattern. */
function partsOf(
  { tree }: FileReader,
  node: SyntaxNode,
): Record<'pattern' | 'annotation' | 'initial', SyntaxNode> {
  if (tree.type(node) === 'assignment_pattern') {
    return {
      pattern: tree.child(node, 'left'),
      annotation: NONE,
      initial: tree.child(node, 'right'),
    };
  }
  if (!tree.type(node).endsWith('_parameter')) {
    return { pattern: node, annotation: NONE, initial: NONE };
  }
  return {
    pattern: tree.child(node, 'pattern'),
    annotation: tree.child(node, 'type'),
    initial: tree.child(node, 'value'),
  };
}
