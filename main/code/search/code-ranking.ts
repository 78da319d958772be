import { shareFound, wordsOf, type SearchQuery } from '../../search';
import { usesOf } from '../graph/naming/lookup';
import type { Graph, Node } from '../graph/reading/graph';
import type { SymbolKind } from '../model';

const NAME_MATCH = 1;
const PER_DOUBLING_OF_USES = 0.02;
const TEST = 0.4;
const GENERATED = 0.4;
/** A module's row is mostly imports, and BM25 overrates rows as short as a constant's. */
const KINDS: Partial<Record<SymbolKind, number>> = { module: 0.6, constant: 0.7, variable: 0.7 };

const GENERATED_PATH =
  /(^|\/)(vendor|third_party|generated|__generated__|migrations)\/|[._](pb2?|gen|generated)\.|\.d\.ts$/;

/** What knowing the code adds to a match of words: a factor on its score. */
export function relevanceOf(graph: Graph, node: Node, { terms, words }: SearchQuery): number {
  const name = wordsOf(node.symbol.name);
  const qualified = wordsOf(node.symbol.qualified_name);
  const nameMatch = (shareFound(name, words) + shareFound(terms, qualified)) / 2;
  const wantsTests = words.includes('test') || words.includes('tests');
  return (
    (1 + NAME_MATCH * nameMatch) *
    (1 + PER_DOUBLING_OF_USES * Math.log2(1 + graph.memo(usesOf, node))) *
    (node.isTest && !wantsTests ? TEST : 1) *
    (GENERATED_PATH.test(node.file.path) ? GENERATED : 1) *
    (node.file.isText ? 1 : (KINDS[node.symbol.kind] ?? 1))
  );
}

/** Whether the query is this symbol's name, in any spelling. */
export function isSpeltLike({ symbol }: Node, { words }: SearchQuery): boolean {
  return symbol.kind !== 'module' && wordsOf(symbol.name).join('') === words.join('');
}
