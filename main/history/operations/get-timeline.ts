import { z } from 'zod';
import { ANSWER_CHARACTERS, answerText, listLine, runQuery, symbolInput } from '../../code';
import { pageInput } from '../../platform/registry/paging';
import { counted } from '../../platform/wording';
import { idsIn, timelineEntryOf, versionsIn } from '../replay/timeline';
import { defineHistoryQuery, requireSubject } from './subject';
import { latestLines, latestOf, subjectLines, versionLine, withoutRepeatedPrompts } from './text';

export const getTimeline = defineHistoryQuery({
  name: 'get_timeline',
  description:
    'Use to learn when and why a symbol changed, and who changed it: each of its versions, ' +
    'through renames and moves. It also finds deleted symbols.',
  effect: 'reads',
  quotes: ['history'],
  input: {
    ...symbolInput,
    include_working_tree: z.boolean().default(true).describe('False leaves only commits.'),
    commits: z
      .int()
      .min(1)
      .max(10_000_000)
      .optional()
      .describe('Read this many past commits, to look further back.'),
    ...pageInput(200),
  },
  run: (input, services, caller) =>
    runQuery(input, services, caller, async (query) => {
      const { history } = services;
      const coverage = await history.caughtUpWithPast(query.checkout, input.commits);
      const { symbol, isDeleted, story } = requireSubject(
        query,
        history,
        input.symbol,
        input.file_path,
      );
      const versions = versionsIn(story).filter(
        ({ episode }) => input.include_working_tree || episode.kind === 'commit',
      );
      return {
        symbol,
        deleted: isDeleted,
        earlier_names: idsIn(story).filter((id) => id !== symbol.id),
        results: history.withPrompts(latestOf(versions, input).map(timelineEntryOf)),
        total: versions.length,
        ...coverage,
      };
    }),
  toText: (timeline, { offset }) =>
    answerText(timeline, [
      ...subjectLines(timeline, counted(timeline.total, 'version')),
      ...listLine('Earlier names', timeline.earlier_names, ANSWER_CHARACTERS / 10),
      ...latestLines(
        withoutRepeatedPrompts(timeline.results).map(versionLine),
        { ...timeline, offset },
        ANSWER_CHARACTERS,
      ),
    ]),
});
