import type { Database } from '../../platform/database/connection';

/** Longer transactions write less; shorter ones show progress sooner and lose less to a kill. */
const TRANSACTION_MS = 750;

/**
 * The one open transaction, which all work on this thread shares. A large run can then yield after
 * each file without committing, and a save that comes between simply commits for both.
 */
export class Transactions {
  private readonly beforeCommit = new Set<() => void>();
  private begunAt = 0;

  constructor(private readonly database: Database) {}

  /** Call before writing. `finish` runs once, as the transaction's last step. */
  join(finish?: () => void): void {
    if (finish) this.beforeCommit.add(finish);
    if (this.database.inTransaction) return;
    this.database.exec('BEGIN IMMEDIATE');
    this.begunAt = performance.now();
  }

  get isDue(): boolean {
    return this.database.inTransaction && performance.now() - this.begunAt > TRANSACTION_MS;
  }

  commit(): void {
    if (!this.database.inTransaction) return;
    for (const finish of this.beforeCommit) finish();
    this.beforeCommit.clear();
    this.database.exec('COMMIT');
  }
}
