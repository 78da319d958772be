import { prepared, type Database } from '../../platform/database/connection';
import { withdrawNotices } from '../../platform/notices';
import { hasTable } from '../../platform/rewriting';
import { type Work } from '../../platform/slices';
import { Baselines } from './baselines';
import type { ChangeRow, EpisodeRow } from './records';

/** What to forget. With neither symbols nor paths, it is all that happened in the span. */
export interface Erasure {
  repoId: string;
  symbolIds?: string[];
  /** With symbols, the files that they have been in. */
  paths?: string[];
  since: number;
  until: number;
}

export interface ErasedCode {
  repoId: string;
  /** Of symbols and of files. */
  ids: string[];
  /** Files of which every symbol is erased. */
  wholePaths: string[];
}

/** Erases what other features have copied of the code. Escalations only point into history. */
export type EraseCopies = (database: Database, erased: ErasedCode) => void;

export interface Erased {
  versions_erased: number;
  episodes_erased: number;
}

type Row = Pick<
  ChangeRow,
  | 'id'
  | 'episode_id'
  | 'symbol_id'
  | 'lineage'
  | 'path'
  | 'start_line'
  | 'end_line'
  | 'version'
  | 'previous_version'
> &
  Pick<EpisodeRow, 'kind'>;

const LIST = '(SELECT value FROM json_each(?))';
const ROWS_AT_A_TIME = 500;

/** The files at or below `scope` of which history holds something. */
export function pathsIn(database: Database, repoId: string, scope: string): string[] {
  const sql = `SELECT path FROM history_changes WHERE repo_id = @repoId
    UNION SELECT path FROM history_saved_files WHERE repo_id = @repoId
    UNION SELECT path FROM history_contents WHERE repo_id = @repoId
    UNION SELECT path FROM history_files JOIN history_checkouts USING (root) WHERE repo_id = @repoId`;
  const paths = prepared<string>(database, sql).pluck().all({ repoId });
  return paths.filter((path) => scope === '' || path === scope || path.startsWith(`${scope}/`));
}

/** The files that an erasure touches. */
export function pathsErasedBy(database: Database, erasure: Erasure): string[] {
  const sql = `SELECT DISTINCT path FROM history_saved_files AS file
    JOIN history_episodes ON id = episode_id WHERE file.repo_id = ? AND time BETWEEN ? AND ?`;
  const { repoId, paths, since, until } = erasure;
  if (paths) return paths;
  const written = 'SELECT path FROM history_writes WHERE repo_id = ? AND time BETWEEN ? AND ?';
  const queries = hasTable(database, 'history_writes') ? [sql, written] : [sql];
  const found = queries.map((each) =>
    prepared<string>(database, each).pluck().all(repoId, since, until),
  );
  return [...new Set(found.flat())];
}

/** Whether the source of one of these symbols holds that of the other. */
export function isNested(first: string, second: string): boolean {
  return `${first}.`.startsWith(`${second}.`) || second.startsWith(`${first}.`);
}

/**
 * Deletes saves and checkouts. A commit stays in timelines, as git has it, but loses its source, and
 * so does a class around a forgotten method. It serves the database and its backups alike.
 */
export function erase(database: Database, erasure: Erasure, eraseCopies: EraseCopies): Erased {
  const { repoId, symbolIds, since, until } = erasure;
  const run = (sql: string, ...values: unknown[]): number => {
    const bound = values.map((value) => (Array.isArray(value) ? JSON.stringify(value) : value));
    return prepared(database, sql).run(...bound).changes;
  };
  const { named, around } = rowsOf(database, erasure);
  const all = [...named, ...around];
  const deleted = named.filter(({ kind }) => kind !== 'commit');
  const paths = pathsErasedBy(database, erasure);

  const blank = "SET version = NULL, previous_version = NULL, signature = '', reason = NULL";
  run(
    `UPDATE history_changes ${blank} WHERE id IN ${LIST}`,
    all.map(({ id }) => id),
  );
  run(
    `DELETE FROM history_changes WHERE id IN ${LIST}`,
    deleted.map(({ id }) => id),
  );
  // The save that took the secret out still refers to the version that had it.
  const versions_erased = run(
    `DELETE FROM history_versions WHERE id IN ${LIST}
     AND id NOT IN (SELECT version FROM history_changes WHERE version IS NOT NULL)`,
    all.flatMap(({ version, previous_version }) => [version, previous_version]),
  );
  run(
    `UPDATE history_changes SET previous_version = NULL, signature = iif(change = 'removed', '', signature)
     WHERE repo_id = ? AND previous_version NOT IN (SELECT id FROM history_versions)`,
    repoId,
  );
  if (!symbolIds) {
    run(
      `DELETE FROM history_saved_files WHERE repo_id = ? AND path IN ${LIST}
       AND episode_id IN (SELECT id FROM history_episodes WHERE time BETWEEN ? AND ?)`,
      repoId,
      paths,
      since,
      until,
    );
  }
  // Any version of a whole file may hold the text. Its writes stay, so that an undo can say so.
  if (hasTable(database, 'history_contents')) {
    const held = [...paths, ...all.map(({ path }) => path)];
    run(`DELETE FROM history_contents WHERE repo_id = ? AND path IN ${LIST}`, repoId, held);
  }
  const episodes_erased = run(
    `DELETE FROM history_episodes WHERE repo_id = ? AND kind <> 'commit'
     AND id NOT IN (SELECT episode_id FROM history_changes)
     AND (id IN ${LIST} OR id NOT IN (SELECT episode_id FROM history_saved_files))`,
    repoId,
    deleted.map(({ episode_id }) => episode_id),
  );
  const ids = [
    ...new Set([...all.map(({ symbol_id }) => symbol_id), ...(symbolIds ?? []), ...paths]),
  ];
  // A warning that still waits quotes the reason given for its dead end.
  withdrawNotices(database, { repoId, kind: 'dead_end' }, ids);
  eraseCopies(database, { repoId, ids, wholePaths: symbolIds ? [] : (erasure.paths ?? []) });
  return { versions_erased, episodes_erased };
}

/** Deletes some rows at each step. After the first, nothing of the repository shows any more. */
export function* eraseRepository(database: Database, repoId: string): Work<void> {
  const checkouts = Baselines.allOf(database, repoId);
  database.transaction(() => {
    for (const baselines of checkouts) baselines.clear();
    prepared(database, 'DELETE FROM history_episodes WHERE repo_id = ?').run(repoId);
  })();
  const keys = {
    versions: 'id',
    changes: 'id',
    saved_files: 'repo_id, path, episode_id',
    writes: 'id',
    contents: 'id',
  };
  for (const [name, key] of Object.entries(keys)) {
    const table = `history_${name}`;
    if (!hasTable(database, table)) continue;
    const sql = `DELETE FROM ${table} WHERE (${key}) IN
      (SELECT ${key} FROM ${table} WHERE repo_id = ? LIMIT ${ROWS_AT_A_TIME})`;
    while (prepared(database, sql).run(repoId).changes > 0) yield;
  }
}

/** The changes that are named, and those of other symbols whose source may hold theirs. */
function rowsOf(database: Database, erasure: Erasure): { named: Row[]; around: Row[] } {
  const { repoId, symbolIds, paths, since, until } = erasure;
  const rows = prepared<Row>(
    database,
    `SELECT change.id, episode_id, symbol_id, lineage, path, start_line, end_line, version,
       previous_version, episode.kind
     FROM history_episodes AS episode JOIN history_changes AS change ON episode.id = episode_id
     WHERE episode.repo_id = ? AND time BETWEEN ? AND ?
       AND (? OR lineage IN (SELECT lineage FROM history_changes WHERE path IN ${LIST}))
     ORDER BY position`,
  ).all(repoId, since, until, Number(!paths), JSON.stringify(paths ?? []));
  if (!paths) return { named: rows, around: [] };

  const files = new Set(paths);
  if (!symbolIds) {
    // What is in the file now brought its past along from wherever it was.
    const homes = new Map(rows.map(({ lineage, path }) => [lineage, path]));
    const isNamed = ({ path, lineage }: Row) =>
      files.has(path) || files.has(homes.get(lineage) ?? '');
    return { named: rows.filter(isNamed), around: [] };
  }

  const ids = new Set(symbolIds);
  const named = rows.filter(({ symbol_id }) => ids.has(symbol_id));
  const byEpisode = new Map(named.map((row) => [`${row.episode_id} ${row.path}`, row]));
  const around = rows.filter((row) => {
    if (!files.has(row.path) || ids.has(row.symbol_id) || row.symbol_id === row.path) return false;
    const other = byEpisode.get(`${row.episode_id} ${row.path}`);
    const sharesLines =
      other && other.start_line <= row.end_line && row.start_line <= other.end_line;
    return sharesLines || [...ids].some((id) => isNested(id, row.symbol_id));
  });
  return { named, around };
}
