import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import { generic, member, UNKNOWN, type Draft } from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import type { NameSpace } from '../../extraction/scope';

/** The specifier of the namespace that a leading `::` names. */
export const ROOT_SPECIFIER = '::';

/** One step of a name such as `shop::Cart<Item>::total`. */
export interface NamePart {
  /** Empty for what comes before a leading `::`. */
  text: string;
  node: SyntaxNode;
  typeArguments: SyntaxNode;
}

export function partsOf(tree: SyntaxTree, node: SyntaxNode): NamePart[] {
  switch (tree.type(node)) {
    case 'qualified_identifier': {
      const name = tree.children(node, 'name').at(-1) ?? NONE;
      return [...partsOf(tree, tree.child(node, 'scope')), ...partsOf(tree, name)];
    }
    case 'nested_namespace_specifier':
    case 'dependent_name':
    case 'dependent_type':
      return tree.children(node).flatMap((child) => partsOf(tree, child));
    case 'template_type':
    case 'template_function':
    case 'template_method': {
      const name = tree.child(node, 'name');
      return [{ text: tree.text(name), node: name, typeArguments: tree.child(node, 'arguments') }];
    }
    case 'operator_cast':
      return [{ text: tree.text(node).split('(')[0]?.trim() ?? '', node, typeArguments: NONE }];
    default:
      return [{ text: tree.text(node).replace(/\s+(?=\W)/g, ''), node, typeArguments: NONE }];
  }
}

/** What a name means. Its last step is recorded as a reference, unless it names a type. */
export function readName(file: FileReader, node: SyntaxNode, space: NameSpace = 'any'): Draft {
  const parts = partsOf(file.tree, node);
  const isStandard = parts.length > 1 && (parts[0]?.text || parts[1]?.text) === 'std';
  const steps = isStandard ? parts.slice(parts[0]?.text ? 1 : 2) : parts;
  let named: Draft | undefined;
  for (const part of steps) {
    const isLast = part === steps.at(-1);
    if (named) named = member(named, part.text);
    else if (isStandard) named = ['builtin', part.text];
    else if (part.text === '') named = ['module', ROOT_SPECIFIER];
    else named = file.lookUp(part.node, isLast ? space : 'type', part.text);

    const isType = !isLast || space === 'type';
    if (!isStandard && part.text) file.use(isType ? 'uses_type' : 'references', named, part.node);
    named = generic(named, file.visitEach(part.typeArguments));
  }
  return named ?? UNKNOWN;
}
