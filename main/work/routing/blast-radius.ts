import { dependentsOf, DOUBT, runQuery, symbolsNamedIn, type QueryServices } from '../../code';
import { nothingIfRefused } from '../../platform/errors';
import type { Caller } from '../../platform/registry/operation';

/** What depends on the symbols that a task names, outside tests and without guesses. */
export interface BlastRadius {
  /** Their ids. */
  symbols: string[];
  dependents: number;
  /** With the files of the symbols themselves. */
  files: number;
  /** Set while the index is unfinished, when there may be more. */
  partial?: boolean;
}

/** A change seldom has to be followed further than the callers of its callers. */
const DEPTH = 2;
const MAX_SYMBOLS = 8;

/** Undefined when the task names none, or the graph cannot be read: the rest of the advice stands. */
export async function blastRadiusOf(
  services: QueryServices,
  root: string,
  task: string,
  caller: Caller,
): Promise<BlastRadius | undefined> {
  try {
    const { symbols, dependents, files, partial } = await runQuery(
      { repo_id: root },
      services,
      caller,
      (query) =>
        query.work(function* (graph) {
          const named = symbolsNamedIn(graph, task, MAX_SYMBOLS);
          const starts = named.flatMap((node) => graph.withFields(graph.subtreeOf(node)));
          const reached = yield* dependentsOf(graph, { starts, depth: DEPTH, possible: 'none' });
          const known = reached.filter(
            ({ doubt, node }) => doubt < DOUBT.guess && !node.file.isTest,
          );
          return {
            symbols: named.map(({ symbol }) => symbol.id),
            dependents: known.length,
            files: new Set([...named, ...known.map(({ node }) => node)].map(({ file }) => file))
              .size,
          };
        }),
    );
    return symbols.length > 0 ? { symbols, dependents, files, partial } : undefined;
  } catch (error) {
    return nothingIfRefused(error);
  }
}
