import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { writtenType, type TypeParameter, type WrittenType } from '../../extraction/classes/types';
import { variableName } from '../../extraction/classes/variables';
import {
  addMember,
  builtin,
  declared,
  draftDeclaration,
  firstOf,
  instance,
  member,
  NOTHING,
  present,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import type { UseKind } from '../../extraction/facts';
import type { FileReader } from '../../extraction/file-reader';
import type { NameSpace } from '../../extraction/scope';
import { KEYWORD_TYPES } from './builtins';

/** A value of the type in `node`. */
export function readType(file: FileReader, node: SyntaxNode, use: UseKind = 'uses_type'): Draft {
  const { tree } = file;
  switch (tree.type(node)) {
    case 'predefined_type': {
      const name = tree.text(node);
      return name === 'void' ? NOTHING : builtin(KEYWORD_TYPES[name] ?? name);
    }
    case 'nullable_type':
    case 'ref_type':
    case 'scoped_type':
    case 'pointer_type':
      return readType(file, tree.child(node, 'type'));
    case 'array_type':
      return builtin('Array', readType(file, tree.child(node, 'type')));
    case 'tuple_type':
      return tupleOf(
        tree.children(node).map((element) => ({
          name: file.fieldText(element, 'name'),
          value: readType(file, tree.child(element, 'type')),
        })),
      );
    default:
      if (pathOf(file, node).length === 0 || tree.text(node) === 'dynamic') return UNKNOWN;
      return instance(file.use(use, typeNamed(file, node), node), typeArgumentsOf(file, node));
  }
}

/** The type or namespace that a name stands for, less its type arguments. */
export function typeNamed(file: FileReader, node: SyntaxNode, space: NameSpace = 'type'): Draft {
  const path = pathOf(file, node);
  const [first = '', ...rest] = path;
  const isRooted = file.tree.source.startsWith('global::', file.tree.start(node));
  const start = isRooted ? member(['module', ''], first) : file.lookUp(node, space, first);
  const type = rest.reduce(member, start);
  const isStandard = first === 'System' && rest.length > 0;
  return isStandard ? firstOf(present(type), ['builtin', path.at(-1) ?? '']) : type;
}

/** Undefined for `var`. */
export function typeAt(file: FileReader, node: SyntaxNode): WrittenType | undefined {
  if (file.tree.type(node) === 'implicit_type') return undefined;
  return writtenType(file.tree, node, () => readType(file, node));
}

export function typeArgumentsOf(file: FileReader, node: SyntaxNode): Draft[] {
  const { tree } = file;
  const last = tree.type(node).endsWith('qualified_name') ? tree.child(node, 'name') : node;
  const list = tree.childOfType(last, 'type_argument_list');
  return tree.children(list).map((argument) => readType(file, argument));
}

export function typeParametersOf(file: FileReader, definition: SyntaxNode): TypeParameter[] {
  const { tree } = file;
  const parameters = tree.children(tree.childOfType(definition, 'type_parameter_list'));
  return parameters.map((parameter) => {
    const name = file.fieldText(parameter, 'name');
    const bound = tree
      .children(definition)
      .filter((child) => tree.type(child) === 'type_parameter_constraints_clause')
      .filter((clause) => tree.text(tree.firstChild(clause)) === name)
      .flatMap((clause) => tree.children(clause))
      .flatMap((constraint) => tree.children(constraint, 'type'));
    return { name, bound: typeAt(file, bound[0] ?? NONE) };
  });
}

/** Its items are found by position and by name. */
export function tupleOf(items: { name: string; value: Draft }[]): Draft {
  const tuple = draftDeclaration('class');
  items.forEach(({ name, value }, index) => {
    for (const key of [`${index}`, variableName(name || `Item${index + 1}`)]) {
      addMember(tuple, draftDeclaration('variable', key)).values = [value];
    }
  });
  return instance(declared(tuple));
}

/** The parts of a dotted name. */
export function pathOf(file: FileReader, node: SyntaxNode): string[] {
  const { tree } = file;
  switch (tree.type(node)) {
    case 'identifier':
      return [tree.text(node)];
    case 'generic_name':
      return [tree.text(tree.firstChild(node))];
    case 'alias_qualified_name':
      return pathOf(file, tree.child(node, 'name'));
    case 'qualified_name':
    case 'member_access_expression':
      return tree.children(node).flatMap((part) => pathOf(file, part));
    default:
      return [];
  }
}
