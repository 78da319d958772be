import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import type { DeclarationKind } from '../../extraction/declaration';
import {
  addMember,
  declared,
  draftDeclaration,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import type { SymbolSource } from '../../extraction/symbol-list';
import type { SymbolKind } from '../../model';
import { isCapitalised, nameIn, prefixName } from './paths';

const TEST_ATTRIBUTE = /^#\[(cfg\((all\()?test\b|(\w+::)*(test|rstest|bench)[\](])/m;

/** Binds an item in its module or block, and makes it a symbol. */
export function declareItem(
  file: FileReader,
  node: SyntaxNode,
  kind: DeclarationKind,
  symbolKind: SymbolKind,
): DraftDeclaration {
  const source = sourceOf(file, node, symbolKind);
  const { name } = source;
  const item = file.declare(kind, name);
  file.defineSymbol(item, source);
  if (kind !== 'function' && !isCapitalised(name)) {
    file.declare('alias', prefixName(name)).values = [declared(item)];
  }
  return item;
}

export function sourceOf({ tree }: FileReader, node: SyntaxNode, kind: SymbolKind): SymbolSource {
  const body = tree.child(node, 'body');
  return {
    name: nameIn(tree, tree.child(node, 'name')),
    kind,
    node,
    body: body === NONE ? tree.child(node, 'value') : body,
    first: attributesOf(tree, node).at(-1),
    exported: isPublic(tree, node),
    isTest: TEST_ATTRIBUTE.test(attributeText(tree, node)),
  };
}

export function isPublic(tree: SyntaxTree, item: SyntaxNode): boolean {
  return tree.text(tree.childOfType(item, 'visibility_modifier')) === 'pub';
}

/** The attributes above an item, nearest first. */
export function attributesOf(tree: SyntaxTree, item: SyntaxNode): SyntaxNode[] {
  const parent = tree.parent(item);
  const attributes: SyntaxNode[] = [];
  for (let node = item - 1; node > parent; node--) {
    while (tree.parent(node) !== parent) node = tree.parent(node);
    if (tree.type(node) === 'attribute_item') attributes.push(node);
    else if (!tree.isComment(node)) break;
  }
  return attributes;
}

export function attributeText(tree: SyntaxTree, item: SyntaxNode): string {
  return attributesOf(tree, item)
    .map((attribute) => tree.text(attribute))
    .join('\n');
}

export function memberOf(
  owner: DraftDeclaration,
  kind: DeclarationKind,
  name: string,
  flags = 0,
): DraftDeclaration {
  return addMember(owner, draftDeclaration(kind, name, flags));
}
