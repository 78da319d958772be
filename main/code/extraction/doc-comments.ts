import { NONE, type SyntaxNode, type SyntaxTree } from '../../../native/syntax-tree';
import { clipped } from '../../platform/wording';

const MAX_DOC_LENGTH = 400;
const COMMENT_MARKERS = /^\s*(?:\/\*+!?|\/\/[/!]?|\*+(?!\/)|#+)? ?|\s*\*+\/\s*$/g;

/** The run of comments that ends on the line above `node`, as offsets. */
export function commentAbove(
  tree: SyntaxTree,
  node: SyntaxNode,
): { start: number; end: number } | undefined {
  let start = tree.start(node);
  let end: number | undefined;
  for (let comment = previousComment(tree, node); comment !== NONE;) {
    const between = tree.source.slice(tree.end(comment) - 1, start);
    if (!/^[^\n]?\r?\n?[ \t]*$/.test(between) || !startsItsLine(tree, comment)) break;
    start = tree.start(comment);
    end ??= tree.end(comment);
    if (tree.source.startsWith('/*', start)) break;
    comment = previousComment(tree, comment);
  }
  return end === undefined ? undefined : { start, end };
}

export function withoutCommentMarkers(comment: string): string {
  if (comment === '') return comment;
  return comment
    .split('\n')
    .map((line) => line.replace(COMMENT_MARKERS, ''))
    .join('\n');
}

/** The first paragraph, on one line. Tags such as `@param` end it. */
export function summaryOf(doc: string): string {
  if (doc === '') return doc;
  const [paragraph = ''] = doc.trim().split(/\n\s*\n|(?:^|\n)\s*@\w/, 1);
  return clipped(paragraph.replace(/\s+/g, ' ').trim(), MAX_DOC_LENGTH);
}

/** The comment just before `node` in the source, wherever the grammar has hung it. */
function previousComment(tree: SyntaxTree, node: SyntaxNode): SyntaxNode {
  let previous = node - 1;
  while (previous >= 0 && tree.start(previous) >= tree.start(node)) previous--;
  if (previous < 0) return NONE;
  // Some grammars give a comment parts of its own.
  for (const candidate of [tree.parent(tree.parent(previous)), tree.parent(previous), previous]) {
    if (tree.isComment(candidate)) return candidate;
  }
  return NONE;
}

function startsItsLine(tree: SyntaxTree, node: SyntaxNode): boolean {
  let before = tree.start(node) - 1;
  while (tree.source[before] === ' ' || tree.source[before] === '\t') before--;
  return before < 0 || tree.source[before] === '\n';
}
