import { DAY_MS } from '../../platform/clock';
import { prepared, type Database } from '../../platform/database/connection';
import { CairnError } from '../../platform/errors';
import { clipped } from '../../platform/wording';
import type { Pool } from '../pool';
import { agentsOf, serialOf, type Escalation } from './escalation';

export const ESCALATION_TABLES = `
CREATE TABLE fleet_escalations (
  serial INTEGER PRIMARY KEY AUTOINCREMENT,
  repo_id TEXT NOT NULL,
  branch TEXT NOT NULL,
  status TEXT NOT NULL,
  -- A JSON list of agent ids.
  parties TEXT NOT NULL,
  -- Null while it is pending.
  decided_at INTEGER,
  -- The whole record, as JSON.
  data TEXT NOT NULL
);
CREATE INDEX fleet_escalations_by_decision ON fleet_escalations (decided_at);
`;

const DECIDED_KEPT_MS = 90 * DAY_MS;
const HAS_PARTY = 'EXISTS (SELECT 1 FROM json_each(parties) WHERE value = ?)';

/** Lists are oldest first. */
export class EscalationStore {
  constructor(private readonly database: Database) {}

  require(id: string): Escalation {
    const [escalation] = this.where('serial = ?', serialOf(id) ?? 0);
    if (escalation) return escalation;
    throw new CairnError('not_found', `There is no escalation "${clipped(id, 80)}".`, {
      agent: 'An id looks like esc-1. fleet_list_escalations gives those that are pending.',
    });
  }

  /** Of one repository, or of all. */
  all(repoId?: string): Escalation[] {
    return this.where('repo_id = coalesce(?, repo_id)', repoId ?? null);
  }

  pending(repoId?: string): Escalation[] {
    return this.where('decided_at IS NULL AND repo_id = coalesce(?, repo_id)', repoId ?? null);
  }

  awaitingVerdict(): Escalation[] {
    return this.where("decided_at IS NULL AND status = 'awaiting_verdict'");
  }

  pendingOf({ repoId, branch }: Pool, agentId: string): Escalation[] {
    const condition = `decided_at IS NULL AND repo_id = ? AND branch = ? AND ${HAS_PARTY}`;
    return this.where(condition, repoId, branch, agentId);
  }

  decidedSince({ repoId, branch }: Pool, time: number): Escalation[] {
    return this.where('decided_at > ? AND repo_id = ? AND branch = ?', time, repoId, branch);
  }

  /** The latest first, unlike other lists. */
  lastDecided(repoId: string, count: number): Escalation[] {
    const latest = `SELECT serial FROM fleet_escalations
      WHERE decided_at IS NOT NULL AND repo_id = ? ORDER BY decided_at DESC LIMIT ?`;
    return this.where(`serial IN (${latest})`, repoId, count)
      .reverse()
      .sort((a, b) => b.decision!.time - a.decision!.time);
  }

  /** Adds it, or replaces the one that has its serial. */
  put(draft: Omit<Escalation, 'serial'> & { serial?: number }): Escalation {
    const { serial, repoId, branch, status, decision } = draft;
    const { lastInsertRowid } = prepared(
      this.database,
      'REPLACE INTO fleet_escalations VALUES (?, ?, ?, ?, ?, ?, ?)',
    ).run(
      serial ?? null,
      repoId,
      branch,
      status,
      JSON.stringify(agentsOf(draft)),
      decision?.time ?? null,
      JSON.stringify(draft),
    );
    if (decision) {
      const trim = 'DELETE FROM fleet_escalations WHERE decided_at < ?';
      prepared(this.database, trim).run(decision.time - DECIDED_KEPT_MS);
    }
    return { ...draft, serial: Number(lastInsertRowid) };
  }

  forget(repoId: string): void {
    prepared(this.database, 'DELETE FROM fleet_escalations WHERE repo_id = ?').run(repoId);
  }

  /** `condition` is SQL of Cairn's own. Values belong in `values`. */
  private where(condition: string, ...values: unknown[]): Escalation[] {
    const sql = `SELECT serial, data FROM fleet_escalations WHERE ${condition} ORDER BY serial`;
    return prepared<{ serial: number; data: string }>(this.database, sql)
      .all(...values)
      .map(({ serial, data }) => ({ ...(JSON.parse(data) as Escalation), serial }));
  }
}
