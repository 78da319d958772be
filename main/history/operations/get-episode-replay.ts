import { z } from 'zod';
import {
  ANSWER_CHARACTERS,
  answerText,
  runQuery,
  symbolId,
  symbolInput,
  type Query,
} from '../../code';
import { pageInput } from '../../platform/registry/paging';
import { counted } from '../../platform/wording';
import type { History } from '../history';
import type { EpisodeRow } from '../store/records';
import { Replay, type ReplayEpisode } from '../replay/replay';
import { timeInput } from '../../platform/times';
import { readSpan } from './span';
import { defineHistoryQuery, requireSubject, type Subject } from './subject';
import {
  changedLines,
  episodeLine,
  latestLines,
  latestOf,
  subjectLines,
  withoutRepeatedPrompts,
} from './text';

export const getEpisodeReplay = defineHistoryQuery({
  name: 'get_episode_replay',
  description:
    'Use before reworking a symbol: every save and commit of it with diffs, and what was tried ' +
    'and backed out.',
  effect: 'reads',
  input: {
    ...symbolInput,
    from: timeInput.optional().describe('Such as 7d ago, a date or a revision.'),
    to: timeInput.optional(),
    include_working_tree: z.boolean().default(true),
    compress: z.boolean().default(true),
    ...pageInput(1000),
  },
  run: (input, services, caller) =>
    runQuery(input, services, caller, async (query) => {
      const { history } = services;
      const coverage = await history.caughtUpWithPast(query.checkout);
      const span = await readSpan(query, history, input);
      const subject = requireSubject(query, history, input.symbol, input.file_path);
      const { symbol, story } = subject;

      const replay = new Replay(history.records, story);
      const saves = input.compress ? [] : savesOf(history, query.checkout.repoId, subject);
      const hash = story.length === 0 && saves.length > 0 ? await hashNow(query, subject) : null;
      const options = { ...span, withSaves: input.include_working_tree, compress: input.compress };
      const scenes = replay.scenes(saves, { path: symbol.file_path, hash }, options);
      const deadEnds = history.deadEnds.inStory(query.checkout, symbol.id, story);
      const episodes = history.withPrompts(replay.episodesOf(latestOf(scenes, input), deadEnds));
      return { symbol, deleted: subject.isDeleted, episodes, total: scenes.length, ...coverage };
    }),
  toText: (replay, { offset }) =>
    answerText(replay, [
      ...subjectLines(replay, counted(replay.total, 'episode')),
      ...latestLines(
        withoutRepeatedPrompts(replay.episodes).map(episodeText),
        { ...replay, offset },
        ANSWER_CHARACTERS,
      ),
    ]),
});

function savesOf(
  { records }: History,
  repoId: string,
  { symbol, story }: Subject,
): [string, EpisodeRow][] {
  const paths = new Set([symbol.file_path, ...story.map(({ change }) => change.path)]);
  return [...paths].flatMap((path) =>
    records.savesOf(repoId, path).map((save): [string, EpisodeRow] => [path, save]),
  );
}

async function hashNow(query: Query, { symbol }: Subject): Promise<string | null> {
  const path = symbol.file_path;
  const text = await query.source(path);
  const symbols = await query.services.checkouts.symbolsOf(path, text, query.signal);
  const own = symbols.find(({ key }) => symbolId(path, key) === symbol.id);
  return (own?.kind === 'module' ? own.ownHash : own?.astHash) ?? null;
}

function episodeText(episode: ReplayEpisode): string {
  const { narrative_hint, change, previous_id, dead_end, returns_to, diff } = episode;
  const marks = [
    change !== 'changed' && change,
    previous_id && `from ${previous_id}`,
    returns_to && `back to #${returns_to}`,
    dead_end && 'dead end',
  ].filter(Boolean);
  const what = narrative_hint + (marks.length > 0 ? ` (${marks.join(', ')})` : '');
  return [episodeLine(episode, what), ...changedLines(diff)].join('\n');
}
