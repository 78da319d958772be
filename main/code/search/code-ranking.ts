import type { SearchQuery } from '../../search/query';
import { shareFound } from '../../search/ranking';
import { wordsOf } from '../../search/words';
import { usesOf } from '../graph/naming/lookup';
import type { Graph, Node } from '../graph/reading/graph';

const NAME_MATCH = 1;
const PER_DOUBLING_OF_USES = 0.03;
const TEST = 0.4;
const GENERATED = 0.4;
/** A module's row is its imports and loose statements, which mostly mention other code. */
const MODULE = 0.6;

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
    (node.file.isTest && !wantsTests ? TEST : 1) *
    (GENERATED_PATH.test(node.file.path) ? GENERATED : 1) *
    (node.symbol.kind === 'module' ? MODULE : 1)
  );
}

/** 2 when the query is this symbol's name as it is written, 1 in another spelling, else 0. */
export function namingOf({ symbol }: Node, { literal, words }: SearchQuery): number {
  if (symbol.kind === 'module') return 0;
  if (symbol.name === literal || symbol.qualified_name === literal) return 2;
  const joined = words.join('');
  const spellings = [symbol.name, symbol.qualified_name].map((name) => wordsOf(name).join(''));
  return spellings.includes(joined) ? 1 : 0;
}
