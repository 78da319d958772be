import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import { fnv } from '../../../platform/hash';
import type { Layout } from '../../languages/layout';

const CLOSE = 1;
const CLOSERS = new Set([')', ']', '}', '>']);
const QUOTED = /^(\w*)('''|"""|'|")(.*)\2$/s;
const LOOP_HEAD = /^for_(statement|clause)$/;

/** A syntax tree as a row of numbers: its structure and its tokens, without comments and layout. */
export class Tokens {
  readonly all: number[] = [];
  /** For each node, where its tokens begin and end in `all`. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** The offset up to which the source is accounted for. */
  private read = 0;

  constructor(
    private readonly tree: SyntaxTree,
    private readonly layout: Layout,
  ) {
    this.starts = new Int32Array(tree.size);
    this.ends = new Int32Array(tree.size);
    // Generated code can nest deeper than the call stack goes.
    const open: SyntaxNode[] = [];
    for (let node = 0; node < tree.size;) {
      const parent = open.at(-1) ?? NONE;
      this.addGap(parent, tree.start(node));
      this.starts[node] = this.all.length;
      if (this.enter(node, parent)) {
        open.push(node++);
      } else {
        this.read = tree.end(node);
        this.starts.fill(this.starts[node] ?? 0, node, tree.after(node));
        this.ends.fill(this.all.length, node, tree.after(node));
        node = tree.after(node);
      }
      while (open.length > 0 && tree.after(open.at(-1) ?? NONE) <= node) {
        this.leave(open.pop() ?? NONE);
      }
    }
  }

  /** Says whether the node's children are still to be read. */
  private enter(node: SyntaxNode, parent: SyntaxNode): boolean {
    const { tree, layout } = this;
    const type = tree.type(node);
    const isLeaf = tree.after(node) === node + 1;
    if (tree.isComment(node) || tree.isMissing(node)) return false;
    if (isLeaf && !tree.isNamed(node)) {
      if (!this.isRedundant(node, parent)) this.add(tree.text(node).trim());
    } else if (this.isIgnored(node, parent)) {
      return false;
    } else if (layout.strings?.has(type) && QUOTED.test(tree.text(node))) {
      this.addString([node], parent);
    } else if (type === layout.stringRow) {
      this.addString(tree.children(node), parent);
    } else if (layout.prose?.has(type)) {
      for (const word of tree.text(node).split(/\s+/)) this.add(word);
    } else if (layout.numbers?.has(type)) {
      this.add(plainNumber(tree.text(node)));
    } else if (isLeaf) {
      if (node !== 0) this.add(tree.text(node));
    } else {
      if (!layout.wrappers.has(type)) this.all.push(~fnv(layout.aliases?.[type] ?? type));
      return true;
    }
    return false;
  }

  private leave(node: SyntaxNode): void {
    this.addGap(node, this.tree.end(node));
    if (!this.layout.wrappers.has(this.tree.type(node))) this.all.push(CLOSE);
    this.ends[node] = this.all.length;
  }

  /** Some grammars give no node to a part of the text, such as that between a string's escapes. */
  private addGap(parent: SyntaxNode, end: number): void {
    const { tree, read } = this;
    if (end <= read) return;
    this.read = end;
    const gap = tree.source.slice(read, end);
    const isText = /^(?!concatenated).*(string|heredoc_body)/.test(tree.type(parent));
    this.add(isText ? gap : gap.replace(/\\\n|[\s;]+/g, ''));
  }

  private isIgnored(node: SyntaxNode, parent: SyntaxNode): boolean {
    const { tree, layout } = this;
    const type = tree.type(node);
    if (layout.ignored?.has(type)) return !LOOP_HEAD.test(tree.type(parent));
    if (!layout.spacers?.has(type)) return false;
    return tree.children(node).every((child) => /^(['"]) *\1$/.test(tree.text(child)));
  }

  private isRedundant(node: SyntaxNode, parent: SyntaxNode): boolean {
    const { tree, layout } = this;
    const type = tree.type(node);
    const holder = tree.type(parent);
    if (layout.optional?.has(type)) return type !== ';' || !LOOP_HEAD.test(holder);
    if (type.length === 1 && layout.optionalIn?.[holder]?.includes(type)) return true;
    if (type === '(' || type === ')') return layout.wrappers.has(holder);
    if (type !== ',') return false;
    let next = node + 1;
    while (next < tree.after(parent) && tree.isComment(next)) next = tree.after(next);
    return next >= tree.after(parent) || CLOSERS.has(tree.type(next));
  }

  private addString(pieces: SyntaxNode[], parent: SyntaxNode): void {
    const { tree, layout } = this;
    const parts = pieces.map((piece) => QUOTED.exec(tree.text(piece)) ?? []);
    const [, prefix = '', quote = ''] = parts.find((part) => part[1]) ?? parts[0] ?? [];
    const inner = parts.map((part) => part[3]).join('');
    const content = inner.replace(/\\(.)/gs, (escape, character: string) =>
      character === '"' || character === "'" ? character : escape,
    );
    if (layout.quotesKeys && /^(key|name)$/.test(tree.field(pieces[0] ?? NONE)))
      return this.add(content);
    const isDocstring = layout.hasDocstrings && tree.type(parent) === 'expression_statement';
    const mark = layout.quoteMatters?.test(inner) ? quote : '"';
    const text = isDocstring ? content.replace(/\s+/g, ' ').trim() : content;
    this.add(prefix.toLowerCase().replace('u', '') + mark + text);
  }

  private add(text: string): void {
    if (text !== '') this.all.push(fnv(text));
  }
}

/** `.50E+3` is `0.5e3`. A dot stays, because it makes a float. */
function plainNumber(text: string): string {
  const lower = text.toLowerCase();
  if (lower.startsWith('0x')) return lower;
  return lower
    .replace(/^\./, '0.')
    .replace(/(\.\d*?)0+(?=$|[ej])/, '$1')
    .replace('e+', 'e');
}
