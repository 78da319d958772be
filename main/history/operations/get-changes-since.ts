import {
  answerText,
  budgetFor,
  checkoutInput,
  pageLines,
  pathFilter,
  pathInput,
  runQuery,
  type GraphAnswer,
} from '../../code';
import { prepared } from '../../platform/database/connection';
import { pageInput, pageOf, type Page } from '../../platform/registry/paging';
import { pointInput } from '../asking';
import type { Coverage } from '../model';
import { defineHistoryQuery } from './subject';
import type { Entry, Records } from '../store/records';
import { countsOf, countsText, netChangeLine, netChanges } from '../evolution/net-changes';
import type { ChangeCounts, NetChange } from '../evolution/net-changes';
import { readPeriod } from '../evolution/period';

export interface ChangesSince extends GraphAnswer, Coverage, Page<NetChange> {
  counts: ChangeCounts;
  /** For `since`, the next time. */
  cursor: string;
}

const USUAL_LIMIT = 50;

export const getChangesSince = defineHistoryQuery({
  name: 'get_changes_since',
  description:
    'Use when you come back to a repository, or to keep up with other agents: the symbols that ' +
    'differ now from then, and a cursor for the next call.',
  effect: 'reads',
  quotes: ['history'],
  input: {
    since: pointInput.describe('A time, a git revision, an episode id or the last cursor.'),
    file_path: pathInput.optional().describe('Only this file or folder.'),
    ...pageInput(USUAL_LIMIT),
    ...checkoutInput,
  },
  run: (input, services, caller): Promise<ChangesSince> =>
    runQuery(input, services, caller, async (query) => {
      const { history } = services;
      const { records } = history;
      const { start, episodes, from, coverage } = await readPeriod(
        query,
        history,
        { from: input.since },
        'since',
      );
      const latest = lastEpisodeOf(records, query.checkout.repoId);
      const isWithin = pathFilter(query.checkout.root, input.file_path);
      // Since a revision, the commits after it are the changes, whenever their saves were made.
      const isNews = (entry: Entry): boolean =>
        (start.commit !== undefined && !start.episode) ||
        !wasSavedBy(records, start.position, entry);
      const all = await query.work(() =>
        netChanges(records, episodes, (entry) => isWithin(entry.change.path) && isNews(entry)),
      );
      const changes = all.filter(({ change }) => change !== 'reverted');
      const cursor = String(latest ?? from);
      return { ...pageOf(changes, input), counts: countsOf(changes), cursor, ...coverage };
    }),
  toText: (answer, input) =>
    answerText(answer, [
      answer.total === 0 ? 'Nothing has changed.' : `${countsText(answer.counts)}:`,
      ...pageLines(
        answer.results.map(netChangeLine),
        answer,
        input,
        budgetFor(input.limit, USUAL_LIMIT),
      ),
      ...(answer.notice ? [answer.notice] : []),
      `Next time, pass since "${answer.cursor}".`,
    ]),
});

/** Ids do not give the order, since past commits are recorded last. */
function lastEpisodeOf({ database }: Records, repoId: string): number | undefined {
  const sql = 'SELECT id FROM history_episodes WHERE repo_id = ? ORDER BY position DESC LIMIT 1';
  return prepared<number>(database, sql).pluck().get(repoId);
}

/** Whether a commit only records what the last save before that position had already written. */
function wasSavedBy(records: Records, position: number, { episode, change }: Entry): boolean {
  if (episode.kind !== 'commit' || episode.root === null) return false;
  const sql = `SELECT episode.kind = 'working_tree' AND ast_hash IS @hash
    FROM history_changes AS change CROSS JOIN history_episodes AS episode ON episode.id = episode_id
    WHERE change.repo_id = @repoId AND lineage = @lineage AND root = @root AND position < @before
    ORDER BY position DESC LIMIT 1`;
  const { repo_id: repoId, root } = episode;
  const values = { repoId, root, lineage: change.lineage, hash: change.ast_hash };
  const statement = prepared<number>(records.database, sql).pluck();
  return [position + 1, episode.position].every((before) => statement.get({ ...values, before }));
}
