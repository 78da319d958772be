import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import type { Draft } from '../../extraction/drafts';

/** A call as frameworks see it. Every grammar keeps arguments in a field of that name. */
export class Call {
  readonly node: SyntaxNode;
  /** The positional arguments. */
  readonly arguments: SyntaxNode[];
  private readonly all: SyntaxNode[];

  constructor(
    private readonly tree: SyntaxTree,
    readonly name: string,
    /** The callee's name. */
    readonly site: SyntaxNode,
    readonly callee: Draft,
    private readonly values: readonly Draft[],
  ) {
    let node = site;
    while (node !== NONE && tree.child(node, 'arguments') === NONE) node = tree.parent(node);
    this.node = node;
    this.all = argumentsOf(tree, node);
    this.arguments = this.all.filter((argument) => tree.type(argument) !== 'keyword_argument');
  }

  get receiver(): Draft | undefined {
    const callee = likeliest(this.callee);
    return /^(member|optional|extended)$/.test(callee[0]) ? (callee[1] as Draft) : undefined;
  }

  /** The code before the dot, or its end when it is long. */
  get receiverText(): string {
    const { tree, site, node } = this;
    const start = Math.max(tree.start(node), tree.start(site) - 200);
    return tree.source.slice(start, tree.start(site)).replace(/\s*(\??\.|::|^new )\s*$/, '');
  }

  argument(position: number): SyntaxNode {
    return this.arguments.at(position) ?? NONE;
  }

  valueOf(argument: SyntaxNode): Draft | undefined {
    const isKeyword = this.tree.type(this.tree.parent(argument)) === 'keyword_argument';
    return this.values[this.all.indexOf(isKeyword ? this.tree.parent(argument) : argument)];
  }

  /** A keyword argument, or a property of an object among the arguments. */
  option(...names: string[]): SyntaxNode {
    return optionIn(this.tree, this.all, names);
  }
}

/** The first of the readings that a language gives a name, without its type arguments. */
export function likeliest(value: Draft): Draft {
  const isWrapper = value[0] === 'generic' || value[0] === 'first' || value[0] === 'present';
  return isWrapper && value[1] ? likeliest(value[1] as Draft) : value;
}

export function argumentsOf(tree: SyntaxTree, call: SyntaxNode): SyntaxNode[] {
  return tree
    .children(tree.child(call, 'arguments'))
    .map((node) => (tree.type(node) === 'argument' ? (tree.children(node).at(-1) ?? node) : node));
}

export function optionIn(tree: SyntaxTree, nodes: SyntaxNode[], names: string[]): SyntaxNode {
  const entries = nodes.flatMap((node) =>
    tree.type(node) === 'object' ? tree.children(node) : node,
  );
  for (const entry of entries) {
    const isShorthand = tree.type(entry) === 'shorthand_property_identifier';
    const isEntry = isShorthand || /^(pair|keyword_argument)$/.test(tree.type(entry));
    const key = tree
      .text(isShorthand ? entry : tree.firstChild(entry))
      .replace(/^['":]|['"]$/g, '');
    if (isEntry && names.includes(key)) return isShorthand ? entry : tree.child(entry, 'value');
  }
  return NONE;
}
