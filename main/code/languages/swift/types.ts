import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import { writtenType, type TypeParameter, type WrittenType } from '../../extraction/classes/types';
import { holding } from '../../extraction/classes/variables';
import { Flag } from '../../extraction/declaration';
import {
  builtin,
  declared,
  draftDeclaration,
  either,
  generic,
  instance,
  member,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import type { FileReader, Visitor, Visitors } from '../../extraction/file-reader';
import { moduleName } from './modules';

const readInner: Visitor = (file, node) => file.visit(typesIn(file.tree, node).at(-1) ?? NONE);

/** Each gives a value of the type. An optional is looked through. */
export const typeVisitors: Visitors = {
  user_type: (file, node) => instance(readTypeName(file, node)),
  optional_type: readInner,
  existential_type: readInner,
  opaque_type: readInner,
  type_annotation: readInner,
  tuple_type_item: readInner,
  metatype: (file, node) => ['classOf', file.visit(file.tree.firstChild(node))],
  protocol_composition_type: (file, node) => either(file.visitEach(node)),
  array_type: (file, node) => builtin('Array', ...readTypes(file, node)),
  dictionary_type: (file, node) => builtin('Dictionary', ...readTypes(file, node)),

  tuple_type(file, node) {
    const items = file.visitEach(node);
    return items.length === 1 ? items[0] : builtin('Tuple', ...items);
  },

  function_type(file, node) {
    const { tree } = file;
    const list = tree.child(node, 'params');
    const items = tree.type(list) === 'tuple_type' ? tree.children(list) : [list];
    const signature = draftDeclaration('function', '', Flag.Typed);
    signature.parameters = items.map((item) => {
      return holding(draftDeclaration('parameter'), file.visit(item));
    });
    signature.values = [file.visit(typesIn(tree, node).at(-1) ?? NONE)];
    return declared(signature);
  },
};

/** The type that `Outer.Inner<T>` names. Its last step is recorded as a use of this kind. */
export function readTypeName(
  file: FileReader,
  node: SyntaxNode,
  kind: 'uses_type' | 'implements' = 'uses_type',
): Draft {
  const { tree } = file;
  const parts = tree.children(node);
  const last = parts.findLast((part) => tree.type(part) === 'type_identifier');
  let type: Draft | undefined;
  for (const part of parts) {
    const name = tree.text(part);
    if (type && tree.type(part) === 'type_arguments') type = generic(type, readTypes(file, part));
    else if (type && name === 'Type') return ['classOf', instance(type)];
    else if (name === 'Self') type = ['classOf', file.scope.receiver ?? UNKNOWN];
    else if (!type && part !== last && file.scope.find(moduleName(name))) type = ['module', name];
    else {
      const named = type ? member(type, name) : file.lookUp(part, 'type');
      type = file.use(part === last ? kind : 'uses_type', named, part);
    }
  }
  return type ?? UNKNOWN;
}

/** The children of `node` that are types. The grammar gives them no field of their own. */
function typesIn(tree: SyntaxTree, node: SyntaxNode): SyntaxNode[] {
  return tree
    .children(node)
    .filter((child) => /(?<!lambda_function)_type$|^metatype$/.test(tree.type(child)));
}

export function writtenIn(file: FileReader, node: SyntaxNode): WrittenType | undefined {
  const type = typesIn(file.tree, node).at(-1) ?? NONE;
  return writtenType(file.tree, type, () => file.visit(type));
}

export function typeParametersOf(file: FileReader, node: SyntaxNode): TypeParameter[] {
  const { tree } = file;
  const constraints = tree.children(tree.childOfType(node, 'type_constraints'));
  return tree.children(tree.childOfType(node, 'type_parameters')).map((parameter) => {
    const name = tree.text(tree.firstChild(parameter));
    const constraint = constraints
      .map((each) => tree.firstChild(each))
      .find((each) => file.fieldText(each, 'constrained_type') === name);
    return { name, bound: writtenIn(file, parameter) ?? writtenIn(file, constraint ?? NONE) };
  });
}

function readTypes(file: FileReader, node: SyntaxNode): Draft[] {
  return typesIn(file.tree, node).map((type) => file.visit(type));
}
