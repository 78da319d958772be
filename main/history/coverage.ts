import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { prepared, type Database } from '../platform/database/connection';
import { gitLocationAt } from '../platform/git/location';
import { counted } from '../platform/wording';
import type { Coverage } from './model';
import { partialCommitsOf } from './recording/partial-clone';
import type { Recorder } from './recording/recorder';
import type { Records } from './store/records';

interface Commits {
  count: number;
  oldestParents: string | null;
}

/** What an answer from history must admit that it lacks. */
export function coverageOf(
  records: Records,
  { repoId, root }: { repoId: string; root: string },
  recorder: Recorder | undefined,
): Coverage {
  if (!recorder) {
    return {
      notice: 'History is off for this repository. Indexing it again with history turns it on.',
    };
  }
  const location = gitLocationAt(root);
  if (!location) return { notice: 'This folder has no git, so its history holds saves alone.' };

  const { current, failure } = recorder.past;
  const progress = recorder.baselines.progress();
  const shallow = existsSync(join(location.commonDir, 'shallow'));
  const gap = (notice: string): Coverage => ({ truncated: true, shallow, notice });
  if (current || !progress)
    return gap('Past commits are still being read, so older ones may be missing.');
  if (failure) return gap(`Past commits could not all be read. ${failure.message}`);
  const lacking = partialCommitsOf(records, { repoId, root }).length;
  if (lacking > 0) {
    const notice =
      `This is a partial clone, which lacks files of ${counted(lacking, 'commit')}, so changes are missing. ` +
      'git fetch --refetch --no-filter gets them.';
    return { ...gap(notice), partial: true };
  }
  if (shallow) {
    return gap(
      'This is a shallow clone, so its history is cut short. Run git fetch --unshallow, then index it again.',
    );
  }
  const read = progress.commits_read;
  const { count, oldestParents } = commitsIn(records.database, repoId);
  if (oldestParents === '' || !progress.commit_id || read === 0) return {};
  if (count < read) return gap('History begins after the first commit, which added many files.');
  const cut = `History is cut short at the latest ${counted(read, 'commit')}.`;
  return { ...gap(`${cut} Pass commits to get_timeline to read more.`), window_notice: cut };
}

function commitsIn(database: Database, repoId: string): Commits {
  const commits = "FROM history_episodes WHERE repo_id = @repoId AND kind = 'commit'";
  const sql = `SELECT (SELECT count(*) ${commits}) AS count,
    (SELECT parents ${commits} ORDER BY position LIMIT 1) AS oldestParents`;
  return prepared<Commits>(database, sql).get({ repoId }) as Commits;
}
