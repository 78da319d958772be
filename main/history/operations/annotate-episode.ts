import { z } from 'zod';
import { nameInput, runQuery, shortId, symbolInput } from '../../code';
import { MINUTE_MS } from '../../platform/clock';
import { prepared } from '../../platform/database/connection';
import { CairnError } from '../../platform/errors';
import type { Entry, Records } from '../store/records';
import { backedOutIn } from '../replay/dead-ends';
import { storyOf } from '../replay/story';
import type { Abandoned } from '../replay/walk';
import { defineHistoryQuery, requireSubject, type Subject } from './subject';

const MAX_REASON_LENGTH = 4000;
/** A sweeping episode keeps its reason, but its symbols are not each searched for dead ends. */
const MOST_SYMBOLS = 200;
const SAME_WORK_MS = 10 * MINUTE_MS;

export const annotateEpisode = defineHistoryQuery({
  name: 'annotate_episode',
  description:
    'Use after backing out an attempt: says why it failed, so that the next agent does not try ' +
    'it again. Give the episode, or just the symbol for its latest dead end.',
  effect: 'writes',
  prose: ['reason'],
  input: {
    episode_id: z.int().min(1).optional().describe('The one that wrote it, or that backed it out.'),
    reason: z.string().trim().min(1).max(MAX_REASON_LENGTH),
    ...symbolInput,
    symbol: nameInput.optional().describe('Limits the reason to this symbol.'),
  },
  async run(input, services, caller) {
    const { history, events } = services;
    const { records } = history;
    const owner = input.episode_id && records.episode(input.episode_id)?.repo_id;
    const choice = { ...input, repo_id: input.repo_id ?? (owner || undefined) };
    return runQuery(choice, services, caller, async (query) => {
      const { repoId } = query.checkout;
      await history.caughtUp(query.checkout);
      const subject = input.symbol
        ? requireSubject(query, history, input.symbol, input.file_path)
        : undefined;
      const id = input.episode_id ?? latestDeadEndOf(records, subject);
      const stories = storiesIn(records, repoId, id, subject);
      const deadEnds = stories.flatMap((story) =>
        backedOutIn(records, story).filter(({ episodeIds }) => episodeIds.has(id)),
      );

      const changes = subject?.story.filter(({ episode }) => episode.id === id);
      attach(records, input.reason, changes ?? id, deadEnds);
      events.emit('history_changed', { repo_id: repoId });
      const dead_ends = deadEnds.map(({ written: { episode, change } }) => ({
        symbol_id: change.symbol_id,
        episode_id: episode.id,
      }));
      return { episode_id: id, reason: input.reason, dead_ends };
    });
  },
  toText({ episode_id, dead_ends }) {
    const symbols = [...new Set(dead_ends.map(({ symbol_id }) => shortId(symbol_id)))];
    const shown =
      symbols.length > 0
        ? ` It shows with the dead ends of ${symbols.slice(0, 10).join(', ')}.`
        : '';
    return `Attached the reason to episode ${episode_id}.${shown}`;
  },
});

export const removeAnnotation = defineHistoryQuery({
  name: 'remove_annotation',
  description: 'Takes a reason off an episode, and off the dead ends that show it there.',
  audience: 'window',
  effect: 'destroys',
  input: { episode_id: z.int().min(1), reason: z.string().min(1).describe('As it is shown.') },
  verbatim: ['reason'],
  run({ episode_id, reason }, { history: { records }, events }) {
    const repoId = records.episode(episode_id)?.repo_id;
    if (repoId === undefined) {
      const fix = 'It may have expired, or have been forgotten.';
      throw new CairnError('not_found', `There is no episode ${episode_id}.`, fix);
    }
    // An episode also shows the reason of the attempt that it backed out, or that it repeats.
    const related = storiesIn(records, repoId, episode_id).flat();
    const removed = detach(records, reason, [
      episode_id,
      ...related.map(({ episode }) => episode.id),
    ]);
    events.emit('history_changed', { repo_id: repoId });
    return { episode_id, removed };
  },
  toText: ({ episode_id, removed }) =>
    removed ? `Removed the reason from episode ${episode_id}.` : 'It had no such reason.',
});

function latestDeadEndOf(records: Records, subject: Subject | undefined): number {
  if (!subject) {
    const fix = {
      agent: 'Give "episode_id" from get_episode_replay, or "symbol" for its latest dead end.',
    };
    throw new CairnError('invalid_params', 'No episode is named.', fix, { field: 'episode_id' });
  }
  const all = backedOutIn(records, subject.story);
  const lastAt = all.at(-1)?.written.episode.time ?? 0;
  // A debug print that came and went just after an attempt is not what the reason is about.
  const isMeant = ({ isProbe, reason, written }: Abandoned): boolean =>
    !isProbe && !reason && lastAt - written.episode.time < SAME_WORK_MS;
  const latest = all.at(-1)?.isProbe ? (all.findLast(isMeant) ?? all.at(-1)) : all.at(-1);
  if (latest) return latest.written.episode.id;
  const fix = {
    agent: 'Back the attempt out first, or give "episode_id" from get_episode_replay.',
    window: 'Back the attempt out first.',
  };
  throw new CairnError('not_found', `${shortId(subject.symbol.id)} has no dead end.`, fix);
}

/** The stories of the symbols that the reason is about. */
function storiesIn(
  records: Records,
  repoId: string,
  episodeId: number,
  subject?: Subject,
): Entry[][] {
  const fix = { agent: 'get_episode_replay lists the episodes of a symbol.' };
  if (records.episode(episodeId)?.repo_id !== repoId) {
    throw new CairnError('not_found', `${repoId} has no episode ${episodeId}.`, fix);
  }
  if (!subject) {
    const entries = records.entries({ repoId, episodeId, withRewritten: true });
    return entries
      .slice(0, MOST_SYMBOLS)
      .map(({ change }) => storyOf(records, repoId, change.symbol_id));
  }
  if (subject.story.some(({ episode }) => episode.id === episodeId)) return [subject.story];
  const message = `Episode ${episodeId} did not change ${shortId(subject.symbol.id)}.`;
  throw new CairnError('not_found', message, fix);
}

/** `to` is a whole episode, or some of its changes. */
function attach(
  { database }: Records,
  reason: string,
  to: number | Entry[],
  deadEnds: Abandoned[],
): void {
  const onEpisode = prepared(database, 'UPDATE history_episodes SET reason = ? WHERE id = ?');
  const onChange = prepared(
    database,
    'UPDATE history_changes SET reason = ?, backed_out_by = coalesce(?, backed_out_by) WHERE id = ?',
  );
  database.transaction(() => {
    if (typeof to === 'number') onEpisode.run(reason, to);
    else for (const { change } of to) onChange.run(reason, null, change.id);
    for (const { written, backedOutBy } of deadEnds)
      onChange.run(reason, backedOutBy, written.change.id);
  })();
}

function detach({ database }: Records, reason: string, episodeIds: number[]): boolean {
  const clear = (table: string, column: string): number =>
    prepared(
      database,
      `UPDATE ${table} SET reason = NULL
       WHERE reason = ? AND ${column} IN (SELECT value FROM json_each(?))`,
    ).run(reason, JSON.stringify(episodeIds)).changes;
  return database.transaction(
    () => clear('history_episodes', 'id') + clear('history_changes', 'episode_id') > 0,
  )();
}
