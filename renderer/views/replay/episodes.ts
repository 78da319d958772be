import type { ResultOf } from '../../../main/engine/operations';
import type { EpisodeHeader } from '../../../main/history';
import { HINTS, KINDS } from '../../code/hints';
import { figure } from '../../wording';
import { linesChangedBy } from './layout';

export type Replay = ResultOf<'get_episode_replay'>;
export type Step = Replay['episodes'][number];
export type Feed = ResultOf<'list_episodes'>;
export type EpisodeFacts = Omit<EpisodeHeader, 'repo_id' | 'root'>;

/** The symbol that is being replayed. */
export interface Subject {
  /** A repository's id, or the folder of one of its worktrees. */
  repo: string;
  id: string;
  name: string;
  path: string;
  /** A file's top level has no one place to be restored to. */
  isFile: boolean;
}

export const ROW_HEIGHT = 30;

/** A commit has its own words. A save is told by what it did. */
export function titleOf({ message, narrative_hint, diff }: Step): string {
  if (message) return firstLineOf(message);
  const { label } = HINTS[narrative_hint];
  const { added, removed } = linesChangedBy(diff);
  const line = new RegExp(`^${added > 0 ? '\\+' : '-'}(?![-+]{2} )\\s*(\\S.*)`, 'm').exec(
    diff,
  )?.[1];
  if (!line || added + removed === 0) return label;
  return added > 0 ? line : `Removed ${line}`;
}

export function feedTitleOf({ message, kind, names, changes_total }: Feed['results'][number]) {
  if (message) return firstLineOf(message);
  const more = changes_total - names.length;
  if (names.length === 0) return `${KINDS[kind].label} that changed no symbol`;
  return names.join(', ') + (more > 0 ? ` and ${figure(more)} more` : '');
}

export function firstLineOf(message: string): string {
  return message.split('\n', 1)[0] ?? '';
}
