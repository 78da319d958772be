/** What the window's feed of a whole repository reads. */
import { z } from 'zod';
import { isTextKind, runQuery } from '../../code';
import { prepared } from '../../platform/database/connection';
import { unifiedDiff } from '../../platform/diff';
import { moreLines, pageInput, pageOf } from '../../platform/registry/paging';
import { readPoint, requireEpisode } from '../asking';
import { defineHistoryQuery } from './subject';
import {
  headerOf,
  symbolOf,
  type ChangeRow,
  type EpisodeRow,
  type Records,
} from '../store/records';
import { timeInput } from '../../platform/times';

const NAMES_SHOWN = 3;

const listEpisodes = defineHistoryQuery({
  name: 'list_episodes',
  description: "Lists a repository's commits, saves and checkouts, the latest first.",
  audience: 'window',
  effect: 'reads',
  input: {
    kind: z.enum(['commit', 'working_tree', 'checkout']).optional(),
    from: timeInput.optional(),
    to: timeInput.optional(),
    ...pageInput(100),
  },
  run: (input, services, caller) =>
    runQuery(input, services, caller, async (query) => {
      const { history } = services;
      const { records } = history;
      const { repoId } = query.checkout;
      await history.caughtUpBriefly(query.checkout);
      const timeOf = async (field: 'from' | 'to', edge: 'start' | 'end') =>
        input[field] ? (await readPoint(query, history, input[field], { field, edge })).at : null;
      const [from, to] = [await timeOf('from', 'start'), await timeOf('to', 'end')];
      const sql = `SELECT id FROM history_episodes WHERE repo_id = @repoId AND NOT is_rewritten
        AND kind = coalesce(@kind, kind) AND time BETWEEN coalesce(@from, time) AND coalesce(@to, time)
        ORDER BY position DESC`;
      const ids = prepared<number>(records.database, sql)
        .pluck()
        .all({ repoId, from, to, kind: input.kind ?? null });
      const { results, total } = pageOf(ids, input);
      const rows = results.flatMap((id) => records.episode(id) ?? []);
      const activity = activityOf(records, repoId);
      return {
        results: history.withPrompts(rows.map((row) => summaryOf(records, row))),
        total,
        activity,
      };
    }),
  toText: (page, { offset }) =>
    [
      ...page.results.map(
        ({ episode_id, timestamp, kind, message, names }) =>
          `${episode_id} ${timestamp} ${kind}: ${message?.split('\n')[0] ?? names.join(', ')}`,
      ),
      ...moreLines(page, offset),
    ].join('\n'),
});

const getEpisodeChanges = defineHistoryQuery({
  name: 'get_episode_changes',
  description: 'Gives the symbols that one episode changed, each with its diff.',
  audience: 'window',
  effect: 'reads',
  input: { episode_id: z.int().min(1), ...pageInput(20) },
  run: (input, services, caller) =>
    runQuery(input, services, caller, ({ checkout }) => {
      const { records } = services.history;
      const episodeId = requireEpisode({ records }, checkout, input.episode_id).id;
      const entries = records.entries({ repoId: checkout.repoId, episodeId, withRewritten: true });
      const own = entries.map(({ change }) => change).filter(({ is_own }) => is_own);
      const page = pageOf(own.sort(codeFirst), input);
      const results = page.results.map((row) => {
        const [before, after] = [records.source(row.previous_version), records.source(row.version)];
        const diff = unifiedDiff(before ?? '', after ?? '', { startLine: row.start_line });
        return { symbol: symbolOf(row), change: row.change, diff };
      });
      return { episode_id: episodeId, results, total: page.total };
    }),
  toText: (page, { offset }) =>
    [
      ...page.results.map(({ change, symbol, diff }) => `${change} ${symbol.id}\n${diff}`),
      ...moreLines(page, offset),
    ].join('\n'),
});

export const feedOperations = [listEpisodes, getEpisodeChanges];

function summaryOf({ database, writes }: Records, row: EpisodeRow) {
  const own = 'FROM history_changes WHERE episode_id = ? AND is_own';
  const names = `SELECT qualified_name ${own} ORDER BY kind = 'module' LIMIT ${NAMES_SHOWN}`;
  return {
    ...headerOf({ ...row, request: writes.requestOf(row.id) }),
    names: prepared<string>(database, names).pluck().all(row.id),
    changes_total: prepared<number>(database, `SELECT count(*) ${own}`).pluck().get(row.id) ?? 0,
  };
}

/** Each minute in which something happened, with its commits and its saves. */
function activityOf({ database }: Records, repoId: string): [number, number, number][] {
  const sql = `SELECT time / 60000 * 60000 AS minute, sum(kind = 'commit'), sum(kind = 'working_tree')
    FROM history_episodes WHERE repo_id = ? AND NOT is_rewritten GROUP BY minute ORDER BY minute`;
  return prepared<[number, number, number]>(database, sql).raw().all(repoId);
}

/** A long passage of a document would push the change itself out of sight. */
function codeFirst(a: ChangeRow, b: ChangeRow): number {
  const isText = (row: ChangeRow): number => Number(isTextKind(symbolOf(row).kind));
  return isText(a) - isText(b);
}
