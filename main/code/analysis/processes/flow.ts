import { groupBy } from '../../../platform/collections';
import type { Work } from '../../../platform/slices';
import { byPlace, type Graph, type Node } from '../../graph/reading/graph';
import { DOUBT } from '../../graph/reading/steps';
import { certaintyOf, walk, type Reached } from '../../graph/reading/walk';
import type { Dispatch } from '../../graph/results';
import type { Certainty, CodeSymbol } from '../../model';
import { stepsFrom } from './flow-steps';

export interface FlowStep extends CodeSymbol {
  /** Its place in the flow, from 1. */
  step: number;
  /** 0 for the entry point. */
  depth: number;
  /** The id of the step that leads to it. */
  called_from?: string;
  /** Where that happens, in the file of `called_from`. For the entry point, its own first line. */
  line: number;
  certainty: Certainty;
  /** `reference` is a function that is handed on rather than called. */
  via?: Dispatch | 'reference';
}

/** Each symbol once, under its nearest caller, in the order in which the source names them. */
export function* flowFrom(graph: Graph, entry: Node, depth: number): Work<FlowStep[]> {
  const next = (node: Node) => stepsFrom(graph, node);
  const reached = yield* walk({ starts: [entry], depth, next, maxDoubt: DOUBT.dispatch });
  const callees = groupBy(reached.sort(byCallSite), ({ from }) => from);
  const { symbol } = entry;
  const steps: FlowStep[] = [
    { ...symbol, step: 1, depth: 0, line: symbol.start_line, certainty: 'confirmed' },
  ];

  const addCalleesOf = (caller: Node, level: number): void => {
    for (const { node, line, doubt, via, edge } of callees.get(caller) ?? []) {
      const isHandedOn = edge === 'references' && caller.symbol.kind !== 'endpoint';
      const how = via ?? (isHandedOn ? 'reference' : undefined);
      steps.push({
        ...node.symbol,
        step: steps.length + 1,
        depth: level,
        called_from: caller.symbol.id,
        line,
        certainty: certaintyOf(doubt),
        ...(how && { via: how }),
      });
      if (level < depth) addCalleesOf(node, level + 1);
    }
  };
  addCalleesOf(entry, 1);
  return steps;
}

/** The greatest depth, from 2 up, at which the flow has no more than `size` steps. */
export function depthThatFits(steps: readonly FlowStep[], size: number): number | undefined {
  const firstLeftOut = steps.map(({ depth }) => depth).sort((a, b) => a - b)[size];
  return firstLeftOut === undefined ? undefined : Math.max(2, firstLeftOut - 1);
}

function byCallSite(a: Reached, b: Reached): number {
  return a.line - b.line || a.doubt - b.doubt || byPlace(a.node, b.node);
}
