import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '../../main/platform/database/connection';

/** Rewrites a repository's folder wherever a home names it. Nothing else is touched. */
export function moveRepository(home: string, from: string, to: string) {
  const database = connect(join(home, 'cairn.db'));
  const columns = database.prepare(`
    SELECT tables.name AS owner, columns.name FROM sqlite_schema AS tables,
      pragma_table_info(tables.name) AS columns WHERE tables.type = 'table'`);
  for (const { owner, name } of columns.all()) {
    const update = `UPDATE "${owner}" SET "${name}" = replace("${name}", :from, :to)
      WHERE typeof("${name}") = 'text' AND instr("${name}", :from)`;
    database.prepare(update).run({ from, to });
  }
  database.exec('VACUUM');
  database.close();

  const texts = readdirSync(home, { recursive: true }).filter((name) =>
    /\.(md|jsonl?)$/.test(name),
  );
  for (const path of texts.map((name) => join(home, name))) {
    writeFileSync(path, readFileSync(path, 'utf8').replaceAll(from, to));
  }
}
