import type { Page, PageInput } from '../../platform/operations/paging';
import type { SearchQuery } from '../../search/query';
import { fuse } from '../../search/ranking';
import { filterOf, type Filters } from '../graph/find-symbol';
import { byUse, symbolsCalled } from '../graph/naming/lookup';
import { byPlace, type Graph, type Node } from '../graph/reading/graph';
import type { Query } from '../graph/reading/query';
import type { CodeMatch } from '../graph/results';
import { isSpeltLike, relevanceOf } from './code-ranking';
import { keywordHits } from './keyword-search';
import { Snippets } from './snippets';

/** How many rows that hold the query's words in order are checked against the file. */
const MAX_CHECKED = 40;

/** Added to a score, which is below 1 without them. */
const EXACT_TEXT = 1;
const NAMED_IN_ANOTHER_SPELLING = 2;
const NAMED = 4;

interface Scored {
  node: Node;
  score: number;
  isNamed: boolean;
}

/** What the query names, then what holds it letter for letter, then the rest by relevance. */
export async function pageOfMatches(
  query: Query,
  text: SearchQuery,
  input: Filters & PageInput,
): Promise<Page<CodeMatch>> {
  const end = input.offset + input.limit;
  const { ranked, rest, inOrder, total } = query.read((graph) => {
    const hits = keywordHits(graph, text, input);
    const named = namedMatches(graph, text, input, hits.named);
    // Each further way of matching, such as by vectors, is one more ranking here.
    const fused = fuse(hits.rankings);
    for (const { node } of named) fused.delete(node.row);
    const ranked = [
      ...named,
      ...Array.from(fused, ([row, score]) => scored(graph, graph.node(row), text, score)),
    ];
    const rankedRows = new Set(ranked.map(({ node }) => node.row));
    const unranked = hits.matching.filter((row) => !rankedRows.has(row));
    return {
      ranked,
      rest: unranked.slice(0, Math.max(0, end - ranked.length)).map((row) => graph.node(row)),
      inOrder: new Set(hits.inOrder.slice(0, MAX_CHECKED)),
      total: ranked.length + unranked.length,
    };
  });

  // Checking reads files, so it stops once the page is sure to be full.
  const snippets = new Snippets(query, text);
  let ahead = 0;
  for (const match of ranked.sort(byScore)) {
    if (ahead >= end) break;
    if (!match.isNamed && inOrder.has(match.node.row) && (await snippets.of(match.node)).exact) {
      match.score += EXACT_TEXT;
    }
    if (match.score >= EXACT_TEXT) ahead++;
  }

  const results: CodeMatch[] = [];
  const all = [
    ...ranked.sort(byScore),
    ...rest.map((node) => ({ node, score: 0, isNamed: false })),
  ];
  for (const { node, score, isNamed } of all.slice(input.offset, end)) {
    const snippet = await (isNamed ? snippets.ofDefinition(node) : snippets.of(node));
    results.push({ ...node.symbol, score: Number(score.toFixed(4)), ...snippet });
  }
  return { results, total };
}

/** The symbols that the query names. Their words say nothing more, so they go by their use. */
function namedMatches(
  graph: Graph,
  text: SearchQuery,
  filters: Filters,
  alike: number[],
): Scored[] {
  const exact = /\s/.test(text.literal) ? [] : symbolsCalled(graph, text.literal);
  // A bare word is not meant as the name of a file.
  const asWritten = new Set(exact.filter(({ key }) => key !== '' || text.words.length > 1));
  const respelt = alike.map((row) => graph.node(row)).filter((node) => isSpeltLike(node, text));
  const named = [...new Set([...asWritten, ...respelt])].filter(filterOf(graph, filters));
  return byUse(graph, named).map((node, place) => {
    const tier = asWritten.has(node) && !node.file.isTest ? NAMED : NAMED_IN_ANOTHER_SPELLING;
    return { node, score: tier + 1 / (place + 2), isNamed: true };
  });
}

function scored(graph: Graph, node: Node, text: SearchQuery, fused: number): Scored {
  const relevance = fused * relevanceOf(graph, node, text);
  return { node, score: relevance / (1 + relevance), isNamed: false };
}

function byScore(a: Scored, b: Scored): number {
  return b.score - a.score || byPlace(a.node, b.node);
}
