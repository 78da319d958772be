import { clipped } from '../../platform/wording';
import { dependentsOf, USUAL_DEPTH } from './impact/reach';
import type { Graph, Node } from './reading/graph';
import type { Query, Work } from './reading/query';
import { outgoing } from './reading/steps';
import { countCertainties, neighbours, relatedSymbol, type Reached } from './reading/walk';
import { follow } from './relationships';
import type { ContextList, GraphContext, RelatedSymbol } from './results';
import { countsText, fitting, relatedLine, sameNameText, spanOf, symbolLine } from './text';

/** What the graph knows of one symbol, with each list cut to `limit`. */
export function* graphContext(
  query: Query,
  graph: Graph,
  node: Node,
  limit: number,
): Work<GraphContext> {
  const callers = yield* follow(graph, node, 'callers');
  const callees = (yield* follow(graph, node, 'callees')).all;
  const hierarchy = (yield* follow(graph, node, 'hierarchy')).all;
  const usages = (yield* follow(graph, node, 'type_usages')).all.filter(
    ({ edge }) => edge === 'uses_type',
  );
  const types = neighbours(node, outgoing(graph, node, ['uses_type']));
  const depth = query.depth(undefined, USUAL_DEPTH);
  const starts = graph.subtreeOf(node);
  const dependents = yield* dependentsOf(graph, { starts, depth, possible: 'likely' });
  const tests = dependents.filter((reached) => reached.node.file.isTest);
  const members = graph.childrenOf(node);

  const parent = graph.parentOf(node)?.symbol;
  const first = (all: Reached[]): RelatedSymbol[] => all.slice(0, limit).map(relatedSymbol);
  return {
    doc: graph.column<string>('SELECT doc FROM symbols WHERE id = ?', node.row)[0] ?? '',
    ...(parent && parent.kind !== 'module' && { parent }),
    members: members.slice(0, limit).map(({ symbol }) => symbol),
    callers: first(callers.all),
    callees: first(callees),
    hierarchy: first(hierarchy),
    types: first(types),
    type_usages: first(usages),
    tests: first(tests),
    totals: {
      members: members.length,
      callers: callers.all.length,
      callees: callees.length,
      hierarchy: hierarchy.length,
      types: types.length,
      type_usages: usages.length,
      tests: tests.length,
    },
    caller_counts: { ...countCertainties(callers.all), unresolved_calls: callers.unresolved },
  };
}

/** The lists that are not empty share `budget` characters. */
export function graphContextLines(context: GraphContext, budget: number): string[] {
  const { doc, totals, caller_counts: counts } = context;
  const share = budget / (Object.values(totals).filter((total) => total > 0).length || 1);
  const section = (list: ContextList, title: string, lines: string[], more: string): string[] => {
    const shown = fitting(lines, share);
    const left = totals[list] - shown.length;
    const items = left > 0 ? [...shown, `+${left} more: ${more}`] : shown;
    return [`${title}:`, ...items.map((line) => `  ${line}`)];
  };
  const related = (list: Exclude<ContextList, 'members'>, title: string, more: string): string[] =>
    totals[list] === 0
      ? []
      : section(list, `${title} (${totals[list]})`, context[list].map(relatedLine), more);

  const members = context.members.map((member) =>
    member.id.length > 200 ? symbolLine(member) : `${member.qualified_name} ${spanOf(member)}`,
  );
  const unresolved =
    counts.unresolved_calls > 0 ? `; ${sameNameText(counts.unresolved_calls)}` : '';
  const callers = `Callers (${countsText(counts)}${unresolved})`;
  return [
    ...(doc === '' ? [] : [clipped(doc.replace(/\s+/g, ' '), 400)]),
    ...(totals.members === 0
      ? []
      : section('members', `Members (${totals.members})`, members, 'get_file_outline')),
    ...section('callers', callers, context.callers.map(relatedLine), RELATIONSHIPS),
    ...related('callees', 'Callees', RELATIONSHIPS),
    ...related('hierarchy', 'Hierarchy', RELATIONSHIPS),
    ...related('types', 'Uses types', 'raise limit'),
    ...related('type_usages', 'Used as a type by', RELATIONSHIPS),
    ...related('tests', 'Tests that reach it', 'get_impact'),
  ];
}

const RELATIONSHIPS = 'analyze_relationships';
