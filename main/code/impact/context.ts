import { fitting } from '../../platform/budget';
import type { Work } from '../../platform/slices';
import { clipped, withMore } from '../../platform/wording';
import { follow } from '../graph/follow';
import type { Graph, Node } from '../graph/reading/graph';
import type { Query } from '../graph/reading/query';
import { outgoing } from '../graph/reading/steps';
import { countCertainties, neighbours, relatedSymbol, type Reached } from '../graph/reading/walk';
import type { ContextList, GraphContext, RelatedSymbol } from '../graph/results';
import { countsText, listLine, relatedLine, sameNameText, spanOf } from '../graph/text';
import type { EdgeKind } from '../model';
import { mentionLines, mentionsIn } from '../references/mentions';
import { unreadIn } from '../references/unread';
import { testLines, testsFor } from '../test-selection/tests-to-run';

interface Section {
  list: Exclude<ContextList, 'members' | 'tests'>;
  title: string;
  usual?: EdgeKind;
}

const MAX_DOC_LENGTH = 400;
const SECTIONS: Section[] = [
  { list: 'callees', title: 'Callees' },
  { list: 'hierarchy', title: 'Hierarchy' },
  { list: 'types', title: 'Uses types', usual: 'uses_type' },
  { list: 'type_usages', title: 'Used as a type by', usual: 'uses_type' },
];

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
  const starts = graph.withFields(graph.subtreeOf(node));
  const { tests_total, ...tests } = yield* testsFor(query, graph, starts, { limit });
  const members = graph.membersOf(node);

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
    ...tests,
    ...(yield* mentionsIn(graph, node)),
    ...unreadIn(graph),
    totals: {
      members: members.length,
      callers: callers.all.length,
      callees: callees.length,
      hierarchy: hierarchy.length,
      types: types.length,
      type_usages: usages.length,
      tests: tests_total,
    },
    caller_counts: { ...countCertainties(callers.all), unresolved_calls: callers.unresolved },
  };
}

/** The lists that are not empty share `budget` characters. */
export function graphContextLines(context: GraphContext, budget: number): string[] {
  const { doc, totals, caller_counts: counts } = context;
  const share = budget / (Object.values(totals).filter((total) => total > 0).length || 1);
  const section = ({ list, title, usual }: Section): string[] => {
    const shown = fitting(
      context[list].map((related) => relatedLine(related, usual)),
      share,
    );
    return [`${title}:`, ...withMore(shown, totals[list]).map((line) => `  ${line}`)];
  };

  const members = context.members.map((member) => `${member.name} ${spanOf(member)}`);
  const unresolved =
    counts.unresolved_calls > 0 ? `; ${sameNameText(counts.unresolved_calls)}` : '';
  return [
    ...(doc === '' ? [] : [clipped(doc.replace(/\s+/g, ' '), MAX_DOC_LENGTH)]),
    ...listLine('Members', members, share, totals.members),
    ...section({
      list: 'callers',
      title: `Callers (${countsText(counts)}${unresolved})`,
    }),
    ...mentionLines(context),
    ...SECTIONS.filter(({ list }) => totals[list] > 0).flatMap((each) =>
      section({ ...each, title: `${each.title} (${totals[each.list]})` }),
    ),
    ...testLines(context, share),
  ];
}
