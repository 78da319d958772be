import { posix } from 'node:path';
import { NONE, type SyntaxNode, type SyntaxTree } from '../../../native/syntax-tree';
import { clipped } from '../../platform/wording';
import type { SymbolKind } from '../model';
import { commentAbove, summaryOf, withoutCommentMarkers } from './doc-comments';
import type { SymbolFact } from './facts';
import type { Lines } from './lines';

const MAX_SIGNATURE_LENGTH = 200;
/** How much code is read for a signature, since most of a long one is indentation. */
const MAX_SIGNATURE_SOURCE = 500;
const MAX_NAME_LENGTH = 200;

export interface SymbolSource {
  name: string;
  kind: SymbolKind;
  /** The definition. Its text up to `body` is the signature. */
  node: SyntaxNode;
  body?: SyntaxNode;
  /** Where it starts, when decorators or `export` come before `node`. */
  first?: SyntaxNode;
  /** The offset at which the signature begins, when annotations come first inside `node`. */
  signatureStart?: number;
  /** Takes the markup out of the comment above it. */
  cleanDoc?: (doc: string) => string;
  /** Replaces the comment above it, as a docstring does. */
  doc?: string;
  /** Comes between the parent's name and its own, as the receiver of a Go method does. */
  qualifier?: string;
  /** Tells overloads apart in ids, such as `(int,String)`. */
  overload?: string;
  exported?: boolean;
  isTest?: boolean;
}

/** The symbols of one file, in the order in which they are found. */
export class SymbolList {
  readonly all: SymbolFact[];
  /** For each symbol, the first and the last of the nodes that make it up. */
  readonly nodes: [first: SyntaxNode, last: SyntaxNode][] = [[0, 0]];
  private readonly timesUsed = new Map<string, number>();

  constructor(
    path: string,
    private readonly tree: SyntaxTree,
    private readonly lines: Lines,
  ) {
    this.all = [
      {
        key: '',
        name: posix.basename(path),
        qualifiedName: path,
        kind: 'module',
        parent: -1,
        startLine: 1,
        endLine: lines.at(Math.max(0, tree.source.length - 1)),
        docLine: 1,
        signature: '',
        doc: '',
        exported: true,
        isProperty: false,
        isTest: false,
      },
    ];
  }

  at(index: number): SymbolFact {
    const symbol = this.all[index];
    if (!symbol) throw new RangeError(`There is no symbol ${index}.`);
    return symbol;
  }

  add(source: SymbolSource, parent: number): number {
    const { tree, lines } = this;
    const first = source.first ?? source.node;
    const comment = commentAbove(tree, first);
    const commentText = comment ? tree.source.slice(comment.start, comment.end) : '';
    const doc = withoutCommentMarkers(commentText);
    const name = clipped(source.name, MAX_NAME_LENGTH);
    const prefix = parent === 0 ? '' : `${this.at(parent).qualifiedName}.`;
    const qualifiedName = prefix + (source.qualifier ? `${source.qualifier}.${name}` : name);
    const startLine = lines.at(tree.start(first));
    this.nodes.push([first, source.node]);
    return (
      this.all.push({
        key: this.uniqueKey(qualifiedName + (source.overload ?? '')),
        name,
        qualifiedName,
        kind: source.kind,
        parent,
        startLine,
        endLine: Math.max(this.lastLineOf(source.node), this.lastLineOf(first)),
        docLine: comment ? lines.at(comment.start) : startLine,
        signature: this.signatureOf(source),
        doc: summaryOf(source.doc || (source.cleanDoc?.(doc) ?? doc)),
        exported: source.exported ?? false,
        isProperty: false,
        isTest: source.isTest || this.at(parent).isTest,
      }) - 1
    );
  }

  /**
   * Like `add`, but a definition that directly follows one of the same name joins it, as overload
   * signatures and their implementation do, or a getter and its setter.
   */
  addOrExtend(source: SymbolSource, parent: number): number {
    let index = this.all.length - 1;
    while (index > parent && this.at(index).parent !== parent) index--;
    const previous = this.at(index);
    if (index <= parent || previous.name !== source.name || previous.kind !== source.kind) {
      return this.add(source, parent);
    }
    previous.endLine = this.lastLineOf(source.node);
    this.nodes[index] = [this.nodes[index]?.[0] ?? source.node, source.node];
    this.document(index, source.doc ?? '');
    return index;
  }

  /** Gives a symbol this doc text, unless it has one. */
  document(index: number, doc: string): void {
    this.at(index).doc ||= summaryOf(doc);
  }

  private uniqueKey(key: string): string {
    const count = (this.timesUsed.get(key) ?? 0) + 1;
    this.timesUsed.set(key, count);
    return count === 1 ? key : this.uniqueKey(`${key}~${count}`);
  }

  /** Comments and blank lines that a grammar leaves at the end of a block do not count. */
  private lastLineOf(node: SyntaxNode): number {
    const { tree } = this;
    let last = tree.after(node) - 1;
    while (last > node && (tree.isComment(last) || tree.start(last) === tree.end(last))) last--;
    const end = last === tree.after(node) - 1 ? tree.end(node) : tree.end(last);
    return this.lines.at(Math.max(tree.start(node), end - 1));
  }

  private signatureOf({ node, body = NONE, signatureStart }: SymbolSource): string {
    const { tree } = this;
    const end = body === NONE ? tree.end(node) : tree.start(body);
    let text = '';
    let from = signatureStart ?? tree.start(node);
    const limit = (): number => Math.min(end, from + MAX_SIGNATURE_SOURCE - text.length);
    for (let inner = node; inner < tree.after(node) && tree.start(inner) < limit(); inner++) {
      if (tree.start(inner) < from || !tree.isComment(inner)) continue;
      text += tree.source.slice(from, tree.start(inner));
      from = tree.end(inner);
    }
    text += tree.source.slice(from, Math.max(from, limit()));
    const oneLine = text.replace(/\s+/g, ' ').replace(/([([]) |,? ([)\]])/g, '$1$2');
    return clipped(oneLine.trimStart().replace(/ ?(=>|[:;={])? ?$/, ''), MAX_SIGNATURE_LENGTH);
  }
}
