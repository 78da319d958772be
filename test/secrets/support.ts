import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateRawSync } from 'node:zlib';
import { extract } from 'tar';
import { connect } from '../../main/platform/database/connection';
import { scratchFolder } from '../support/scratch';

/** In lower case and of one word, so that it also shows in a search table or a file's name. */
export const MARK = 'q7zk2lp9';

/** A made-up token. It is put together here, so that no scanner takes a test for a leak. */
export function token(seed = '') {
  return `ghp_${MARK}${createHash('sha1').update(seed).digest('hex').slice(0, 28)}`;
}

/** Each file, deflated value or archived file below `folder` that holds `word`, or is named by it. */
export function holdersOf(word: string, folder: string, ignored = /^$/): string[] {
  const holds = (bytes) => String(bytes).toLowerCase().includes(word.toLowerCase());
  // Another process copies it, since closing a file would release the locks that SQLite has on it.
  const copy = scratchFolder();
  copyTree(folder, copy);
  const entries = readdirSync(copy, { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name).slice(copy.length + 1))
    .filter((name) => !ignored.test(name));
  const plain = files.filter((name) => holds(name) || holds(readFileSync(join(copy, name))));
  const packed = files.flatMap((name) => {
    const isDatabase = name.endsWith('.db') && readFileSync(join(copy, name)).includes('SQLite');
    const inner = isDatabase ? tablesHolding(join(copy, name), holds) : [];
    if (name.endsWith('.tar.gz')) {
      const cwd = scratchFolder();
      extract({ file: join(copy, name), cwd, sync: true });
      inner.push(...holdersOf(word, cwd));
    }
    return inner.map((each) => `${name}: ${each}`);
  });
  return [...plain, ...packed];
}

function copyTree(from: string, to: string) {
  const script = 'fs.cpSync(...process.argv.slice(1), { recursive: true })';
  execFileSync(process.execPath, ['-e', script, from, to]);
}

/** A value may be deflated, or lie across pages. A search table shares the starts of its words. */
function tablesHolding(path: string, holds) {
  const database = connect(path);
  const tables = database.prepare("SELECT name, sql FROM sqlite_schema WHERE type = 'table'").all();
  const found = tables.filter(({ name, sql }) => {
    if (/USING fts5/.test(sql)) {
      database.exec(`CREATE VIRTUAL TABLE temp."${name} " USING fts5vocab(main, "${name}", row)`);
      name += ' ';
    }
    const values = database.prepare(`SELECT * FROM "${name}"`).raw().all().flat();
    return values.some((value) => holds(inflated(value) ?? ''));
  });
  database.close();
  return found.map(({ name }) => name);
}

function inflated(value) {
  try {
    return Buffer.isBuffer(value) ? inflateRawSync(value) : value;
  } catch {
    return value;
  }
}
