import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { Flag } from '../../extraction/declaration';
import {
  addValue,
  builtin,
  declared,
  draftDeclaration,
  either,
  instance,
  NOTHING,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { UseKind } from '../../extraction/facts';
import type { FileReader, Visitor, Visitors } from '../../extraction/file-reader';
import { PLAIN_TRAITS, SCALAR, STRING } from './builtins';
import { lastSegmentOf, readPath, readTypeArguments } from './paths';

const named: Visitor = (file, node) => readNamedType(file, node, 'uses_type');
const inner: Visitor = (file, node) => file.visitField(node, 'type');
const trait: Visitor = (file, node) => file.visitField(node, 'trait');

/** Each of these gives a value of the type. */
export const typeVisitors: Visitors = {
  type_identifier: named,
  scoped_type_identifier: named,
  generic_type: named,
  reference_type: inner,
  pointer_type: inner,
  type_binding: inner,
  higher_ranked_trait_bound: inner,
  abstract_type: trait,
  dynamic_type: trait,
  bounded_type: readBounds,
  trait_bounds: readBounds,
  lifetime: () => NOTHING,
  removed_trait_bound: () => NOTHING,
  unit_type: () => NOTHING,
  never_type: () => NOTHING,
  primitive_type: (file, node) => (file.tree.text(node) === 'str' ? STRING : SCALAR),
  array_type: (file, node) => builtin('Vec', file.visitEach(node)[0] ?? UNKNOWN),
  tuple_type: (file, node) => builtin('[tuple]', ...file.visitEach(node)),

  function_type(file, node) {
    const signature = draftDeclaration('function', '', Flag.Typed);
    signature.parameters = file.visitEach(file.tree.child(node, 'parameters')).map((type) => {
      return Object.assign(draftDeclaration('parameter', '', Flag.Typed), { values: [type] });
    });
    signature.values = [file.visitField(node, 'return_type')];
    return declared(signature);
  },
};

/** A value of a named type, whose mention is recorded as an edge of this kind. */
export function readNamedType(file: FileReader, node: SyntaxNode, kind: UseKind): Draft {
  const { tree, scope } = file;
  if (tree.text(node) === 'Self') return scope.receiver ?? UNKNOWN;
  if (tree.text(node) === '_') return UNKNOWN;
  const name = tree.type(node) === 'generic_type' ? tree.child(node, 'type') : node;
  const type = file.use(kind, readPath(file, name, true), name);
  return instance(type, readTypeArguments(file, node));
}

/** Declares an item's type parameters in the current scope, with their bounds. */
export function readTypeParameters(file: FileReader, item: SyntaxNode): DraftDeclaration[] {
  const { tree } = file;
  const nodes = tree
    .children(tree.child(item, 'type_parameters'))
    .filter((node) => /^(type|const)_parameter$/.test(tree.type(node)));
  const parameters = nodes.map((node) =>
    file.declare('typeParameter', file.fieldText(node, 'name')),
  );
  for (const node of [...nodes, ...tree.children(tree.childOfType(item, 'where_clause'))]) {
    const bounds = tree.child(node, 'bounds');
    if (bounds === NONE) continue;
    const bound = file.visit(bounds);
    const parameter = file.scope.find(file.fieldText(node, 'name') || file.fieldText(node, 'left'));
    if (parameter?.kind !== 'typeParameter') continue;
    addValue(parameter, bound);
    // All that matters of a callback or an iterator is in its bound, so it stands for that.
    const isSignature = /^:\s*(for<.*?>\s*)?(Fn(Mut|Once)?\s*\(|(Into)?Iterator<)/.test(
      tree.text(bounds),
    );
    if (isSignature && tree.type(item).startsWith('function') && parameters.includes(parameter)) {
      parameter.kind = 'type';
    }
  }
  return parameters;
}

function readBounds(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const bounds = tree.children(node).map((bound) => {
    const value = file.visit(bound);
    const name = tree.text(lastSegmentOf(tree, bound));
    return PLAIN_TRAITS.has(name) ? NOTHING : value;
  });
  return either(bounds);
}
