import { prepared } from '../../platform/database/connection';
import { contentStemsOf, mostAlike } from '../../search';
import type { Records } from '../store/records';

export interface LikeCommit {
  commit: string;
  /** From 0 to 1. */
  likeness: number;
  /** By their latest ids. */
  symbolIds: string[];
}

const LATEST_COMMITS = 2000;
const SUBJECT_LENGTH = 200;

/** The stems of the subjects that were last asked for. */
let stemmed = new Map<string, Set<string>>();

/** The commits whose subjects are most like a task, with the symbols that each changed. */
export function commitsLike({ database }: Records, repoId: string, task: string): LikeCommit[] {
  const sql = `SELECT id, commit_id, substr(message, 1, ${SUBJECT_LENGTH}) FROM history_episodes
    WHERE repo_id = ? AND kind = 'commit' AND NOT is_rewritten AND message IS NOT NULL
    ORDER BY position DESC LIMIT ${LATEST_COMMITS}`;
  const rows = prepared<[number, string, string]>(database, sql).raw().all(repoId);
  const commits = rows.map(([id, commit, message]) => ({
    id,
    commit,
    stems: stemmed.get(commit) ?? new Set(contentStemsOf(message.split('\n', 1)[0]!)),
  }));
  stemmed = new Map(commits.map(({ commit, stems }) => [commit, stems]));

  const changed = `SELECT (SELECT symbol_id FROM history_changes AS later
      CROSS JOIN history_episodes AS episode ON episode.id = later.episode_id
      WHERE later.repo_id = change.repo_id AND later.lineage = change.lineage
      ORDER BY position DESC LIMIT 1)
    FROM history_changes AS change WHERE episode_id = ? AND is_own LIMIT 100`;
  return mostAlike(new Set(contentStemsOf(task)), commits).map(([{ id, commit }, likeness]) => ({
    commit,
    likeness,
    symbolIds: prepared<string>(database, changed).pluck().all(id),
  }));
}
