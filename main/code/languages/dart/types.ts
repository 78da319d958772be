/** The grammar has no node for a type: its name, arguments and `?` lie side by side. */
import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import type { TypeParameter, WrittenType } from '../../extraction/classes/types';
import { Flag } from '../../extraction/declaration';
import {
  declared,
  draftDeclaration,
  instance,
  member,
  NOTHING,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import type { UseKind } from '../../extraction/facts';
import type { FileReader } from '../../extraction/file-reader';

const PART_OF_TYPE =
  /^(type_identifier|type_arguments|nullable_type|void_type|function_type|record_type|\.)$/;

/** The type that is written just before a node. */
export function typeBefore(file: FileReader, node: SyntaxNode): WrittenType | undefined {
  const { tree } = file;
  const parts: SyntaxNode[] = [];
  for (let part = previous(tree, node); part !== NONE; part = previous(tree, part)) {
    if (PART_OF_TYPE.test(tree.type(part))) parts.unshift(part);
    else if (parts.length > 0 || !/^(get|operator)$/.test(tree.text(part))) break;
  }
  return parts.length > 0
    ? { spelling: '', read: () => valueOf(file, parts, 'uses_type') }
    : undefined;
}

/** A value of each of the types that a node lists with commas. */
export function typesIn(file: FileReader, list: SyntaxNode, kind: UseKind = 'uses_type'): Draft[] {
  const { tree } = file;
  const groups: SyntaxNode[][] = [[]];
  for (let part = list + 1; part < tree.after(list); part = tree.after(part)) {
    if (tree.type(part) === ',') groups.push([]);
    else if (PART_OF_TYPE.test(tree.type(part))) groups.at(-1)?.push(part);
  }
  return groups.filter((parts) => parts.length > 0).map((parts) => valueOf(file, parts, kind));
}

export function typeParametersOf(file: FileReader, node: SyntaxNode): TypeParameter[] {
  const { tree } = file;
  return tree.children(tree.childOfType(node, 'type_parameters')).map((parameter) => {
    const bound = tree.childOfType(parameter, 'type_bound');
    const name = tree.text(tree.childOfType(parameter, 'type_identifier'));
    return bound === NONE
      ? { name }
      : { name, bound: { spelling: '', read: () => typesIn(file, bound)[0] ?? UNKNOWN } };
  });
}

/** The node just before this one under the same parent. */
export function previous(tree: SyntaxTree, node: SyntaxNode): SyntaxNode {
  const parent = tree.parent(node);
  let before = node - 1;
  while (before > parent && tree.parent(before) !== parent) before = tree.parent(before);
  return before > parent ? before : NONE;
}

function valueOf(file: FileReader, parts: SyntaxNode[], kind: UseKind): Draft {
  const { tree } = file;
  const [first = NONE] = parts;
  if (tree.type(first) === 'void_type') return NOTHING;
  if (tree.type(first) === 'function_type') return signatureOf(file, first);
  if (
    tree.type(first) !== 'type_identifier' ||
    /^(dynamic|Object|Function)$/.test(tree.text(first))
  )
    return UNKNOWN;
  const [, ...rest] = parts
    .filter((part) => tree.type(part) === 'type_identifier')
    .map((part) => tree.text(part));
  const type = file.use(kind, rest.reduce(member, file.lookUp(first, 'type')), first);
  return instance(
    type,
    typesIn(file, parts.find((part) => tree.type(part) === 'type_arguments') ?? NONE),
  );
}

function signatureOf(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const signature = draftDeclaration('function', '', Flag.Typed);
  signature.values = [typesIn(file, node)[0] ?? UNKNOWN];
  signature.parameters = tree
    .children(tree.childOfType(node, 'parameter_type_list'))
    .map((each) => {
      const holder = tree.type(each + 1) === 'typed_identifier' ? each + 1 : each;
      return Object.assign(draftDeclaration('parameter', '', Flag.Typed), {
        values: [typesIn(file, holder)[0] ?? UNKNOWN],
      });
    });
  return declared(signature);
}
