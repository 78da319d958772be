import { prepared, type Database } from '../../platform/database/connection';
import type { Migration } from '../../platform/database/user-db';
import { fnv } from '../../platform/hash';
import type { Delivery } from './deliveries';

export const VALUE_MIGRATION: Migration = `
CREATE TABLE agent_calls (
  at INTEGER NOT NULL,
  tool TEXT NOT NULL,
  -- Empty when it is not known, as is repo_id.
  agent TEXT NOT NULL,
  repo_id TEXT NOT NULL,
  facts INTEGER NOT NULL,
  files INTEGER NOT NULL,
  answer_characters INTEGER NOT NULL
);
CREATE INDEX agent_calls_by_time ON agent_calls (at);

-- One row for a file, however often it is referred to.
CREATE TABLE referred_files (
  repo_id TEXT NOT NULL,
  path TEXT NOT NULL,
  size INTEGER NOT NULL,
  last_at INTEGER NOT NULL,
  PRIMARY KEY (repo_id, path)
) WITHOUT ROWID;
`;

export const VALUE_COSTS_MIGRATION: Migration = `
ALTER TABLE agent_calls ADD COLUMN kind TEXT NOT NULL DEFAULT 'call';
ALTER TABLE agent_calls ADD COLUMN baseline_characters INTEGER NOT NULL DEFAULT 0;
-- Nothing says what the earlier calls stood for, so they count as neither a gain nor a loss.
UPDATE agent_calls SET baseline_characters = answer_characters;

CREATE TABLE deliveries (
  repo_id TEXT NOT NULL,
  agent TEXT NOT NULL,
  kind TEXT NOT NULL,
  -- Of the key, so that no name of a note outlives the note.
  hash INTEGER NOT NULL,
  at INTEGER NOT NULL,
  PRIMARY KEY (repo_id, agent, kind, hash)
) WITHOUT ROWID;
CREATE INDEX deliveries_by_time ON deliveries (at);
`;

export interface LedgerEntry {
  kind: 'call' | 'hook' | 'standing';
  at: number;
  tool: string;
  agent: string;
  repoId: string;
  facts: number;
  files: { path: string; size: number }[];
  answerCharacters: number;
  /** The characters that it spared the agent. */
  baseline: number;
  deliveries: Delivery[];
}

export interface Span {
  since: number;
  repoId: string | null;
}

export interface Usage {
  name: string;
  calls: number;
  facts: number;
  answer_characters: number;
  baseline_characters: number;
}

const GROUPINGS = {
  tool: 'tool',
  agent: 'agent',
  day: "date(at / 1000, 'unixepoch', 'localtime')",
};

const IN_SPAN = '>= :since AND (:repoId IS NULL OR repo_id = :repoId)';

export class LedgerStore {
  constructor(private readonly database: Database) {}

  add(entries: readonly LedgerEntry[], dropBefore: number): void {
    const addCall = prepared(
      this.database,
      'INSERT INTO agent_calls VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
    );
    const deliver = prepared(
      this.database,
      'INSERT OR IGNORE INTO deliveries VALUES (?, ?, ?, ?, ?)',
    );
    const addFile = prepared(this.database, 'REPLACE INTO referred_files VALUES (?, ?, ?, ?)');
    this.database.transaction(() => {
      for (const entry of entries) {
        const { at, tool, agent, repoId, facts, files, answerCharacters, baseline } = entry;
        const sizes = [facts, files.length, answerCharacters];
        addCall.run(at, tool, agent, repoId, ...sizes, entry.kind, baseline);
        for (const { kind, key } of entry.deliveries)
          deliver.run(repoId, agent, kind, fnv(key), at);
        for (const { path, size } of files) addFile.run(repoId, path, size, at);
      }
      for (const table of ['agent_calls', 'deliveries']) {
        prepared(this.database, `DELETE FROM ${table} WHERE at < ?`).run(dropBefore);
      }
    })();
  }

  /** The busiest first. */
  usageBy(
    grouping: keyof typeof GROUPINGS,
    span: Span,
    kind: LedgerEntry['kind'] = 'call',
  ): Usage[] {
    const select = `
      SELECT ${GROUPINGS[grouping]} AS name, count(*) AS calls, sum(facts) AS facts,
        sum(answer_characters) AS answer_characters, sum(baseline_characters) AS baseline_characters
      FROM agent_calls WHERE at ${IN_SPAN} AND kind = :kind GROUP BY 1 ORDER BY calls DESC, name`;
    return prepared<Usage>(this.database, select).all({ ...span, kind });
  }

  delivered(kind: Delivery['kind'], span: Span): number {
    const select = `SELECT count(*) FROM deliveries WHERE at ${IN_SPAN} AND kind = :kind`;
    return (
      prepared<number>(this.database, select)
        .pluck()
        .get({ ...span, kind }) ?? 0
    );
  }

  timeline(span: Span): { day: string; tool: string; agent: string; calls: number }[] {
    const select = `SELECT ${GROUPINGS.day} AS day, tool, agent, count(*) AS calls
      FROM agent_calls WHERE at ${IN_SPAN} AND kind = 'call' GROUP BY 1, 2, 3`;
    return prepared<ReturnType<LedgerStore['timeline']>[number]>(this.database, select).all(span);
  }

  fileSizes(span: Span): number[] {
    const select = `SELECT size FROM referred_files WHERE last_at ${IN_SPAN}`;
    return prepared<number>(this.database, select).pluck().all(span);
  }

  forget(repoId: string): void {
    for (const table of ['agent_calls', 'referred_files', 'deliveries']) {
      prepared(this.database, `DELETE FROM ${table} WHERE repo_id = ?`).run(repoId);
    }
  }
}
