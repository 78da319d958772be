import type { Work } from '../../platform/slices';
import { clipped } from '../../platform/wording';
import { byPlace, TYPE_KINDS, type Graph, type Node } from '../graph/reading/graph';
import { callersOf, DOUBT, incoming, SUBTYPE_EDGES, type Step } from '../graph/reading/steps';
import { neighbours, type Reached } from '../graph/reading/walk';
import { linesOf, requestsTo } from './requests';
import { runnableTests } from './test-files';
import { usesByName } from './uses-by-name';

/** A way from a subject up to a symbol that may run it. */
export interface Trail {
  node: Node;
  /** From 0 to 1. It orders trails, and is no probability. */
  weight: number;
  reason: string;
  /** A subject itself has none. */
  reached?: Reached;
  /** The override that it leaves through a base. Of all who call the base, its own tests run it. */
  override?: Node;
}

interface Link {
  step: Step;
  weight: number;
  /** For a link that explains a test better than its caller does. */
  reason?: string;
}

/** What is left of a trail's weight after each kind of step. */
const KEPT = {
  call: 0.8,
  dispatch: 0.6,
  guess: 0.6,
  /** Few calls on an object run a function that is no method. */
  bareGuess: 0.2,
  type: 0.4,
  subtype: 0.7,
  /** To the class of a method that only a framework calls, or to the function around a closure. */
  holder: 0.7,
  /** To the class of a method whose callers are known. */
  bystander: 0.15,
  import: 0.3,
  name: 0.5,
};
const SUPER_CALL = /\b(?:super(?:\([^()]*\))?\.|parent::|base\.)(\w+)/;
const LEAST_WEIGHT = 0.01;
const WORTH_FOLLOWING = 0.35;
/** In links followed. It keeps a much used symbol as quick as any other. */
const EFFORT = 500;
const VISIT_COST = 5;
const EFFORT_WITHOUT_TESTS = 3;
/** These steps read files. */
const MAX_ENDPOINTS = 24;
const MAX_NAMES = 5;

/**
 * The trails that end in test code, the heaviest first. It always follows the heaviest, until the rest
 * are far lighter than a test that it has found, or it has spent its effort.
 */
export function* trailsToTests(graph: Graph, subjects: readonly Node[]): Work<Trail[]> {
  const best = new Map<Node, Trail>(
    subjects.map((node) => [node, { node, weight: 1, reason: 'itself' }]),
  );
  const open = new Set(best.values());
  let [endpoints, names] = [MAX_ENDPOINTS, MAX_NAMES];
  let [spent, found] = [-VISIT_COST * subjects.length, 0];
  while (open.size > 0) {
    const trail = heaviestOf(open);
    const isSpent = spent > EFFORT * (found > 0 ? 1 : EFFORT_WITHOUT_TESTS);
    if (trail.weight < found * WORTH_FOLLOWING || (isSpent && trail.reached)) break;
    open.delete(trail);
    const { node } = trail;
    const links = linksInto(graph, node, node === subjects[0]);
    const isUnused = links.every(({ step }) => step.edge === 'contains');
    if (node.symbol.kind === 'endpoint' && endpoints-- > 0) {
      for (const { holder, line, url, weight } of yield* requestsTo(graph, node)) {
        const reason = `requests ${clipped(url, 60)}`;
        links.push({ step: guessAt(holder, line), weight, reason });
      }
    } else if (!node.isTest && (isUnused || node === subjects[0]) && names-- > 0) {
      const uses = yield* usesByName(graph, node);
      for (const { holder, line } of uses) {
        links.push({ step: guessAt(holder, line), weight: KEPT.name, reason: 'may reach it' });
      }
    }

    // One much used name on the way must not end the search.
    spent += VISIT_COST + Math.min(links.length, EFFORT / 5);
    for (const link of links) {
      const weight = trail.weight * link.weight;
      const known = best.get(link.step.node);
      if (weight < LEAST_WEIGHT || (known && known.weight >= weight)) continue;
      const next = extended(trail, link, weight);
      if (known) open.delete(known);
      best.set(next.node, next);
      if (next.node.isTest) found = Math.max(found, weight);
      if (!isTestCase(graph, next.node)) open.add(next);
    }
    yield;
  }
  return [...best.values()]
    .filter(({ node }) => node.isTest)
    .sort((a, b) => b.weight - a.weight || byPlace(a.node, b.node));
}

function linksInto(graph: Graph, node: Node, isSubject: boolean): Link[] {
  const weighed = (steps: Step[], weight: number): Link[] =>
    steps.map((step) => ({ step, weight }));
  const { kind } = node.symbol;
  if (kind === 'module') return weighed(incoming(graph, node, ['imports']), KEPT.import);

  const holder = graph.parentOf(node);
  // A class's body that names its own method does not run it.
  const owner = kind === 'method' ? holder : node;
  const callers = callersOf(graph, node).filter(
    (step) => step.node !== node && step.node !== owner,
  );
  // A name that is called on unknown objects all over is most likely a library's.
  const guesses = callers.filter(({ doubt }) => doubt >= DOUBT.guess).length;
  const guess = (kind === 'function' ? KEPT.bareGuess : KEPT.guess) / (1 + guesses / 100);
  const links = callers.map((step) => ({ step, weight: weightOf(step, guess) }));
  if (TYPE_KINDS.has(kind)) {
    links.push(...weighed(incoming(graph, node, SUBTYPE_EDGES), KEPT.subtype));
    links.push(...weighed(incoming(graph, node, ['uses_type']), KEPT.type));
  }
  if (holder && holder.key !== '' && holder.symbol.kind !== 'namespace' && kind !== 'endpoint') {
    const isCalled =
      callers.some(({ doubt }) => doubt === DOUBT.none) &&
      !(isSubject && extendsLibrary(graph, node));
    const step: Step = { ...guessAt(holder, node.symbol.start_line), edge: 'contains' };
    links.push({ step, weight: isCalled ? KEPT.bystander : KEPT.holder });
  }
  return links;
}

/** Whether it overrides a library's method, which that library then calls too. */
function extendsLibrary(graph: Graph, node: Node): boolean {
  if (graph.outgoing(node, ['overrides']).length > 0) return false;
  const { name, start_line, end_line } = node.symbol;
  const source = graph.memo(linesOf, node.file).slice(start_line - 1, end_line);
  return source.some((line) => SUPER_CALL.exec(line)?.[1] === name);
}

function weightOf({ doubt, candidates = 1 }: Step, guess: number): number {
  if (doubt === DOUBT.none) return KEPT.call;
  return doubt === DOUBT.dispatch ? KEPT.dispatch : guess / Math.sqrt(candidates);
}

function extended(trail: Trail, { step, reason }: Link, weight: number): Trail {
  const [reached] = neighbours(trail.node, [step]) as [Reached];
  reached.distance += trail.reached?.distance ?? 0;
  reached.doubt = Math.max(step.doubt, trail.reached?.doubt ?? DOUBT.none);
  const isWithinTests = trail.node.isTest && trail.reached;
  return {
    node: step.node,
    weight,
    reached,
    override: trail.override ?? (isShared(step) ? trail.node : undefined),
    reason: reason ?? (isWithinTests && trail.reason !== 'calls it' ? trail.reason : how(reached)),
  };
}

function isShared({ via, candidates = 1 }: Step): boolean {
  return via === 'override' || via === 'interface' || candidates > 1;
}

function how({ distance, doubt, edge, from }: Reached): string {
  if (distance > 1) return `${doubt ? 'possibly ' : ''}via ${clipped(from.symbol.name, 40)}`;
  if (doubt) return 'may call it';
  return edge === 'calls' ? 'calls it' : 'uses it';
}

function guessAt(node: Node, line: number): Step {
  return { node, edge: 'references', direction: 'incoming', line, doubt: DOUBT.guess, affinity: 0 };
}

/** Only its runner calls it, so a trail ends there. */
function isTestCase(graph: Graph, { file, symbol }: Node): boolean {
  const isCallable = symbol.kind === 'function' || symbol.kind === 'method';
  // In `conftest.py`, `test_user` is a fixture.
  return isCallable && /^test/i.test(symbol.name) && runnableTests(graph).has(file.row);
}

function heaviestOf(trails: ReadonlySet<Trail>): Trail {
  let heaviest: Trail | undefined;
  for (const each of trails) {
    const lead = heaviest ? each.weight - heaviest.weight || byPlace(heaviest.node, each.node) : 1;
    if (lead > 0) heaviest = each;
  }
  return heaviest as Trail;
}
