/** What each relation of analyze_relationships means, as the steps that lead from a symbol. */
import { TYPE_KINDS, type Graph, type Node } from './reading/graph';
import {
  calleesOf,
  callersOf,
  constructorsOf,
  incoming,
  outgoing,
  stepOf,
  SUBTYPE_EDGES,
  type Step,
} from './reading/steps';
import type { Reached } from './reading/walk';
import type { EdgeKind } from '../model';

export type Relation = (graph: Graph, node: Node, arrival?: Reached) => Step[];

export const RELATIONS = {
  callers: callersOf,
  callees: (graph, node) =>
    [node, ...constructorsOf(graph, node)]
      .flatMap((each) => calleesOf(graph, each))
      .filter((step) => step.edge === 'calls' || isCallback(step.node, node)),
  hierarchy: (graph, node, arrival) =>
    bothWays(graph, node, [...SUBTYPE_EDGES, 'overrides'], arrival),
  overrides: (graph, node, arrival) =>
    withMembers(graph, node).flatMap((each) => bothWays(graph, each, ['overrides'], arrival)),
  imports: (graph, node) =>
    graph.leaving(node.file, ['imports']).map((site) => stepOf(site, 'outgoing')),
  importers: importersOf,
  type_usages: (graph, node) =>
    TYPE_KINDS.has(node.symbol.kind)
      ? incoming(graph, node, ['uses_type', 'references', ...SUBTYPE_EDGES])
      : incoming(graph, node, ['uses_type']),
} satisfies Record<string, Relation>;

export type RelationName = keyof typeof RELATIONS;

/** Reading a constant is no call, nor is a class's mention of its own member. */
function isCallback(referenced: Node, holder: Node): boolean {
  const { kind } = referenced.symbol;
  if (TYPE_KINDS.has(holder.symbol.kind) && referenced.parentRow === holder.row) return false;
  return kind === 'function' || kind === 'method' || kind === 'class';
}

/** Having gone up it keeps going up, or siblings would pass for ancestors. */
function bothWays(graph: Graph, node: Node, kinds: EdgeKind[], arrival?: Reached): Step[] {
  return [
    ...(arrival?.direction === 'incoming' ? [] : outgoing(graph, node, kinds)),
    ...(arrival?.direction === 'outgoing' ? [] : incoming(graph, node, kinds)),
  ];
}

function withMembers(graph: Graph, node: Node): Node[] {
  return TYPE_KINDS.has(node.symbol.kind) ? [node, ...graph.membersOf(node)] : [node];
}

function importersOf(graph: Graph, node: Node, arrival?: Reached): Step[] {
  if (node.symbol.kind === 'module' || arrival) {
    return graph
      .withFields(graph.inFile(node.file))
      .flatMap((each) => incoming(graph, each, ['imports']));
  }
  // A member comes with its class, and `import shelf` brings in the `shelf.pop` that a file uses.
  const imported = topLevelOf(graph, node);
  const users = graph.incoming(imported, ['calls', 'references', 'uses_type', ...SUBTYPE_EDGES]);
  const usingFiles = new Set(users.map((site) => site.node.file));
  const module = graph.parentOf(imported);
  const ofModule = module ? incoming(graph, module, ['imports']) : [];
  return incoming(graph, imported, ['imports']).concat(
    ofModule.filter((step) => usingFiles.has(step.node.file)),
  );
}

function topLevelOf(graph: Graph, node: Node): Node {
  const parent = graph.parentOf(node);
  return parent && parent.symbol.kind !== 'module' ? topLevelOf(graph, parent) : node;
}
