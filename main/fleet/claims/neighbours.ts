import {
  byRelevance,
  callersAmong,
  DOUBT,
  incoming,
  neighbours,
  type Graph,
  type Node,
  type Step,
} from '../../code';
import { type Work as Steps } from '../../platform/slices';
import { distinct, type Target } from './targets';
import { nodesIn, targetOf } from './touched';
import type { Call, Footprint } from './work';

/** What a change reaches in one step. `get_impact` goes further. */
export interface BlastRadius {
  /** The ids of the confirmed callers, source before tests. */
  results: string[];
  total: number;
  files: string[];
  files_total: number;
  /** Present when the targets hold too many symbols for all their callers to be found. */
  partial?: true;
}

export interface Neighbours extends Pick<Footprint, 'callers' | 'callees'> {
  /** The ids of the symbols in the targets. */
  inside: string[];
  /** The same, then those of the classes and files that hold them. */
  around: string[];
  blastRadius: BlastRadius;
}

const USES = ['calls', 'references', 'reads', 'writes'] as const;
const LISTED = 20;
/** A glob can hold a whole repository. The other side's own graph makes up for the rest. */
const MAX_SYMBOLS = 2000;

/** The confirmed calls into the targets, and out of them. */
export function* neighboursOf(graph: Graph, targets: readonly Target[]): Steps<Neighbours> {
  const inside = new Set<Node>();
  for (const target of targets) {
    for (const node of nodesIn(graph, target)) {
      if (inside.size >= MAX_SYMBOLS) break;
      inside.add(node);
    }
    yield;
  }

  const reached = [];
  const callees = [];
  for (const node of inside) {
    const steps = callersAmong(graph, node, usersOf).filter(({ doubt }) => doubt === DOUBT.none);
    reached.push(...neighbours(node, steps).filter((caller) => !inside.has(caller.node)));
    const sites = graph.outgoing(node, USES).filter(({ confirmed }) => confirmed);
    callees.push(...sites.filter((site) => !inside.has(site.node)).map((site) => site.node));
    yield;
  }

  const callers = [...new Set(reached.sort(byRelevance).map(({ node }) => node))];
  const files = [...new Set(callers.map(({ file }) => file.path))];
  const around = new Set(inside);
  for (const node of around) around.add(graph.parentOf(node) ?? node);
  return {
    inside: [...inside].map(({ symbol }) => symbol.id),
    around: [...around].map(({ symbol }) => symbol.id),
    callers: reached.map(({ node, from }): Call => ({ from: targetOf(node), to: targetOf(from) })),
    callees: distinct(callees.map(targetOf)),
    blastRadius: {
      results: callers.slice(0, LISTED).map(({ symbol }) => symbol.id),
      total: callers.length,
      files: files.slice(0, LISTED),
      files_total: files.length,
      ...(inside.size >= MAX_SYMBOLS && { partial: true }),
    },
  };
}

function usersOf(graph: Graph, node: Node): Step[] {
  return incoming(graph, node, USES);
}
