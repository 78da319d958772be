import { z } from 'zod';
import type { Work } from '../../platform/slices';
import type { Graph, Node } from './reading/graph';
import { callsFrom, guessesFor } from './reading/possible-calls';
import { constructorsOf, DOUBT, sameNameCallersOf } from './reading/steps';
import { walk, type Reached } from './reading/walk';
import { RELATIONS, type Relation, type RelationName } from './relations';

export const depthInput = z.int().min(1).optional();

export const possibleInput = z
  .enum(['likely', 'all', 'none'])
  .default('likely')
  .describe('Which calls with an unknown target to count. all: every call of that name.');
export type Possible = z.output<typeof possibleInput>;

export const MAX_DOUBT: Record<Possible, number> = {
  none: DOUBT.dispatch,
  likely: DOUBT.guess,
  all: DOUBT.sameName,
};

export interface Followed {
  all: Reached[];
  /** How many unresolved calls bear on the answer and are not in it. */
  unresolved: number;
}

export function* follow(
  graph: Graph,
  start: Node,
  relation: RelationName,
  depth = 1,
  possible: Possible = 'likely',
): Work<Followed> {
  const stepsOf: Relation = RELATIONS[relation];
  const sameName = relation === 'callers' ? sameNameCallersOf(graph, start) : [];
  const likely = stepsOf(graph, start);
  // With nothing better to show, calls that merely share the name are the best lead there is.
  const widened = possible === 'likely' && likely.length === 0 ? 'all' : possible;
  const maxDoubt = MAX_DOUBT[widened];
  const first = likely.concat(sameName);

  const all = yield* walk({
    starts: [start],
    depth,
    next: (node, arrival) => (node === start ? first : stepsOf(graph, node, arrival)),
    maxDoubt,
    listStarts: relation === 'callers' || relation === 'callees',
  });
  const leftOut = first.filter((step) => step.doubt > maxDoubt).length;
  return { all, unresolved: relation === 'callees' ? unmatchedCalls(graph, start) : leftOut };
}

function unmatchedCalls(graph: Graph, node: Node): number {
  return [node, ...constructorsOf(graph, node)]
    .flatMap((each) => callsFrom(graph, each))
    .filter((call) => guessesFor(graph, call).length === 0).length;
}
