import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import type { DraftDeclaration } from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';

const ENUM_BASE = /\(.*(Enum|Choices|\b(Int)?Flag)\b/;
const CONSTRUCTOR = /^(__init__|__post_init__|__new__|setUp\w*)$/;

export function defineClassAttribute(
  file: FileReader,
  attribute: DraftDeclaration,
  node: SyntaxNode,
): void {
  const { name, owner } = attribute;
  if (file.tree.type(node) !== 'assignment' || isSpecial(name)) return;
  const hasValue = file.tree.childOfType(node, '=') !== NONE;
  const isMember =
    hasValue &&
    !name.startsWith('_') &&
    ENUM_BASE.test(file.symbols.at(owner?.symbol ?? 0).signature);
  const kind = isMember ? 'enum_member' : 'field';
  file.fields.add(attribute, { name, kind, node, exported: !name.startsWith('_') });
}

/** `self.name = …` defines a field, unless the class body or a constructor does. */
export function defineInstanceAttribute(
  file: FileReader,
  attribute: DraftDeclaration,
  node: SyntaxNode,
): void {
  const { name } = attribute;
  if (isSpecial(name)) return;
  const rank = CONSTRUCTOR.test(file.scope.frame?.declaration.name ?? '') ? 1 : 2;
  file.fields.add(attribute, { name, node, rank, exported: !name.startsWith('_') });
}

function isSpecial(name: string): boolean {
  return name.startsWith('__') && name.endsWith('__');
}
