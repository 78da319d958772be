import type { Checkout } from '../../checkout';
import type { Graph } from '../../graph/reading/graph';

/**
 * Work over a whole graph, too long for the main thread. List it in `engine/analyst-entry.ts` and
 * ask for it through `Analyses`. Its options and result cross threads, so they are plain data.
 */
export interface Analysis<Result, Options = undefined> {
  name: string;
  /** Sees one state of the graph. Analyses share work through `graph.memo`. */
  run(graph: Graph, options: Options): Result;
}

export interface Analysed<Result> {
  /** That of the graph which the analysis saw. */
  revision: number;
  result: Result;
}

export interface AnalystCalls {
  analyse: {
    input: { name: string; checkout: Checkout; options: unknown };
    output: Analysed<unknown>;
  };
}
