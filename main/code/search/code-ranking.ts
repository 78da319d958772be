import { Tally } from '../../platform/collections';
import { shareBegun, shareFound, wordsOf, type SearchQuery } from '../../search';
import { usesOf } from '../graph/naming/lookup';
import { modulePathOf } from '../graph/naming/symbol-names';
import { byPlace, type FileNode, type Graph, type Node } from '../graph/reading/graph';
import type { SymbolKind } from '../model';

const NAME_MATCH = 0.8;
const FILE_NAME_MATCH = 0.4;
const PER_DOUBLING_OF_USES = 0.02;
const EXPORTED = 1.15;
const TEST = 0.4;
const ASIDE = 0.4;
/** A module's row is mostly imports, unless it says what the module is for. */
const DOCUMENTED_MODULE = 1.4;
const ABSTRACT_METHOD = 0.7;
/** A declaration says less than a body, and BM25 overrates rows as short as a constant's. */
const KINDS: Partial<Record<SymbolKind, number>> = {
  ...{ module: 0.6, constant: 0.7, variable: 0.7, type: 0.5, interface: 0.5 },
  ...{ class: 0.7, struct: 0.7, trait: 0.7, enum: 0.7 },
};
/** Each further match in a file counts this much less, down to the floor. */
const CROWDING = { factor: 0.65, floor: 0.2 };
/** How much each further match adds to its file's worth, and how much that worth counts. */
const FILE_WORTH = { decay: 0.6, power: 0.25 };

const MAX_ASKING_LENGTH = 300;
const ASIDE_PATH =
  /(^|\/)(vendor|third_party|generated|__generated__|_?examples?|samples?)\/|(^|\/)migrations\/\d|[._](pb2?|gen|generated)\.|\.d\.ts$/;
const ASKS_FOR_TESTS = [
  /^(\S+ ){0,2}(test|spec)s?$|^(test|spec)s?( \S+){0,3}$|^test[^ ]*$/i,
  /^((add|write|find|show|fix|update|where are|the|a|unit|failing) )*(test|spec)s? (for|of|that|which|cover)/i,
  /^(which|what) tests?\b|^(where|how) .* tested\b/i,
];

/** What knowing the code adds to a match of words: a factor on its score. */
export function relevanceOf(graph: Graph, node: Node, query: SearchQuery): number {
  const { terms, words, literal } = query;
  const name = wordsOf(node.symbol.name);
  const qualified = wordsOf(node.symbol.qualified_name);
  const nameMatch = (shareFound(name, words) + shareFound(terms, qualified)) / 2;
  return (
    (1 + NAME_MATCH * nameMatch) *
    (1 + PER_DOUBLING_OF_USES * Math.log2(1 + graph.memo(usesOf, node))) *
    (node.isTest && !asksForTests(literal) ? TEST : 1) *
    (isAside(node.file, words) ? ASIDE : 1) *
    (node.file.isText ? 1 : factorInCode(graph, node, words))
  );
}

function factorInCode(graph: Graph, node: Node, words: readonly string[]): number {
  const fileName = wordsOf(modulePathOf(node.file.path).at(-1) ?? '');
  return (
    (1 + FILE_NAME_MATCH * shareBegun(fileName, words)) *
    (node.exported ? EXPORTED : 1) *
    factorOfKind(graph, node, words)
  );
}

function factorOfKind(graph: Graph, node: Node, words: readonly string[]): number {
  const { kind } = node.symbol;
  if (kind === 'module' && graph.column('SELECT doc FROM symbols WHERE id = ?', node.row)[0])
    return DOCUMENTED_MODULE;
  if (kind === 'method' && isAbstract(graph, node)) return ABSTRACT_METHOD;
  const isAskedFor =
    shareFound([kind === 'interface' ? 'type' : kind], words) + shareFound([kind], words) > 0;
  return isAskedFor && kind !== 'module' ? 1 : (KINDS[kind] ?? 1);
}

function isAbstract(graph: Graph, node: Node): boolean {
  const owner = graph.parentOf(node)?.symbol.kind;
  const isDeclared =
    owner === 'interface' || owner === 'trait' || /\babstract\b/.test(node.symbol.signature);
  return isDeclared && graph.outgoing(node, ['calls']).length === 0;
}

/** "Tests for the cart" does. A report that mentions a failing test on its way does not. */
export function asksForTests(text: string): boolean {
  return text.length <= MAX_ASKING_LENGTH && ASKS_FOR_TESTS.some((pattern) => pattern.test(text));
}

/** Generated, vendored or an example, unless that is what is asked for. */
export function isAside({ path }: FileNode, words: readonly string[]): boolean {
  const folder = ASIDE_PATH.exec(path)?.[0];
  return folder !== undefined && shareFound(wordsOf(folder).slice(0, 1), words) === 0;
}

/** A file with several matches leads with its best one, and the others make room for other files. */
export function spreadOverFiles(matches: [Node, number][]): [Node, number][] {
  const [counts, worths] = [new Tally<FileNode>(), new Tally<FileNode>()];
  const spread = matches
    .toSorted(([a, first], [b, second]) => second - first || byPlace(a, b))
    .map(([node, relevance]): [Node, number] => {
      const before = counts.of(node.file);
      counts.add(node.file);
      worths.add(node.file, relevance * FILE_WORTH.decay ** before);
      return [node, relevance * Math.max(CROWDING.floor, CROWDING.factor ** before)];
    });
  const most = Math.max(...worths.values());
  return spread.map(([node, relevance]) => [
    node,
    relevance * (worths.of(node.file) / most) ** FILE_WORTH.power,
  ]);
}

/** Whether the query is this symbol's name, in any spelling. */
export function isSpeltLike({ symbol }: Node, { words }: SearchQuery): boolean {
  return symbol.kind !== 'module' && wordsOf(symbol.name).join('') === words.join('');
}
