import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { Flag } from '../../extraction/declaration';
import type { FileReader } from '../../extraction/file-reader';

/** The flags that a declaration's modifiers imply. */
export function flagsOf(file: FileReader, node: SyntaxNode): number {
  const { tree } = file;
  const modifiers = modifiersOf(file, node);
  const isClassMember =
    tree.type(node) !== 'class_declaration' && tree.childOfType(node, 'class') !== NONE;
  const isStatic = isClassMember || modifiers.includes('static') || modifiers.includes('class');
  const isPrivate = modifiers.includes('private') || modifiers.includes('fileprivate');
  const isTopLevel = file.scope.declaration === file.module;
  return (isStatic ? Flag.Static : 0) | (isPrivate && isTopLevel ? Flag.Unexported : 0);
}

/** Whether other modules can use it. The members of a protocol or extension follow their owner. */
export function isPublic(file: FileReader, node: SyntaxNode): boolean {
  const visibility = modifiersOf(file, node).find((word) => {
    return /^(public|open|package|internal|fileprivate|private)$/.test(word);
  });
  if (visibility) return visibility === 'public' || visibility === 'open';
  const owner = file.tree.parent(file.tree.parent(node));
  return (
    /^(protocol|extension)$/.test(file.fieldText(owner, 'declaration_kind')) &&
    isPublic(file, owner)
  );
}

/** A keyword is declared in backticks, and used after a dot without them. */
export function unquoted(name: string): string {
  return name.replaceAll('`', '');
}

function modifiersOf({ tree }: FileReader, node: SyntaxNode): string[] {
  return tree.children(tree.childOfType(node, 'modifiers')).map((each) => tree.text(each));
}
