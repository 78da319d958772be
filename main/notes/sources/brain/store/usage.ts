import { prepared } from '../../../../platform/database/connection';
import type { Migration } from '../../../../platform/database/user-db';
import type { Platform } from '../../../../platform/platform';

declare module '../../../../platform/events' {
  interface EventMap {
    /** Access counts rose. `brain` is a repository's id, or `global`. */
    memory_accessed: { brain: string };
  }
}

export const BRAIN_MIGRATION: Migration = `
CREATE TABLE brain_accesses (
  brain TEXT NOT NULL,
  path TEXT NOT NULL,
  -- Empty for a call that named no session.
  session TEXT NOT NULL,
  count INTEGER NOT NULL,
  last_at INTEGER NOT NULL,
  PRIMARY KEY (brain, path, session)
) WITHOUT ROWID;

-- The last thing that someone did on purpose to a document's place in the archive.
CREATE TABLE brain_verdicts (
  brain TEXT NOT NULL,
  path TEXT NOT NULL,
  verdict TEXT NOT NULL CHECK (verdict IN ('forgotten', 'restored')),
  at INTEGER NOT NULL,
  PRIMARY KEY (brain, path)
) WITHOUT ROWID;

CREATE TABLE brain_folders (
  brain TEXT NOT NULL,
  -- An attached folder. The brain writes to the one that was attached last.
  folder TEXT NOT NULL UNIQUE
);
`;

export interface Accesses {
  count: number;
  /** Distinct named sessions. */
  sessions: number;
}

type Verdict = 'forgotten' | 'restored';

export const NO_ACCESSES: Accesses = { count: 0, sessions: 0 };

const TABLES = ['brain_accesses', 'brain_verdicts'];
const TOTALS = `SELECT path, sum(count) AS count, sum(session != '') AS sessions
  FROM brain_accesses WHERE brain = ?`;

/** How one brain's documents have been used, which no file records. It outlasts archiving. */
export class Usage {
  constructor(
    private readonly brain: string,
    private readonly host: Pick<Platform, 'userDb' | 'clock' | 'log' | 'events'>,
  ) {}

  /** One access to each. A full disk must not fail the read that is being counted. */
  count(paths: readonly string[], sessionId: string | undefined): void {
    if (paths.length === 0) return;
    const { userDb, clock, log, events } = this.host;
    const sql = `INSERT INTO brain_accesses VALUES (?, ?, ?, 1, ?)
      ON CONFLICT DO UPDATE SET count = count + 1, last_at = excluded.last_at`;
    try {
      userDb.transaction(() => {
        for (const path of paths) this.run(sql, path, sessionId ?? '', clock.now());
      })();
      events.emit('memory_accessed', { brain: this.brain });
    } catch (error) {
      log.error('An access to a memory could not be counted', error);
    }
  }

  of(path: string): Accesses {
    const sql = `${TOTALS} AND path = ? GROUP BY path`;
    return prepared<Accesses>(this.host.userDb, sql).get(this.brain, path) ?? NO_ACCESSES;
  }

  /** By path, for the documents that have any. */
  all(): Map<string, Accesses> {
    const sql = `${TOTALS} GROUP BY path`;
    const rows = prepared<Accesses & { path: string }>(this.host.userDb, sql).all(this.brain);
    return new Map(rows.map((row) => [row.path, row]));
  }

  verdictOn(path: string): Verdict | undefined {
    const sql = 'SELECT verdict FROM brain_verdicts WHERE brain = ? AND path = ?';
    return prepared<Verdict>(this.host.userDb, sql).pluck().get(this.brain, path);
  }

  record(path: string, verdict: Verdict): void {
    const sql = 'INSERT OR REPLACE INTO brain_verdicts VALUES (?, ?, ?, ?)';
    this.run(sql, path, verdict, this.host.clock.now());
  }

  move(from: string, to: string): void {
    for (const table of TABLES) {
      const sql = `UPDATE OR REPLACE ${table} SET path = ? WHERE brain = ? AND path = ?`;
      prepared(this.host.userDb, sql).run(to, this.brain, from);
    }
  }

  /** Without a path, for the whole brain. */
  erase(path?: string): void {
    for (const table of TABLES) {
      if (path === undefined) this.run(`DELETE FROM ${table} WHERE brain = ?`);
      else this.run(`DELETE FROM ${table} WHERE brain = ? AND path = ?`, path);
    }
  }

  private run(sql: string, ...values: unknown[]): void {
    prepared(this.host.userDb, sql).run(this.brain, ...values);
  }
}
