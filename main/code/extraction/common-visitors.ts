import type { SyntaxNode } from '../../../native/syntax-tree';
import { either, iterated, UNKNOWN, type Draft } from './drafts';
import type { FileReader, Visitor } from './file-reader';

/** Tables seldom mix types, so a few items tell what the rest are. */
const ITEMS_SAMPLED = 8;

/** What a list or table written out in the source holds. */
export function itemsOf(items: readonly Draft[]): Draft {
  if (items.length === 0) return UNKNOWN;
  const sample = items
    .slice(0, ITEMS_SAMPLED)
    .map((item) => (item[0] === 'spread' ? iterated(item[1] as Draft) : item));
  return either(items.length > ITEMS_SAMPLED ? [...sample, UNKNOWN] : sample);
}

export function spreadOf(file: FileReader, node: SyntaxNode): Draft {
  return ['spread', file.visit(file.tree.firstChild(node))];
}

/** A visitor for nodes that always have this value, whatever they contain. */
export function giving(value: Draft): Visitor {
  return (file, node) => {
    file.visitChildren(node);
    return value;
  };
}

/** The visitor for a `return` statement. */
export function readReturn(file: FileReader, node: SyntaxNode): void {
  const values = file.visitEach(node);
  file.scope.frame?.returned.push(...values);
}

/** The visitor for a node whose names end with it. */
export function readBlock(file: FileReader, node: SyntaxNode): void {
  file.inScope('block', () => file.visitChildren(node));
}

/** The visitor for code that may not run. */
export function readBranch(file: FileReader, node: SyntaxNode): void {
  file.inBranch(node, () => file.visitChildren(node));
}

/** The visitor for a node that only wraps its first child, as parentheses do. */
export function readInner(file: FileReader, node: SyntaxNode): Draft {
  return file.visit(file.tree.firstChild(node));
}

/** The visitor for a node that has the value of its last child. */
export function readLast(file: FileReader, node: SyntaxNode): Draft | undefined {
  return file.visitEach(node).at(-1);
}
