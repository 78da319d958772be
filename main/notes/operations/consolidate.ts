import { z } from 'zod';
import { isoTime } from '../../platform/clock';
import { groupBy } from '../../platform/collections';
import { CairnError } from '../../platform/errors';
import { operationsUsing } from '../../platform/registry/operation';
import { pageInput, pageOf } from '../../platform/registry/paging';
import type { Consolidator, Run } from '../authoring/consolidation/consolidator';
import {
  pairOf,
  reportLines,
  reportOf,
  reviewLines,
  type Report,
  type ReviewPair,
} from '../authoring/consolidation/report';
import { KEEP_CHOICES } from '../authoring/consolidation/reviews';
import { listed } from '../listed';
import type { Brain } from '../sources/brain/brain';
import type { Brains } from '../sources/brain/brains';
import { scopeInput } from '../sources/brain/memories/inputs';
import type { BrainView } from '../sources/brain/view';

const defineOperation = operationsUsing<{ brains: Brains; consolidator: Consolidator }>();

export interface Consolidation extends Report {
  dry_run: boolean;
  /** The lists say what was taken back. */
  undone: boolean;
  /** What came of each entry of `settle`. */
  settled: string[];
  /** Pairs from earlier runs that nobody has settled. */
  waiting: ReviewPair[];
  warnings: string[];
}

const scope = scopeInput.optional().describe('Only this brain. By default both.');

const settlement = z.object({
  pair: z.array(z.string().min(1)).length(2),
  keep: z.enum(KEEP_CHOICES),
  text: z.string().trim().min(1).optional().describe('A combined text for the one that is kept.'),
});

const consolidate = defineOperation({
  name: 'consolidate',
  description:
    'Use to tidy the brain: archives what its ttl_days has ended, promotes what is used, merges ' +
    'exact duplicates and learns synonyms. Unused memories and near-duplicates it only proposes; ' +
    'settle decides a pair. It can be previewed and undone.',
  effect: 'writes',
  quotes: ['brain'],
  prose: ['settle'],
  input: {
    dry_run: z.boolean().default(false),
    scope,
    undo: z.boolean().default(false).describe('Take back the last run, or run_id, instead.'),
    run_id: z.string().min(1).optional(),
    settle: z.array(settlement).optional().describe('Decide these pairs instead.'),
  },
  async run(input, { brains, consolidator }, caller): Promise<Consolidation> {
    const { dry_run, undo, run_id, settle = [], agent_id: author = caller.agentId } = input;
    if ([dry_run, undo, settle.length].filter(Boolean).length > 1) {
      throw invalid('dry_run, undo and settle exclude each other.', 'Give only one of them.');
    }
    if (run_id && !undo) throw invalid('run_id names a run to undo.', 'Give undo: true with it.');
    const view = await brains.view(input, caller);
    const chosen = view.brainsIn(input.scope);

    const settled: string[] = [];
    for (const each of settle) settled.push(settlePair(view, consolidator, each, author));
    let run: Run = { runId: null, parts: [] };
    if (undo) run = await consolidator.undo(chosen, run_id, author);
    else if (settle.length === 0) {
      run = await consolidator.run(chosen, { dryRun: dry_run, startedBy: 'request', author });
    }

    const report = reportOf(run, dry_run);
    const found = new Set(report.review.map(({ pair }) => pair.join('\n')));
    const waiting = chosen
      .flatMap((brain) => consolidator.reviews.openIn(brain).map((each) => pairOf(brain, each)))
      .filter(({ pair }) => !found.has(pair.join('\n')));
    return {
      ...report,
      dry_run,
      undone: undo,
      settled,
      waiting,
      warnings: chosen.flatMap(warningsOf),
    };
  },
  toText: (result) =>
    [
      ...(result.settled.length > 0 ? result.settled : [headline(result)]),
      ...reportLines(result),
      ...reviewLines(result.undone ? result.waiting : [...result.review, ...result.waiting]),
      ...listed('Unused, and kept unless you forget them', result.unused, ({ id }) => id),
      ...listed('Left alone', result.warnings),
    ].join('\n'),
});

const listConsolidations = defineOperation({
  name: 'list_consolidations',
  description:
    'Lists the recent consolidations that changed something, newest first, each with what it did. ' +
    'consolidate with undo and run_id takes one back.',
  audience: 'window',
  effect: 'reads',
  input: { scope, ...pageInput(10) },
  async run(input, { brains, consolidator }, caller) {
    const chosen = (await brains.view(input, caller)).brainsIn(input.scope);
    const records = consolidator.records.runsOf(chosen.map(({ id }) => id));
    const { results, total } = pageOf([...groupBy(records, ({ run_id }) => run_id)], input);
    const runs = results.map(([run_id, own]) => {
      const parts = own.map(({ brain, changes }) => ({ brain: brains.open(brain), changes }));
      return {
        ...reportOf({ runId: run_id, parts }),
        run_id,
        timestamp: isoTime(own[0]!.at),
        started_by: own[0]!.started_by,
        can_undo: own.some(({ undone_at }) => undone_at === null),
      };
    });
    return { results: runs, total };
  },
  toText: ({ results }) =>
    results
      .flatMap((run) => [
        `${run.run_id} at ${run.timestamp} (${run.can_undo ? run.started_by : 'undone'})`,
        ...reportLines(run),
      ])
      .join('\n') || 'No consolidation has changed anything yet.',
});

export const consolidationOperations = [consolidate, listConsolidations];

function invalid(message: string, fix: string): CairnError {
  return new CairnError('invalid_params', message, fix);
}

function settlePair(
  view: BrainView,
  { reviews }: Consolidator,
  { pair, keep, text }: z.output<typeof settlement>,
  author: string | undefined,
): string {
  if (keep === 'both' && text !== undefined) {
    throw invalid('A combined text is for one memory.', 'Keep first or second.');
  }
  const [first, second] = [view.require(pair[0]!), view.require(pair[1]!)];
  const brain = view.brainOf(first);
  const paths = brain === view.brainOf(second) ? [first.path, second.path] : [];
  const review = reviews.openIn(brain).find((each) => {
    return paths.includes(each.first) && paths.includes(each.second);
  });
  if (!review) {
    const message = `${first.id} and ${second.id} are not waiting for review.`;
    throw new CairnError('not_found', message, 'Give a pair as consolidate lists it.');
  }
  const asGiven = { ...review, first: first.path, second: second.path };
  return reviews.settle(brain, asGiven, { keep, text }, author).message;
}

function warningsOf(brain: Brain): string[] {
  const broken = brain.documents().filter(({ warning, kind }) => warning && kind !== 'wiki');
  const { synonymsWarning } = brain.meta;
  return [
    ...broken.map(({ id, warning }) => `${id}: ${warning}`),
    ...(synonymsWarning ? [synonymsWarning] : []),
  ];
}

function headline(result: Consolidation): string {
  if (result.undone) return `Took back ${result.run_id}, which had done this.`;
  if (reportLines(result).length + result.review.length === 0) return 'There is nothing to change.';
  if (result.dry_run) return 'A run would do this. Nothing was changed.';
  return `Consolidated as ${result.run_id}. Pass undo: true to take it back.`;
}
