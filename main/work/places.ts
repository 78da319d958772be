import {
  bestPlaces,
  type CodeVectors,
  type Lead,
  type Place,
  type Query,
  type Report,
} from '../code';
import { commitsLike, type History } from '../history';
import type { SessionLog } from '../sessions';

export interface PlaceServices {
  vectors: CodeVectors;
  history: History;
  sessionLog: SessionLog;
}

/** Where a task leads: by search, by the graph, and by what like commits and sessions changed. */
export function placesForTask(
  { vectors, history, sessionLog }: PlaceServices,
  query: Query,
  report: Report,
): Promise<Place[]> {
  const { repoId } = query.checkout;
  const commits = commitsLike(history.records, repoId, report.title).map(
    ({ commit, ...lead }): Lead => ({ ...lead, reason: `like commit ${commit.slice(0, 8)}` }),
  );
  const turns = sessionLog
    .turnsLike(repoId, report.title)
    .map(({ session_id, turn, likeness }): Lead => ({
      likeness,
      reason: `like session ${session_id}, turn ${turn}`,
      symbolIds: history.savesOfSession(session_id, turn).flatMap(({ episode_id, path }) => {
        const filter = { repoId, episodeId: episode_id ?? 0, paths: [path] };
        return history
          .changesOf(filter)
          .flatMap(({ changes }) => changes.map((each) => each.symbol_id));
      }),
    }));
  return bestPlaces(query, vectors, report, [...commits, ...turns]);
}
