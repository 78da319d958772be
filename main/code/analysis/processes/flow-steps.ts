/** What a flow is made of: the same steps, followed down from an entry point or up to one. */
import type { SymbolKind } from '../../model';
import type { Graph, Node } from '../../graph/reading/graph';
import {
  callersAmong,
  DOUBT,
  outgoing,
  reachableFrom,
  stepOf,
  type Step,
} from '../../graph/reading/steps';
import { entryKindOf, type EntryKind } from '../entry-points';

/** `script` is a file that nothing imports; `api` is public code that only outsiders call. */
export const PROCESS_KINDS = ['endpoint', 'main', 'command', 'handler', 'script', 'api'] as const;
export type ProcessKind = EntryKind | 'script' | 'api';

export const FLOW_DEPTH = 8;

const CALLABLE: ReadonlySet<SymbolKind> = new Set(['function', 'method']);
const PRIVATE_NAME = /^[_#]/;

/** Why a flow starts at `node`, if one does. */
export function processKindOf(graph: Graph, node: Node): ProcessKind | undefined {
  if (node.file.isTest) return undefined;
  return entryKindOf(graph, node) ?? rootKindOf(graph, node);
}

export function stepsFrom(graph: Graph, node: Node): Step[] {
  return graph.memo(findStepsFrom, node);
}

export function stepsInto(graph: Graph, node: Node): Step[] {
  return graph.memo(findStepsInto, node);
}

function rootKindOf(graph: Graph, node: Node): ProcessKind | undefined {
  const { kind, name } = node.symbol;
  if (kind === 'module') {
    const calls = stepsFrom(graph, node).filter(({ edge }) => edge === 'calls');
    const isImported = graph.incoming(node, ['imports']).some((site) => !site.node.file.isTest);
    const startsAnother = calls.some((step) => entryKindOf(graph, step.node));
    const runs = calls.some((step) => step.node.symbol.kind === 'function');
    return runs && !isImported && !startsAnother ? 'script' : undefined;
  }
  if (!CALLABLE.has(kind) || PRIVATE_NAME.test(name)) return undefined;
  const isPublic = node.exported || (kind === 'method' && graph.parentOf(node)?.exported);
  if (!isPublic || stepsInto(graph, node).some((step) => step.node !== node)) return undefined;
  return stepsFrom(graph, node).some(({ edge }) => edge === 'calls') ? 'api' : undefined;
}

function findStepsFrom(graph: Graph, node: Node): Step[] {
  const named = outgoing(graph, node, ['calls', 'references']).filter(
    (step) => step.doubt === DOUBT.none && runs(node, step.node, step),
  );
  // A class that handles a route does so through its methods.
  const actions = named
    .filter(({ edge }) => edge === 'references')
    .flatMap((step) => actionsOf(graph, step.node).map((action) => ({ ...step, node: action })));
  return [...reachableFrom(graph, node, named), ...actions]
    .filter((step) => !step.node.file.isTest && !isInert(graph, step))
    .map((step) => doubted(node, step));
}

function findStepsInto(graph: Graph, node: Node): Step[] {
  const owner = node.symbol.kind === 'method' ? graph.parentOf(node) : undefined;
  const routes = owner && !PRIVATE_NAME.test(node.symbol.name) ? graph.memo(routesTo, owner) : [];
  return callersAmong(graph, node, confirmedUsersOf)
    .filter((step) => runs(step.node, node, step))
    .concat(routes)
    .map((step) => doubted(step.node, step));
}

function confirmedUsersOf(graph: Graph, node: Node): Step[] {
  const sites = graph.incomingOutsideTests(node, ['calls', 'references']);
  return sites.filter(({ confirmed }) => confirmed).map((site) => stepOf(site, 'incoming'));
}

function routesTo(graph: Graph, type: Node): Step[] {
  return confirmedUsersOf(graph, type).filter(
    ({ node, edge }) => edge === 'references' && node.symbol.kind === 'endpoint',
  );
}

function actionsOf(graph: Graph, type: Node): Node[] {
  if (CALLABLE.has(type.symbol.kind)) return [];
  return graph
    .childrenOf(type)
    .filter(({ symbol }) => symbol.kind === 'method' && !PRIVATE_NAME.test(symbol.name));
}

/** A route also names its router and its schemas. */
function isInert(graph: Graph, { node, edge }: Step): boolean {
  const isValue = node.symbol.kind === 'constant' || node.symbol.kind === 'variable';
  return isValue && edge === 'references' && graph.outgoing(node, ['calls']).length === 0;
}

/** Naming a function hands it on to be run. Naming a class or a constant runs nothing. */
function runs(source: Node, target: Node, { edge }: Step): boolean {
  if (edge === 'calls' || source.symbol.kind === 'endpoint') return true;
  return CALLABLE.has(target.symbol.kind);
}

/** A route is sure to run its handler. Whoever else is handed a function may never call it. */
function doubted(source: Node, step: Step): Step {
  const isSure = step.edge === 'calls' || source.symbol.kind === 'endpoint';
  return isSure ? step : { ...step, doubt: DOUBT.dispatch };
}
