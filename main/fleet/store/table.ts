import { prepared, type Database } from '../../platform/database/connection';

/** Records of one kind for each repository, in the order they were added. Fields are columns. */
export class Table<Row extends object> {
  constructor(
    private readonly database: Database,
    private readonly name: string,
  ) {}

  all(repoId: string, match: Partial<Row> = {}): Row[] {
    const sql = `SELECT * FROM ${this.name} WHERE ${conditionOf(match)} ORDER BY rowid`;
    const rows = prepared<Row & { repo_id?: string }>(this.database, sql).all({ ...match, repoId });
    return rows.map(({ repo_id, ...row }) => row as Row);
  }

  find(repoId: string, match: Partial<Row>): Row | undefined {
    return this.all(repoId, match)[0];
  }

  /** Adds the record, or replaces the one that has its key. */
  put(repoId: string, row: Row): Row {
    const fields = Object.keys(row);
    const sql = `
      INSERT INTO ${this.name} (repo_id, ${fields.map((field) => `"${field}"`).join()})
      VALUES (@repoId, ${fields.map((field) => `@${field}`).join()})
      ON CONFLICT DO UPDATE SET ${fields.map((field) => `"${field}" = @${field}`).join()}`;
    prepared(this.database, sql).run({ ...row, repoId });
    return row;
  }

  /** `prefix` and a number above every one that `field` has after that prefix. */
  freeId(repoId: string, field: keyof Row & string, prefix: string): string {
    const sql = `
      SELECT max(CAST(substr("${field}", length(@prefix) + 1) AS INTEGER)) AS last FROM ${this.name}
      WHERE repo_id = @repoId AND "${field}" GLOB @prefix || '[0-9]*'`;
    const found = prepared<{ last: number | null }>(this.database, sql).get({ repoId, prefix });
    return `${prefix}${(found?.last ?? 0) + 1}`;
  }

  delete(repoId: string, match: Partial<Row> = {}): void {
    const sql = `DELETE FROM ${this.name} WHERE ${conditionOf(match)}`;
    prepared(this.database, sql).run({ ...match, repoId });
  }
}

function conditionOf(match: object): string {
  const tests = Object.keys(match).map((field) => `"${field}" IS @${field}`);
  return ['repo_id = @repoId', ...tests].join(' AND ');
}
