import {
  dependentsOf,
  DOUBT,
  readReport,
  runQuery,
  type Place,
  type QueryServices,
} from '../../code';
import { nothingIfRefused } from '../../platform/errors';
import type { Caller } from '../../platform/registry/operation';
import { placesForTask, type PlaceServices } from '../places';

/** What depends on the places of a task, outside tests and without guesses. */
export interface BlastRadius {
  /** Their ids. */
  symbols: string[];
  dependents: number;
  /** With the files of the symbols themselves. */
  files: number;
  /** Set when the task points at no symbol, and this is for the best that search found. */
  guessed?: true;
  /** Set while the index is unfinished, when there may be more. */
  partial?: boolean;
}

/** A change seldom has to be followed further than the callers of its callers. */
const DEPTH = 2;

/** Undefined when the task has none, or the graph cannot be read: the rest of the advice stands. */
export async function blastRadiusOf(
  services: QueryServices & PlaceServices,
  root: string,
  task: string,
  caller: Caller,
): Promise<BlastRadius | undefined> {
  try {
    const { repo_id, freshness, ...radius } = await runQuery(
      { repo_id: root },
      services,
      caller,
      async (query) => {
        const { places, guessed } = chosen(await placesForTask(services, query, readReport(task)));
        return query.work(function* (graph) {
          const nodes = places.flatMap(({ symbol }) => graph.withId(symbol.id) ?? []);
          const starts = nodes.flatMap((node) => graph.withFields(graph.subtreeOf(node)));
          const reached = yield* dependentsOf(graph, { starts, depth: DEPTH, possible: 'none' });
          const known = reached.filter(({ doubt, node }) => doubt < DOUBT.guess && !node.isTest);
          return {
            symbols: nodes.map(({ symbol }) => symbol.id),
            dependents: known.length,
            files: new Set([...nodes, ...known.map(({ node }) => node)].map(({ file }) => file))
              .size,
            guessed,
          };
        });
      },
    );
    return radius.symbols.length > 0 ? radius : undefined;
  } catch (error) {
    return nothingIfRefused(error);
  }
}

function chosen(all: Place[]): { places: Place[]; guessed?: true } {
  const sure = all.filter(({ isSure }) => isSure);
  return sure.length > 0 ? { places: sure } : { places: all.slice(0, 1), guessed: true };
}
