import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import type { Draft } from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';

const WRAPPED_ARGUMENT = /^((value_|attribute_)?argument|array_element_initializer)$/;
const ENTRY = /^(pair|keyword_argument|element_value_pair)$/;
const CALL = /^call$|call_expression$/;

/** The arguments of a call or an annotation, in any grammar. */
export class Arguments {
  /** The positional ones. */
  readonly arguments: SyntaxNode[];
  protected readonly tree: SyntaxTree;
  private readonly all: SyntaxNode[];

  constructor(
    private readonly file: FileReader,
    list: SyntaxNode,
  ) {
    const tree = (this.tree = file.tree);
    this.all = tree.children(list);
    // Ruby's routes take a pair as their first argument.
    const isNamed = (node: SyntaxNode): boolean =>
      tree.type(node) !== 'pair' && keyOf(tree, node) !== undefined;
    this.arguments = this.all.filter((node) => !isNamed(node)).map((node) => unwrapped(tree, node));
  }

  argument(position: number): SyntaxNode {
    return this.arguments.at(position) ?? NONE;
  }

  valueOf(argument: SyntaxNode): Draft | undefined {
    return argument === NONE ? undefined : (this.file.values[argument] ?? ['unknown']);
  }

  valueAt(position: number): Draft | undefined {
    return this.valueOf(this.argument(position));
  }

  /** A keyword argument, or a property of an object among the arguments. */
  option(...names: string[]): SyntaxNode {
    return optionIn(this.tree, this.all, names);
  }
}

/** A call as frameworks see it. */
export class Call extends Arguments {
  readonly node: SyntaxNode;

  constructor(
    file: FileReader,
    readonly name: string,
    /** The callee's name. */
    readonly site: SyntaxNode,
    readonly callee: Draft,
    /** What it gives, unless a framework knows better. */
    readonly result: Draft,
  ) {
    const { tree } = file;
    let node = site;
    while (node !== NONE && listOf(tree, node) === NONE && !CALL.test(tree.type(node)))
      node = tree.parent(node);
    const list = listOf(tree, node);
    const isOwn = node !== NONE && (list === NONE || site < list);
    super(file, isOwn ? list : NONE);
    this.node = isOwn ? node : site;
  }

  get receiver(): Draft | undefined {
    const callee = likeliest(this.callee);
    return /^(member|optional|extended)$/.test(callee[0]) ? (callee[1] as Draft) : undefined;
  }

  /** The code before the dot, or its end when it is long. */
  get receiverText(): string {
    const { tree, site, node } = this;
    const start = Math.max(tree.start(node), tree.start(site) - 200);
    return tree.source.slice(start, tree.start(site)).replace(/\s*(\??\.|::|->|^new )\s*$/, '');
  }

  get typeArguments(): Draft[] {
    return this.callee[0] === 'generic' ? (this.callee.slice(2) as Draft[]) : [];
  }
}

/** The first of the readings that a language gives a name, without its type arguments. */
export function likeliest(value: Draft): Draft {
  const isWrapper = value[0] === 'generic' || value[0] === 'first' || value[0] === 'present';
  return isWrapper && value[1] ? likeliest(value[1] as Draft) : value;
}

export function argumentsOf(tree: SyntaxTree, call: SyntaxNode): SyntaxNode[] {
  return tree.children(listOf(tree, call)).map((node) => unwrapped(tree, node));
}

export function optionIn(tree: SyntaxTree, nodes: SyntaxNode[], names: string[]): SyntaxNode {
  const entries = nodes.flatMap((node) =>
    /^(object|array_creation_expression)$/.test(tree.type(node)) ? tree.children(node) : node,
  );
  for (const entry of entries) {
    const isShorthand = tree.type(entry) === 'shorthand_property_identifier';
    const key = isShorthand ? tree.text(entry) : keyOf(tree, entry);
    if (key !== undefined && names.includes(key))
      return isShorthand ? entry : (tree.children(entry).at(-1) ?? NONE);
  }
  return NONE;
}

export function unwrapped(tree: SyntaxTree, node: SyntaxNode): SyntaxNode {
  return WRAPPED_ARGUMENT.test(tree.type(node)) ? (tree.children(node).at(-1) ?? node) : node;
}

function listOf(tree: SyntaxTree, call: SyntaxNode): SyntaxNode {
  const list = tree.child(call, 'arguments');
  return list === NONE ? tree.childOfType(call, 'value_arguments') : list;
}

function keyOf(tree: SyntaxTree, node: SyntaxNode): string | undefined {
  const type = tree.type(node);
  const isNamed =
    ENTRY.test(type) || (WRAPPED_ARGUMENT.test(type) && tree.children(node).length > 1);
  return isNamed ? tree.text(tree.firstChild(node)).replace(/^['":]|['"]$/g, '') : undefined;
}
