import { createScanner, findNodeAtLocation, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { Node, ParseError } from 'jsonc-parser';
import { lineAt, lineEndOf } from '../../platform/text';

/**
 * Edits to JSON with comments. `withChild` only adds characters, and `without` takes away just
 * those, so other text is never reformatted, and the two together give the same bytes back.
 */

export function treeOf(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const options = { allowTrailingComma: true, allowEmptyContent: true };
  const tree = parseTree(text.replace(/^\uFEFF/, ' '), errors, options);
  const [first] = errors;
  if (!first) return tree;
  const line = lineAt(text, first.offset);
  throw new Error(`it is not valid JSON (${printParseErrorCode(first.error)} on line ${line})`);
}

export function nodeAt(text: string, path: string[]): Node | undefined {
  const tree = treeOf(text);
  return tree && findNodeAtLocation(tree, path);
}

/** Adds a last item to a list, or with a key, a last property to an object. */
export function withChild(text: string, parent: Node, value: unknown, key?: string): string {
  const close = parent.offset + parent.length - 1;
  const end = text.slice(0, close).trimEnd().length;
  const last = parent.children?.at(-1);
  const hasComma = last !== undefined && commaAfter(text, last) !== undefined;
  const child = spelled(text, parent, value, key);
  const isBare = end === parent.offset + 1;
  const closing = isBare ? lineEndOf(text) + indentAt(text, parent.offset) : '';
  const added = text.slice(0, end) + child + (hasComma ? ',' : '') + closing + text.slice(end);
  if (!last || hasComma) return added;
  return `${added.slice(0, endOf(last))},${added.slice(endOf(last))}`;
}

/** Removes a list's item, or the property whose value this is. */
export function without(text: string, node: Node): string {
  const child = node.parent?.type === 'property' ? node.parent : node;
  const siblings = child.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(child) - 1];
  const [own, before] = [commaAfter(text, child), previous && commaAfter(text, previous)];
  const comma = own ?? before;
  const spared = comma === undefined ? text : text.slice(0, comma) + text.slice(comma + 1);
  const shift = own === undefined && before !== undefined ? 1 : 0;
  const head = spared.slice(0, child.offset - shift);
  const tail = spared.slice(endOf(child) - shift);
  if (siblings.length === 1 && head.trimEnd().length === (child.parent?.offset ?? 0) + 1) {
    const closing = new RegExp(
      `^\\r?\\n${indentAt(text, child.parent?.offset ?? 0)}(?=\\s*[\\]}])`,
    );
    return head.trimEnd() + tail.replace(closing, '');
  }
  // Where more stands on the line, it must not be pulled up behind a comment.
  const followsComment = endsInLineComment(head.trimEnd()) && !/^[ \t]*\r?\n/.test(tail);
  return (followsComment ? head : head.trimEnd()) + tail;
}

/** In the manner of its neighbours: on their one line, or on lines of its own. */
function spelled(text: string, parent: Node, value: unknown, key: string | undefined): string {
  const name = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const inside = text.slice(parent.offset + 1, endOf(parent) - 1);
  if (inside.trim() !== '' && !inside.includes('\n')) return ` ${name}${JSON.stringify(value)}`;
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const newLine = lineEndOf(text) + indentAt(text, parent.offset) + step;
  return newLine + name + JSON.stringify(value, null, step).replaceAll('\n', newLine);
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function endsInLineComment(text: string): boolean {
  const scanner = createScanner(text);
  while (scanner.getPosition() < text.length) scanner.scan();
  return text.startsWith('//', scanner.getTokenOffset());
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

function endOf(node: Node): number {
  return node.offset + node.length;
}
