import { z } from 'zod';
import {
  answerText,
  budgetFor,
  checkoutInput,
  communities,
  EDGE_KINDS,
  pageLines,
  pathFilter,
  pathInput,
  runQuery,
  type Analyses,
  type AnalysisServices,
  type Graph,
  type GraphAnswer,
  type Query,
} from '../../code';
import { groupBy, sumOf } from '../../platform/collections';
import { parentOf } from '../../platform/paths';
import { operationsUsing } from '../../platform/registry/operation';
import { pageInput, pageOf, type Page } from '../../platform/registry/paging';
import type { Work } from '../../platform/slices';
import { counted } from '../../platform/wording';
import type { History } from '../history';
import type { Coverage } from '../model';
import { TIME_FORMS, timeInput } from '../../platform/times';
import {
  countsOf,
  countsText,
  netChangeLine,
  netChanges,
  type ChangeCounts,
  type NetChange,
} from '../evolution/net-changes';
import { readPeriod, withoutVisited } from '../evolution/period';

const MODES = ['recent', 'impact', 'churn', 'summary'] as const;
const USUAL_LIMIT = 30;
const NAMED_IN_SUMMARY = 5;
const USES = EDGE_KINDS.filter((kind) => kind !== 'imports');

export interface CommunityChanges extends ChangeCounts {
  community: string;
  /** Null for deleted files whose folder is in no community. */
  community_id: string | null;
  symbols: number;
  churn: number;
  /** The ids of those that changed most often. */
  most_changed: string[];
}

export interface Evolution extends GraphAnswer, Coverage, Page<NetChange | CommunityChanges> {
  mode: (typeof MODES)[number];
  from: string;
  to: string;
  counts: ChangeCounts;
}

export const getEvolution = operationsUsing<AnalysisServices & { history: History }>()({
  name: 'get_evolution',
  description:
    'Use to learn what changed in a period, symbol by symbol, uncommitted saves included: the ' +
    'latest, the most depended on, the most reworked, or a summary by community.',
  effect: 'reads',
  quotes: ['history'],
  input: {
    from: timeInput.describe(`${TIME_FORMS}.`),
    to: timeInput.optional().describe('Now by default.'),
    file_path: pathInput.optional().describe('Only this file or folder.'),
    mode: z.enum(MODES).default('recent'),
    ...pageInput(USUAL_LIMIT),
    ...checkoutInput,
  },
  run: (input, services, caller): Promise<Evolution> =>
    runQuery(input, services, caller, async (query) => {
      const { mode } = input;
      const { history, analyses } = services;
      const { start, episodes, from, to, coverage } = await readPeriod(query, history, input);
      const isWithin = pathFilter(query.checkout.root, input.file_path);
      // Between revisions, git has said which commits belong.
      const lived = start.commit ? episodes : await withoutVisited(query.checkout.root, episodes);
      const changes = await query.work(() =>
        netChanges(history.records, lived, ({ change }) => isWithin(change.path), {
          onlyWork: true,
        }),
      );
      const ranked = await RANKINGS[mode](changes, query, analyses);
      return { mode, from, to, counts: countsOf(changes), ...pageOf(ranked, input), ...coverage };
    }),
  toText(answer, input) {
    const { from, to, total, results, counts, notice } = answer;
    const period = `from ${from} to ${to}`;
    const lines = results.map((each) => ('id' in each ? netChangeLine(each) : communityLine(each)));
    return answerText(answer, [
      total === 0 ? `Nothing changed ${period}.` : `${countsText(counts)} ${period}:`,
      ...pageLines(lines, answer, input, budgetFor(input.limit, USUAL_LIMIT)),
      ...(notice ? [notice] : []),
    ]);
  },
});

type Ranked = readonly (NetChange | CommunityChanges)[];
type Ranking = (changes: NetChange[], query: Query, analyses: Analyses) => Ranked | Promise<Ranked>;

/** The changes come latest first, and ties stay so. */
const RANKINGS: Record<Evolution['mode'], Ranking> = {
  recent: (changes) => changes,
  churn: (changes) => byChurn(changes),
  impact: (changes, query) => query.work((graph) => byDependents(graph, changes)),
  summary: byCommunity,
};

function byChurn(changes: readonly NetChange[]): NetChange[] {
  return changes.toSorted((a, b) => b.churn - a.churn);
}

function* byDependents(graph: Graph, changes: readonly NetChange[]): Work<NetChange[]> {
  const weighed = [];
  for (const change of changes) {
    const node = graph.withId(change.id);
    const users = new Set(node && graph.incoming(node, USES).map((site) => site.node.row));
    if (node) users.delete(node.row);
    weighed.push({ ...change, dependents: users.size });
    yield;
  }
  return weighed.sort((a, b) => b.dependents - a.dependents);
}

async function byCommunity(
  changes: NetChange[],
  query: Query,
  analyses: Analyses,
): Promise<Ranked> {
  const all = changes.length > 0 ? await analyses.current(query.checkout, communities) : [];
  // A deleted file counts with the largest community in its folder.
  const homes = new Map(
    all
      .toReversed()
      .flatMap((community) =>
        community.files.flatMap(({ file_path }) => [
          [file_path, community] as const,
          [parentOf(file_path), community] as const,
        ]),
      ),
  );
  const groups = groupBy(
    changes,
    ({ file_path: path }) => homes.get(path) ?? homes.get(parentOf(path)),
  );
  const summaries = [...groups].map(([community, group]) => ({
    community: community?.label ?? 'Other files',
    community_id: community?.id ?? null,
    symbols: group.length,
    ...countsOf(group),
    churn: sumOf(group, ({ churn }) => churn),
    most_changed: byChurn(group)
      .slice(0, NAMED_IN_SUMMARY)
      .map(({ id }) => id),
  }));
  return summaries.sort((a, b) => b.symbols - a.symbols);
}

function communityLine(summary: CommunityChanges): string {
  const { community, churn, most_changed } = summary;
  const edits = counted(churn, 'edit');
  return `${community}: ${countsText(summary)} in ${edits}. Most: ${most_changed.join(', ')}`;
}
