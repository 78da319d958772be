import { fuse, type SearchQuery } from '../../search';
import { byPlace, type Graph, type Node } from '../graph/reading/graph';
import { textFormatOf } from '../languages/text/formats';
import { relevanceOf } from './code-ranking';
import type { KeywordHits } from './keyword-search';

const PROSE = 0.4;
const OTHER_TEXT = 0.7;
const SOME_TERMS = 0.2;
/** For a text that holds every term, when no code does. */
const BETTER_THAN_CODE = 2;
/** Each further match counts this much less, so that a hundred pages cannot fill an answer. */
const DECAY = 0.6;

/** The matches outside code, best first, with a relevance that can be set beside that of code. */
export function rankedTexts(
  graph: Graph,
  query: SearchQuery,
  hits: KeywordHits,
  inCode: KeywordHits,
): [Node, number][] {
  const withAll = new Set([...hits.withAll, ...hits.inOrder]);
  const whole = inCode.withAll.length === 0 ? BETTER_THAN_CODE : 1;
  return Array.from(fuse(hits.rankings), ([row, fused]): [Node, number] => {
    const node = graph.node(row);
    const kind = textFormatOf(node.file.path).isProse ? PROSE : OTHER_TEXT;
    return [
      node,
      fused * relevanceOf(graph, node, query) * kind * (withAll.has(row) ? whole : SOME_TERMS),
    ];
  })
    .sort(([a, first], [b, second]) => second - first || byPlace(a, b))
    .map(([node, relevance], place) => [node, relevance * DECAY ** place]);
}
