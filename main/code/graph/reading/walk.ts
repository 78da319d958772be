import { byText } from '../../../platform/collections';
import type { Work } from '../../../platform/slices';
import { EDGE_KINDS, type Certainty } from '../../model';
import type { CertaintyCounts, RelatedSymbol } from '../results';
import { byPlace, sourceBeforeTests, type Node } from './graph';
import { MAX_GUESSES } from './possible-calls';
import { DOUBT, type Step } from './steps';

/** A symbol that a walk came to, with the best way there. Its `doubt` is that of the whole way. */
export interface Reached extends Step {
  from: Node;
  distance: number;
  lines: number[];
}

export interface Walk {
  starts: readonly Node[];
  depth: number;
  /** `arrival` says how the walk came to `node`. A start has none. */
  next: (node: Node, arrival?: Reached) => Step[];
  /** Steps with more doubt than this are not taken. */
  maxDoubt: number;
  /** Lists a start that the walk comes back to, as it does when a function calls itself. */
  listStarts?: boolean;
  /** Symbols known to be one step away, although no edge leads to them. */
  found?: readonly Reached[];
}

/**
 * Goes breadth first and lists each symbol once, nearest first. A surer way replaces a shorter
 * one, so that a guess never hides a fact.
 */
export function* walk(plan: Walk): Work<Reached[]> {
  const { starts, depth, next, maxDoubt, listStarts, found = [] } = plan;
  const startNodes = new Set(starts);
  const reached = new Map<Node, Reached>();
  let frontier = startNodes;

  for (let distance = 1; distance <= depth; distance++) {
    const arrivals = [...frontier].map((node) => ({ node, arrival: reached.get(node) }));
    frontier = new Set();
    for (const way of distance === 1 ? found : []) {
      if (arrive(reached, { ...way, lines: [...way.lines] })) frontier.add(way.node);
    }
    for (const { node: from, arrival } of arrivals) {
      for (const step of next(from, arrival)) {
        const isStart = startNodes.has(step.node);
        if (step.doubt > maxDoubt || (isStart && !listStarts)) continue;
        if (arrival && isFarFetched(arrival, step)) continue;
        const doubt = Math.max(step.doubt, arrival?.doubt ?? DOUBT.none);
        const taken = arrive(reached, wayOf(step, from, distance, doubt));
        if (taken && !isStart) frontier.add(step.node);
      }
      yield;
    }
    if (frontier.size === 0) break;
  }
  return [...reached.values()].sort(byRelevance);
}

/** Each neighbour once, in the order of a walk. */
export function neighbours(from: Node, steps: readonly Step[]): Reached[] {
  const reached = new Map<Node, Reached>();
  for (const step of steps) arrive(reached, wayOf(step, from, 1, step.doubt));
  return [...reached.values()].sort(byRelevance);
}

export function relatedSymbol(reached: Reached): RelatedSymbol {
  const { node, edge, direction, doubt, line, lines, distance, from, via, through } = reached;
  // A spread with fields after it makes V8 work out a new shape for each result.
  const related: RelatedSymbol = Object.assign({}, node.symbol, {
    edge,
    direction,
    certainty: certaintyOf(doubt),
    line,
    lines: lines.length === 1 ? [...lines] : [...new Set(lines)].sort((a, b) => a - b),
    distance,
    reached_from: from.symbol.id,
  });
  return via ? Object.assign(related, { via, through: through?.symbol.id }) : related;
}

export function certaintyOf(doubt: number): Certainty {
  return doubt === DOUBT.none ? 'confirmed' : 'possible';
}

export function countCertainties(all: readonly Reached[]): CertaintyCounts {
  const confirmed = all.filter(({ doubt }) => doubt === DOUBT.none).length;
  return { confirmed, possible: all.length - confirmed };
}

export function byRelevance(a: Reached, b: Reached): number {
  return (
    a.distance - b.distance ||
    a.doubt - b.doubt ||
    byText(b.direction, a.direction) ||
    sourceBeforeTests(a.node, b.node) ||
    EDGE_KINDS.indexOf(a.edge) - EDGE_KINDS.indexOf(b.edge) ||
    (a.direction === 'outgoing' ? byPlace(a.from, b.from) || a.line - b.line : 0) ||
    b.affinity - a.affinity ||
    byPlace(a.node, b.node)
  );
}

/** Naming every field gives all ways one shape, which V8 copies and reads much faster. */
function wayOf(step: Step, from: Node, distance: number, doubt: number): Reached {
  return {
    node: step.node,
    edge: step.edge,
    direction: step.direction,
    line: step.line,
    doubt,
    affinity: step.affinity,
    candidates: step.candidates,
    via: step.via,
    through: step.through,
    from,
    distance,
    lines: [step.line],
  } satisfies Record<keyof Reached, unknown>;
}

/** Guesses at common names, or one guess upon another, would reach most of any repository. */
function isFarFetched(arrival: Reached, step: Step): boolean {
  if ((arrival.candidates ?? 1) > MAX_GUESSES) return true;
  return arrival.doubt >= DOUBT.guess && (step.candidates ?? 1) > 1;
}

/** Returns whether this is the best way to its symbol so far. */
function arrive(reached: Map<Node, Reached>, way: Reached): boolean {
  const known = reached.get(way.node);
  const better = !known || compareWays(way, known) < 0;
  if (known && holdsSameSites(way, known)) {
    known.lines.push(way.line);
    way.lines = known.lines;
  }
  if (better) reached.set(way.node, way);
  return better;
}

function holdsSameSites(a: Reached, b: Reached): boolean {
  return a.from === b.from && a.doubt === b.doubt && a.distance === b.distance;
}

/** A full order, so that the way kept does not depend on the order of rows. */
function compareWays(a: Reached, b: Reached): number {
  return (
    a.doubt - b.doubt ||
    a.distance - b.distance ||
    byPlace(a.from, b.from) ||
    EDGE_KINDS.indexOf(a.edge) - EDGE_KINDS.indexOf(b.edge) ||
    a.line - b.line ||
    byText(a.through?.symbol.id ?? '', b.through?.symbol.id ?? '')
  );
}
