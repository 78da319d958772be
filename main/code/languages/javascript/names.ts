import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';

const WRAPPERS = new Set([
  'parenthesized_expression',
  'as_expression',
  'satisfies_expression',
  'non_null_expression',
]);

const FUNCTIONS = new Set(['arrow_function', 'function_expression', 'generator_function']);

/** The expression inside parentheses and type assertions. */
export function unwrapped(tree: SyntaxTree, node: SyntaxNode): SyntaxNode {
  let inner = node;
  while (WRAPPERS.has(tree.type(inner))) inner = tree.firstChild(inner);
  return inner;
}

export function isFunctionLiteral(tree: SyntaxTree, node: SyntaxNode): boolean {
  return FUNCTIONS.has(tree.type(node));
}

/** A property's name as callers spell it. A computed one keeps its brackets. */
export function propertyName(tree: SyntaxTree, node: SyntaxNode): string {
  return tree.type(node) === 'string' ? stringValue(tree, node) : tree.text(node);
}

export function stringValue(tree: SyntaxTree, node: SyntaxNode): string {
  return tree.text(node).slice(1, -1);
}

export function hasKeyword(tree: SyntaxTree, node: SyntaxNode, keyword: string): boolean {
  return tree.childOfType(node, keyword) !== NONE;
}

/** In TypeScript an assignment neither declares a member nor changes a variable's type. */
export function isTypeScript(path: string): boolean {
  return /\.[cm]?tsx?$/i.test(path);
}

/** The statement that a declaration stands in, with its `export` and `declare`. */
export function statementOf(tree: SyntaxTree, node: SyntaxNode): SyntaxNode {
  const parent = tree.parent(node);
  const isPrefix = /^(export_statement|ambient_declaration)$/.test(tree.type(parent));
  return isPrefix ? statementOf(tree, parent) : node;
}

export function isPrivate(tree: SyntaxTree, member: SyntaxNode, name: string): boolean {
  return (
    name.startsWith('#') ||
    tree.text(tree.childOfType(member, 'accessibility_modifier')) === 'private'
  );
}
