/** What the questions about a repository's past share. */
import { z } from 'zod';
import type { Checkout, Query } from '../code';
import { CairnError } from '../platform/errors';
import type { History } from './history';
import { MICROSECONDS } from './store/writer';
import type { EpisodeRow } from './store/records';
import { readTime, timeInput, type Moment, type TimeReading } from '../platform/times';

/** A time, or an episode's id. Some clients refuse a schema with two types, so it shows as text. */
export const pointInput = z.preprocess(
  (given: string | number) => (typeof given === 'number' ? String(given) : given),
  timeInput,
);

/** A place in the order of episodes. Those up to `position` have happened by then. */
export interface Point extends Moment {
  position: number;
  episode?: EpisodeRow;
}

export async function readPoint(
  { checkout, services }: Query,
  { records }: History,
  given: string,
  reading: Pick<TimeReading, 'field' | 'edge'>,
): Promise<Point> {
  // Seven digits may also begin the id of a commit.
  if (/^\d{1,6}$/.test(given) || (/^\d+$/.test(given) && records.episode(Number(given)))) {
    const episode = requireEpisode({ records }, checkout, Number(given));
    const commit = episode.kind === 'commit' ? (episode.commit_id ?? undefined) : undefined;
    return { at: episode.time, position: episode.position, episode, commit };
  }
  const now = services.clock.now();
  const moment = await readTime(given, { ...reading, now, checkout });
  const known = moment.commit && records.commit(checkout.repoId, moment.commit);
  if (known) return { ...moment, position: known.position };
  return { ...moment, position: (moment.at + Number(reading.edge === 'end')) * MICROSECONDS - 1 };
}

export function requireEpisode(
  { records }: Pick<History, 'records'>,
  { repoId }: Checkout,
  id: number,
): EpisodeRow {
  const episode = records.episode(id);
  if (episode?.repo_id === repoId) return episode;
  const fix = {
    agent: 'It may have expired. get_episode_replay gives the ids of episodes.',
    window: 'It may have expired.',
  };
  throw new CairnError('not_found', `${repoId} has no episode ${id}.`, fix);
}

/** Whether it happened to this checkout. Another worktree's work arrives by a merge, if ever. */
export function isLivedIn(root: string, episode: EpisodeRow): boolean {
  return episode.root === root || episode.root === null;
}
