import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import type { FileReader } from '../../extraction/file-reader';
import { Arguments } from './call';

const ANNOTATIONS = new Set([
  'decorator',
  'annotation',
  'marker_annotation',
  'attribute_list',
  'attribute_item',
]);
const ARGUMENT_LIST = /arguments$|argument_list$/;

export class Annotation extends Arguments {
  readonly name: string;
  /** All between its brackets. */
  readonly text: string;

  constructor(
    file: FileReader,
    readonly node: SyntaxNode,
  ) {
    const { tree } = file;
    let list = node;
    while (list < tree.after(node) && !ARGUMENT_LIST.test(tree.type(list))) list++;
    super(file, list < tree.after(node) ? list : NONE);
    const [, name = '', text = ''] =
      /^(?:@|#\[)?(?:\w+(?:[.\\]|::?))*(\w+)\s*(?:\((.*)\))?/s.exec(tree.text(node)) ?? [];
    this.name = name;
    this.text = text;
  }
}

/** By the index of the symbol that bears them. Those of parameters and fields are left out. */
export function annotationsIn(file: FileReader): Map<number, Annotation[]> {
  const { tree, symbols } = file;
  const byNode = new Map<SyntaxNode, number>();
  symbols.nodes.forEach((nodes, symbol) => {
    for (const node of nodes) if (!byNode.has(node)) byNode.set(node, symbol);
  });
  const bySymbol = new Map<number, Annotation[]>();
  for (const node of tree.nodesOfTypes(ANNOTATIONS)) {
    const parent = tree.parent(node);
    let first = node;
    // Some grammars put annotations beside what bears them, and the symbol starts at the first.
    while (
      first < tree.after(parent) &&
      (tree.type(first) === tree.type(node) || tree.isComment(first))
    )
      first = tree.after(first);
    const isBeside = /(_body|declaration_list|source_file)$/.test(tree.type(parent));
    const symbol = byNode.get(
      isBeside ? first : tree.type(parent) === 'modifiers' ? tree.parent(parent) : parent,
    );
    if (!symbol) continue;
    const all = tree.type(node) === 'attribute_list' ? attributesIn(file, node) : [node];
    bySymbol.set(symbol, [
      ...(bySymbol.get(symbol) ?? []),
      ...all.map((each) => new Annotation(file, each)),
    ]);
  }
  return bySymbol;
}

function attributesIn(file: FileReader, node: SyntaxNode): SyntaxNode[] {
  const { tree } = file;
  return tree.type(node) === 'attribute'
    ? [node]
    : tree.children(node).flatMap((child) => attributesIn(file, child));
}
