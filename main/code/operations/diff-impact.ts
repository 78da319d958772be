import { z } from 'zod';
import { fitting } from '../../platform/budget';
import { CairnError } from '../../platform/errors';
import { counted, withMore } from '../../platform/wording';
import { checkoutInput } from '../checkout';
import { runQuery } from '../graph/reading/query';
import type { DeletedSymbol, DiffImpact, RelatedSymbol } from '../graph/results';
import { addressOf, answerText, budgetFor, listLine, relatedLine, shortId } from '../graph/text';
import { brokenBy, brokenLine, type BrokenUses } from '../impact/broken';
import { changesIn, type FileChanges } from '../impact/changed-symbols';
import { reachBeyond, type CrossServiceImpact } from '../impact/cross-service-impact';
import { locateChanges } from '../impact/locate-changes';
import { patchRevisions } from '../impact/patch';
import { reachOf, USUAL_DEPTH } from '../impact/reach';
import { workingRevisions } from '../impact/revisions';
import { withBrokenUses } from '../impact/risk';
import { strandedUses } from '../impact/stranded-uses';
import { reachInput } from '../impact/symbol-impact';
import { reachLines, USUAL_LIMIT } from '../impact/text';
import { textFormatOf } from '../languages/text/formats';
import { defineForecastQuery, withInput } from '../merging/forecasts';
import type { MergeForecast } from '../merging/results';
import { forecastLines, titleOf } from '../merging/text';

const LIST_CHARACTERS = 1000;

export const getDiffImpact = defineForecastQuery({
  name: 'get_diff_impact',
  description:
    'Use before you commit: the uses that your uncommitted work breaks, here and on merging, what depends on ' +
    'it, the tests to run and a risk level. Also for a branch or a patch.',
  audience: 'core',
  effect: 'reads',
  input: {
    base: z.string().min(1).optional().describe('Count all work since this branch or commit.'),
    diff: z.string().optional().describe('Or a unified diff, applied or not.'),
    ...withInput,
    ...reachInput,
    ...checkoutInput,
  },
  run: (
    input,
    services,
    caller,
  ): Promise<DiffImpact & BrokenUses & CrossServiceImpact & { on_merge: MergeForecast[] }> =>
    runQuery(input, services, caller, async (query) => {
      const { base, diff, possible } = input;
      if ((base ?? input.with) !== undefined && diff !== undefined) {
        const message = `Both "${base === undefined ? 'with' : 'base'}" and "diff" are given.`;
        throw new CairnError('invalid_params', message, 'Give one of them.', { field: 'diff' });
      }
      const depth = query.depth(input.depth, USUAL_DEPTH);
      const { compared, revisions } = await (diff === undefined
        ? workingRevisions(query, base)
        : patchRevisions(query, diff));
      const files: FileChanges[] = [];
      for (const revision of revisions) files.push(await changesIn(query, revision));
      await query.checkFreshness();
      const uses = await brokenBy(query, services.analyses, revisions);

      const reach = await query.work(function* (graph) {
        const stranded = yield* strandedUses(graph, files);
        const { changed, doomed, deleted, gone, broken } = yield* locateChanges(
          graph,
          files,
          stranded,
        );
        const changed_files = files.map(({ revision: { path, change }, deleted }) => ({
          file_path: path,
          change,
          indexed: deleted.length > 0 || graph.fileAt(path) !== undefined,
        }));
        const starts = [...changed, ...doomed];
        const blindSpots = blindSpotsOf(files, changed_files, deleted);
        const named = [...gone, ...changed].filter(({ key }) => key !== '');
        const change = { starts, named, direction: 'upstream' as const, depth, possible, broken };
        return {
          compared,
          changed_files,
          changed_symbols: changed.map(({ symbol }) => symbol),
          deleted_symbols: deleted,
          ...(yield* reachOf(query, graph, { ...change, blindSpots }, input)),
        };
      });
      const impact = await reachBeyond(query, services.analyses, reach, input.limit);
      const on_merge = diff === undefined ? await services.forecasts.of(query, input.with) : [];
      const risk = on_merge.reduce(
        (sum, each) => withBrokenUses(sum, each.broken, `Merging ${titleOf(each)}`),
        withBrokenUses(impact.risk, uses.broken),
      );
      return { ...impact, ...uses, on_merge, risk };
    }),
  toText(impact, input) {
    const { compared, changed_files: files, changed_symbols: changed } = impact;
    const budget = budgetFor(input.limit, USUAL_LIMIT, LIST_CHARACTERS);
    const all = impact.on_merge.flatMap((each) => forecastLines(each, Boolean(input.with), budget));
    const merges = withMore(fitting(all, budget * 2), all.length, ' lines (raise limit)');
    if (files.length === 0)
      return answerText(impact, [`There is no change in ${compared}.`, ...merges]);
    const unindexed = files.filter(({ indexed }) => !indexed).map(({ file_path }) => file_path);
    return answerText(impact, [
      `Impact of ${compared}: ${counted(files.length, 'file')}`,
      ...brokenLines(impact, budget * 1.5),
      ...merges,
      ...listLine('Changed', changed.map(addressOf), budget * 1.5),
      ...deletedLines(impact.deleted_symbols, budget),
      ...listLine('Not in the graph', unindexed, budget / 2),
      ...reachLines(impact, input),
    ]);
  },
});

function blindSpotsOf(
  files: FileChanges[],
  listed: DiffImpact['changed_files'],
  deleted: DeletedSymbol[],
): string[] {
  const unindexed = listed.filter(
    ({ indexed, file_path }) => !indexed && !isDocument(file_path),
  ).length;
  const unfit = files.filter(({ revision }, index) => revision.lines && listed[index]?.indexed);
  return [
    unindexed > 0 && `The graph does not cover ${counted(unindexed, 'changed file')}.`,
    unfit.length > 0 && 'The diff does not fit the files, so its line numbers were used as given.',
    deleted.length > 0 && 'The users of deleted symbols were found by name, so some may be missed.',
  ].filter((spot) => spot !== false);
}

/** A program may well read a .txt file. */
function isDocument(path: string): boolean {
  return textFormatOf(path).isProse === true && !path.endsWith('.txt');
}

function brokenLines({ broken, unchecked }: BrokenUses, budget: number): string[] {
  const lines = broken.map((use) => `  ${brokenLine(use)}`);
  const shown = fitting(lines, budget);
  const heading = `Broken (types are not checked): ${counted(broken.length, 'use')}`;
  return [
    ...(lines.length > 0 ? [heading, ...shown, ...leftOut(lines, shown, '  ')] : []),
    ...listLine('Not checked for broken uses', unchecked, budget / 4),
  ];
}

function deletedLines(deleted: DeletedSymbol[], budget: number): string[] {
  const usersOf = (symbol: DeletedSymbol): RelatedSymbol[] => [
    ...symbol.callers,
    ...symbol.other_users,
  ];
  const used = deleted.filter((symbol) => usersOf(symbol).length > 0);
  const entries = used.map((symbol) => {
    const users = usersOf(symbol).map((user) => `  ${relatedLine(user)}`);
    const shown = fitting(users, budget / Math.min(used.length, 3));
    const heading = `Deleted, but still used: ${shortId(symbol.id)}`;
    return [heading, ...shown, ...leftOut(users, shown, '  ')].join('\n');
  });
  const shown = fitting(entries, budget * 2);
  const others = deleted.filter((symbol) => usersOf(symbol).length === 0);
  return [
    ...shown,
    ...leftOut(entries, shown, ''),
    ...listLine(
      'Deleted',
      others.map(({ id }) => shortId(id)),
      budget / 2,
    ),
  ];
}

function leftOut(all: string[], shown: string[], indent: string): string[] {
  return all.length > shown.length
    ? [`${indent}+${all.length - shown.length} more (raise limit)`]
    : [];
}
