import type { Graph } from '../../graph/reading/graph';
import { symbolId } from '../../model';
import type { Analysis } from '../analyses/analysis';
import { isDefinition, networkOf } from '../analyses/network';
import { MEASURES, type Measure } from './measures';

/** Symbols by their rows in the database, the most central first. */
export interface Ranking {
  rows: Uint32Array;
  scores: Float64Array;
}

export const ranking: Analysis<Ranking, { measure: Measure; includeTests: boolean }> = {
  name: 'ranking',
  run(graph, { measure, includeTests }) {
    const scores = scoresOf(graph, measure, includeTests);
    const ranked = networkOf(graph)
      .filter((vertex) => isDefinition(vertex) && (includeTests || !vertex.file.isTest))
      .sort((a, b) => scores[b.index]! - scores[a.index]!);
    return {
      rows: Uint32Array.from(ranked, ({ row }) => row),
      scores: Float64Array.from(ranked, ({ index }) => scores[index]!),
    };
  },
};

/** For `centralityOf`. Typed arrays cross threads far faster than a map does. */
export interface Centrality {
  /** In rising order. */
  rows: Uint32Array;
  values: Float32Array;
}

/** Each symbol's PageRank outside tests, on a logarithmic scale from 0 (unused) to 1. */
export const centrality: Analysis<Centrality> = {
  name: 'centrality',
  run(graph) {
    const ranks = sourceRanksOf(graph);
    const least = ranks.reduce((a, b) => Math.min(a, b), Infinity);
    const range = Math.log(ranks.reduce((a, b) => Math.max(a, b), 0) / least) || 1;
    const byRow = networkOf(graph).toSorted((a, b) => a.row - b.row);
    return {
      rows: Uint32Array.from(byRow, ({ row }) => row),
      values: Float32Array.from(byRow, ({ index }) => Math.log(ranks[index]! / least) / range),
    };
  },
};

/** From 0 to 1. A symbol that is newer than the analysis has 0. */
export function centralityOf({ rows, values }: Centrality, row: number): number {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rows[middle]! < row) low = middle + 1;
    else high = middle;
  }
  return rows[low] === row ? values[low]! : 0;
}

/** PageRank without tests, by place in the network. */
export function sourceRanksOf(graph: Graph): Float64Array {
  return graph.memo(rankSource, undefined);
}

function rankSource(graph: Graph): Float64Array {
  return scoresOf(graph, 'pagerank', false);
}

function scoresOf(graph: Graph, measure: Measure, includeTests: boolean): Float64Array {
  const network = networkOf(graph);
  const links = network.map(({ file, uses }) => {
    if (includeTests) return uses.map(({ index }) => index);
    return file.isTest ? [] : uses.filter((used) => !used.file.isTest).map(({ index }) => index);
  });
  const names = network.map(({ file, key }) => symbolId(file.path, key));
  return MEASURES[measure](links, names);
}
