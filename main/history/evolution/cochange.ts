import { Tally } from '../../platform/collections';
import { prepared, type Database } from '../../platform/database/connection';

export interface Partner<Key> {
  key: Key;
  /** In how many changes of the subject it changed too. */
  support: number;
  /** Their share of the subject's changes, from 0 to 1, with sweeping ones discounted. */
  confidence: number;
}

/** A change of up to this many things counts in full, and a wider one in proportion less. */
const FOCUSED = 10;
/** A change of more things than this says nothing of any two of them. */
const SWEEPING = 100;

const RECENT_COMMITS = 30;
/** A commit that changes more symbols is a sweeping one, however few its files. */
const MOST_CHANGES = 1000;

/** The confidence of each file that changed with these symbols, in the commits read so far. */
export function filesChangedWith(
  database: Database,
  repoId: string,
  symbolIds: readonly string[],
): Map<string, number> {
  const commitsSql = `SELECT episode_id FROM history_changes AS change
    CROSS JOIN history_episodes AS episode ON episode.id = episode_id
    WHERE change.repo_id = ? AND symbol_id IN (SELECT value FROM json_each(?))
      AND episode.kind = 'commit' AND NOT is_rewritten
    GROUP BY episode_id ORDER BY position DESC LIMIT ${RECENT_COMMITS}`;
  const pathsSql = 'SELECT DISTINCT path FROM history_changes WHERE episode_id = ?';
  const changes = prepared<number>(database, commitsSql)
    .pluck()
    .all(repoId, JSON.stringify(symbolIds))
    .filter((id) => !isSweeping(database, id))
    .map((id) => new Set(prepared<string>(database, pathsSql).pluck().all(id)));
  // Being added together, in a project's first commit, is one change and shows little.
  const repeated = partnersIn(changes).filter(({ support }) => support > 1);
  return new Map(repeated.map(({ key, confidence }) => [key, confidence]));
}

/** Says so without reading the changes, of which there may be many thousands. */
export function isSweeping(database: Database, episodeId: number): boolean {
  const sql = `SELECT 1 FROM history_changes WHERE episode_id = ? LIMIT 1 OFFSET ${MOST_CHANGES}`;
  return prepared(database, sql).get(episodeId) !== undefined;
}

/** What changes with a subject. Each set is what else one of the subject's changes touched. */
export function partnersIn<Key>(changes: readonly ReadonlySet<Key>[]): Partner<Key>[] {
  const supports = new Tally<Key>();
  const weights = new Tally<Key>();
  let whole = 0;
  for (const others of changes.filter(({ size }) => size < SWEEPING)) {
    const weight = Math.min(1, FOCUSED / (others.size + 1));
    whole += weight;
    for (const key of others) {
      supports.add(key);
      weights.add(key, weight);
    }
  }
  return weights.ranked().map(([key, weight]) => ({
    key,
    support: supports.of(key),
    // One wide change alone must not make every pair in it certain.
    confidence: Number((weight / Math.max(1, whole)).toFixed(2)),
  }));
}
