import { fuse, type Ranking, type SearchQuery } from '../../search';
import { filesWithin } from '../graph/naming/file-names';
import type { Filters } from '../graph/naming/filters';
import type { Graph, Node } from '../graph/reading/graph';
import { relevanceOf, spreadOverFiles } from './code-ranking';
import type { KeywordHits } from './keyword-search';
import { isEmbedded, type Draft, type Probe } from './vector-search';

const POOL = 60;
/**
 * The weight stands beside 1 for BM25. Something is always nearest, so below the least similarity
 * a symbol matches only if its words do.
 */
const TRUST_IN_PROSE = { weight: 2, leastSimilarity: 0.2 };
const TRUST_OTHERWISE = { weight: 0.5, leastSimilarity: 0.5 };
/** An estimate's share of that weight. */
const TRUST_IN_ESTIMATES = 0.4;
/** How many symbols the model reads for a query that is unlikely to need it. */
const FEW_READ = 6;
const PLAIN_WORD = /^\p{L}\p{Ll}+$/u;

/** The code that matches a short query, with its relevance, but for what the query names. */
export function rankForQuery(
  graph: Graph,
  text: SearchQuery,
  probe: Probe | undefined,
  filters: Filters,
  hits: KeywordHits,
  named: ReadonlySet<Node>,
): Draft<[Node, number][]> {
  const nodesOf = (rows: readonly number[]): Node[] => rows.map((row) => graph.node(row));
  const pool = new Set(nodesOf(hits.pool));
  const scope = { kind: filters.kind, includes: pathFilterOf(graph, filters) };
  const near = (text.isQuoted ? [] : (probe?.estimate.nearest(graph, POOL, scope) ?? [])).filter(
    ({ isTest }) => filters.include_tests || !isTest,
  );
  const candidates = new Map(
    [...new Set([...pool, ...near])]
      .filter((node) => !named.has(node))
      .map((node) => [node.row, { node, factor: relevanceOf(graph, node, text) }]),
  );
  const rankedWith = (...rankings: Ranking<number>[]): [Node, number][] =>
    [...fuse([...hits.rankings, ...rankings])].flatMap(([row, score]): [Node, number][] => {
      const candidate = candidates.get(row);
      return candidate ? [[candidate.node, score * candidate.factor]] : [];
    });
  const byWords = (): [Node, number][] => spreadOverFiles(rankedWith());
  if (!probe) return { toRead: [], finish: byWords };

  const isProse = !probe.isGibberish && (!text.needsAll || PLAIN_WORD.test(text.literal));
  const { weight, leastSimilarity } = isProse ? TRUST_IN_PROSE : TRUST_OTHERWISE;
  const estimated = [...new Set([...near, ...pool])]
    .filter(isEmbedded)
    .map((node) => ({ node, estimate: probe.estimate.of(node) ?? 0 }))
    .sort((a, b) => b.estimate - a.estimate)
    .map(({ node }) => node);
  // What has no vector, such as a constant, is not held to be far: its words speak for it again.
  const unjudged = {
    keys: nodesOf(hits.matching.slice(0, POOL)).map((node) =>
      isEmbedded(node) ? undefined : node.row,
    ),
    weight: weight / 2,
  };
  const rowsOf = (nodes: Node[]): number[] => nodes.map(({ row }) => row);

  const likeliest = rankedWith({ keys: rowsOf(estimated), weight: weight * TRUST_IN_ESTIMATES })
    .sort(([, a], [, b]) => b - a)
    .map(([node]) => node);
  // One who gives a symbol's name or a quotation is not kept waiting for what else it may mean.
  const isAnswered = !isProse && (named.size > 0 || text.isQuoted);
  const mostRead = isProse && named.size === 0 ? Infinity : FEW_READ;
  return {
    toRead: isAnswered ? [] : likeliest.filter(isEmbedded).slice(0, mostRead),
    finish(similarities) {
      const [read] = similarities ?? [];
      if (!read) return byWords();
      const nodes = [
        ...[...read.keys()].filter((node) => pool.has(node) || read.get(node)! >= leastSimilarity),
        // An estimate orders the matches of words, but is too rough to make a match.
        ...estimated.filter((node) => pool.has(node) && !read.has(node)),
      ];
      return spreadOverFiles(rankedWith({ keys: rowsOf(nodes), weight }, unjudged));
    },
  };
}

function pathFilterOf(
  graph: Graph,
  { file_path, include_tests }: Filters,
): (path: string) => boolean {
  if (file_path === undefined && include_tests) return () => true;
  const files = filesWithin(graph, file_path ?? '').filter((file) => include_tests || !file.isTest);
  const paths = new Set(files.map(({ path }) => path));
  return (path) => paths.has(path);
}
