import type { CodeSymbol, SymbolKind } from '../../code';
import { prepared, type Database } from '../../platform/database/connection';
import type { Change, ChangeKind, Episode, EpisodeHeader, EpisodeKind } from '../model';
import { unpack } from './packing';
import { Writes } from './writes';

export interface ChangeFilter {
  repoId: string;
  /** What happened in this checkout, and every commit. */
  root?: string;
  /** These symbols, under all the names that they have had. */
  symbolIds?: readonly string[];
  paths?: readonly string[];
  /** Milliseconds since the epoch. Both ends are included. */
  since?: number;
  until?: number;
  /** Recorded after this episode, as `History.cursor` gave it. */
  afterEpisode?: number;
  episodeId?: number;
  kind?: EpisodeKind;
  /** Also the commits that are no longer on any branch. */
  withRewritten?: boolean;
}

/** The schema explains the fields of both rows. */
export interface EpisodeRow {
  id: number;
  repo_id: string;
  root: string | null;
  kind: EpisodeKind;
  time: number;
  position: number;
  branch: string | null;
  commit_id: string | null;
  parents: string | null;
  author: string | null;
  agent_id: string | null;
  message: string | null;
  is_rewritten: number;
  reason: string | null;
  /** In an entry, the session and the turn that wrote the change's file. */
  request?: [sessionId: string, turn: number] | null;
}

export interface ChangeRow {
  id: number;
  episode_id: number;
  change: ChangeKind;
  symbol_id: string;
  previous_id: string | null;
  lineage: string;
  path: string;
  name: string;
  qualified_name: string;
  kind: SymbolKind;
  start_line: number;
  end_line: number;
  signature: string;
  signature_changed: number;
  is_own: number;
  ast_hash: string | null;
  previous_ast_hash: string | null;
  shape_hash: string;
  version: number | null;
  previous_version: number | null;
  reason: string | null;
  backed_out_by: number | null;
}

/** Where a symbol stood when it was removed. */
export interface Surroundings {
  /** The nearest first. */
  neighbours: { id: string; isAbove: boolean }[];
  /** Between it and the nearest. */
  blankLines: number;
}

export interface Entry {
  episode: EpisodeRow;
  change: ChangeRow;
}

/** The agent of the whole episode, or else of the change's file. */
const AGENT = `iif(episode.kind = 'working_tree', coalesce(episode.agent_id, (
  SELECT agent_id FROM history_saved_files
  WHERE repo_id = episode.repo_id AND path = change.path AND episode_id = episode.id
)), episode.agent_id)`;

const REQUEST = `json(iif(episode.kind = 'commit', NULL, (
  SELECT json_array(session_id, turn) FROM history_writes
  WHERE episode_id = episode.id AND path = change.path AND session_id IS NOT NULL
)))`;

/** A row of this many columns crosses from SQLite several times faster as one text. */
const ENTRY = `json_object(
  'episode', ${objectOf(
    'episode',
    `id repo_id root kind time position branch commit_id parents author
    message is_rewritten reason`,
    `'agent_id', ${AGENT}, 'request', ${REQUEST}`,
  )},
  'change', ${objectOf(
    'change',
    `id episode_id change symbol_id previous_id lineage path name
    qualified_name kind start_line end_line signature signature_changed is_own ast_hash
    previous_ast_hash shape_hash version previous_version reason backed_out_by`,
  )})`;

const LIST = '(SELECT value FROM json_each';

const CONDITIONS: Record<Exclude<keyof ChangeFilter, 'repoId' | 'withRewritten'>, string> = {
  root: "(episode.root = @root OR episode.kind = 'commit')",
  symbolIds: `change.repo_id = @repoId AND change.lineage IN ${LIST}(@symbolIds))`,
  paths: `change.path IN ${LIST}(@paths))`,
  since: 'episode.time >= @since',
  until: 'episode.time <= @until',
  afterEpisode: 'episode.id > @afterEpisode',
  episodeId: 'episode.id = @episodeId',
  kind: 'episode.kind = @kind',
};

/** Reads episodes and their changes from the user database. */
export class Records {
  readonly writes: Writes;

  constructor(readonly database: Database) {
    this.writes = new Writes(database);
  }

  /** In the order in which they happened, each with those of its changes that fit. */
  episodes(filter: ChangeFilter): Episode[] {
    const episodes = new Map<number, Episode>();
    for (const { episode: row, change } of this.entries(filter)) {
      const episode = episodes.get(row.id) ?? { ...headerOf(row), changes: [], enclosing: [] };
      episodes.set(row.id, episode);
      if (episode.agent_id !== row.agent_id) episode.agent_id = undefined;
      if (episode.session_id !== row.request?.[0]) episode.session_id = episode.turn = undefined;
      (change.is_own ? episode.changes : episode.enclosing).push(changeOf(change));
    }
    return [...episodes.values()];
  }

  entries({ repoId, withRewritten, ...filter }: ChangeFilter): Entry[] {
    const lineages = filter.symbolIds?.map((id) => this.lineageOf(repoId, id));
    const given = Object.entries({ ...filter, symbolIds: lineages }).filter(
      ([, value]) => value !== undefined,
    );
    const conditions = given.map(([name]) => CONDITIONS[name as keyof typeof CONDITIONS]);
    if (!withRewritten) conditions.push('NOT episode.is_rewritten');
    // Without statistics SQLite would walk all episodes in order, even for one symbol.
    const tables = lineages
      ? 'history_changes AS change CROSS JOIN history_episodes AS episode'
      : 'history_episodes AS episode CROSS JOIN history_changes AS change';
    const sql = `SELECT ${ENTRY} FROM ${tables} ON episode.id = change.episode_id
      WHERE ${['episode.repo_id = @repoId', ...conditions].join(' AND ')}
      ORDER BY episode.position, episode.id, change.id`;
    const values = given.map(([name, value]) => [
      name,
      Array.isArray(value) ? JSON.stringify(value) : value,
    ]);
    return prepared<string>(this.database, sql)
      .pluck()
      .all({ repoId, ...Object.fromEntries(values) })
      .map((entry) => JSON.parse(entry) as Entry);
  }

  /** An id may have served two symbols, one after the other. This is the later one's lineage. */
  lineageOf(repoId: string, symbolId: string): string {
    const sql = `
      SELECT lineage FROM (
        SELECT lineage, episode_id, 1 AS is_current FROM history_changes
        WHERE repo_id = @repoId AND symbol_id = @symbolId
        UNION ALL
        SELECT lineage, episode_id, 0 FROM history_changes
        WHERE repo_id = @repoId AND previous_id = @symbolId
      ) CROSS JOIN history_episodes AS episode ON episode.id = episode_id
      ORDER BY position DESC, is_current DESC LIMIT 1`;
    return prepared<string>(this.database, sql).pluck().get({ repoId, symbolId }) ?? symbolId;
  }

  episode(id: number): EpisodeRow | undefined {
    const sql = 'SELECT * FROM history_episodes WHERE id = ?';
    return prepared<EpisodeRow>(this.database, sql).get(id);
  }

  /** Who saved this file in this episode, where that is known. */
  agentOf(episodeId: number, path: string): string | undefined {
    const sql = `SELECT ${AGENT} FROM history_episodes AS episode, (SELECT ? AS path) AS change
      WHERE episode.id = ?`;
    return prepared<string | null>(this.database, sql).pluck().get(path, episodeId) ?? undefined;
  }

  commit(repoId: string, commitId: string): EpisodeRow | undefined {
    const sql = `SELECT * FROM history_episodes
      WHERE repo_id = ? AND commit_id = ? AND kind = 'commit'`;
    return prepared<EpisodeRow>(this.database, sql).get(repoId, commitId);
  }

  /** The saves of a file, in order. */
  savesOf(repoId: string, path: string): EpisodeRow[] {
    const sql = `SELECT episode.* FROM history_saved_files AS file
      CROSS JOIN history_episodes AS episode ON episode.id = file.episode_id
      WHERE file.repo_id = ? AND file.path = ? ORDER BY position`;
    return prepared<EpisodeRow>(this.database, sql).all(repoId, path);
  }

  /** Those of the symbols that have changed at all: first those that were saved, the latest first. */
  mostWorkedOn(repoId: string, symbolIds: readonly string[], limit: number): string[] {
    const sql = `SELECT symbol_id FROM history_changes AS change
      CROSS JOIN history_episodes AS episode ON episode.id = episode_id
      WHERE change.repo_id = ? AND symbol_id IN ${LIST}(?)) AND change <> 'added'
      GROUP BY symbol_id ORDER BY max(episode.kind = 'working_tree') DESC, max(position) DESC LIMIT ?`;
    return prepared<string>(this.database, sql)
      .pluck()
      .all(repoId, JSON.stringify(symbolIds), limit);
  }

  /** By lineage, the latest id of each symbol whose change, or whose whole episode, has a reason. */
  symbolsWithReasons(repoId: string): Map<string, string> {
    const sql = `SELECT lineage, symbol_id, id FROM history_changes
      WHERE repo_id = @repoId AND reason IS NOT NULL
      UNION ALL
      SELECT lineage, symbol_id, change.id FROM history_episodes AS episode
      CROSS JOIN history_changes AS change ON episode_id = episode.id
      WHERE episode.repo_id = @repoId AND episode.reason IS NOT NULL AND is_own ORDER BY 3`;
    return new Map(prepared<[string, string]>(this.database, sql).raw().all({ repoId }));
  }

  latestId(repoId: string): number {
    const sql = 'SELECT coalesce(max(id), 0) FROM history_episodes WHERE repo_id = ?';
    return prepared<number>(this.database, sql).pluck().get(repoId) ?? 0;
  }

  source(version: number | null): string | undefined {
    return this.documented(version)?.source;
  }

  /** With the lines of the comment above it, unless an earlier Cairn stored it. */
  documented(version: number | null): { source: string; doc: string[] | undefined } | undefined {
    const sql = 'SELECT source, doc_lines FROM history_versions WHERE id = ?';
    const row = prepared<[Buffer, number | null]>(this.database, sql).raw().get(version);
    if (!row) return undefined;
    const [text, docLines] = [unpack(row[0]), row[1]];
    if (!docLines) return { source: text, doc: docLines === null ? undefined : [] };
    const lines = text.split('\n');
    return { source: lines.slice(docLines).join('\n'), doc: lines.slice(0, docLines) };
  }

  surroundingsOf(removal: ChangeRow): Surroundings | undefined {
    const sql = 'SELECT surroundings FROM history_changes WHERE id = ?';
    const json = prepared<string | null>(this.database, sql).pluck().get(removal.id);
    return json ? (JSON.parse(json) as Surroundings) : undefined;
  }

  /** The commits that were read without all their blobs, or with `orUnknown` may have been. */
  partialCommits(repoId: string, orUnknown: boolean): { id: number; commit_id: string }[] {
    const sql = `SELECT id, commit_id FROM history_episodes
      WHERE repo_id = ? AND kind = 'commit' AND is_partial IS NOT 0 AND (? OR is_partial)`;
    return prepared<{ id: number; commit_id: string }>(this.database, sql).all(
      repoId,
      Number(orUnknown),
    );
  }
}

export function headerOf(row: EpisodeRow): EpisodeHeader {
  return {
    episode_id: row.id,
    repo_id: row.repo_id,
    root: row.root,
    kind: row.kind,
    timestamp: new Date(row.time).toISOString(),
    branch: row.branch,
    commit: row.commit_id ?? undefined,
    author: row.author ?? undefined,
    agent_id: row.agent_id ?? undefined,
    session_id: row.request?.[0],
    turn: row.request?.[1],
    message: row.message ?? undefined,
    rewritten: row.is_rewritten ? true : undefined,
    reason: row.reason ?? undefined,
  };
}

export function symbolOf(row: ChangeRow): CodeSymbol {
  const { symbol_id: id, name, qualified_name, kind, start_line, end_line, signature } = row;
  return { id, name, qualified_name, kind, file_path: row.path, start_line, end_line, signature };
}

function changeOf(row: ChangeRow): Change {
  return {
    change: row.change,
    symbol_id: row.symbol_id,
    previous_id: row.previous_id ?? undefined,
    lineage: row.lineage,
    file_path: row.path,
    name: row.name,
    qualified_name: row.qualified_name,
    kind: row.kind,
    start_line: row.start_line,
    end_line: row.end_line,
    signature: row.signature,
    signature_changed: row.signature_changed === 1,
    ast_hash: row.ast_hash,
    previous_ast_hash: row.previous_ast_hash,
    version: row.version,
    previous_version: row.previous_version,
    reason: row.reason ?? undefined,
  };
}

function objectOf(table: string, columns: string, ...more: string[]): string {
  const pairs = columns.split(/\s+/).map((column) => `'${column}', ${table}.${column}`);
  return `json_object(${[...pairs, ...more].join(', ')})`;
}
