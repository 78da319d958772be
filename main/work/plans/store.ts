import { prepared, type Database } from '../../platform/database/connection';
import type { Migration } from '../../platform/database/user-db';
import type { Plan } from './plan';

export const PLANS_MIGRATION: Migration = `
CREATE TABLE plans (
  plan_id TEXT PRIMARY KEY,
  repo_id TEXT,
  plan TEXT NOT NULL
);
`;

/** A plan is only ever read and written whole, so it is kept as JSON. */
export class PlanStore {
  constructor(private readonly database: Database) {}

  byId(id: string): Plan | undefined {
    return this.select('SELECT plan FROM plans WHERE plan_id = ?', id)[0];
  }

  /** Newest first. */
  all(repoId?: string): Plan[] {
    const sql = 'SELECT plan FROM plans WHERE :id IS NULL OR repo_id = :id ORDER BY rowid DESC';
    return this.select(sql, { id: repoId ?? null });
  }

  put(plan: Plan): void {
    const upsert = `INSERT INTO plans VALUES (?, ?, ?)
      ON CONFLICT (plan_id) DO UPDATE SET plan = excluded.plan`;
    prepared(this.database, upsert).run(plan.plan_id, plan.repo_id ?? null, JSON.stringify(plan));
  }

  remove(id: string): void {
    prepared(this.database, 'DELETE FROM plans WHERE plan_id = ?').run(id);
  }

  private select(sql: string, parameter: unknown): Plan[] {
    const rows = prepared<{ plan: string }>(this.database, sql).all(parameter);
    return rows.map(({ plan }) => JSON.parse(plan) as Plan);
  }
}
