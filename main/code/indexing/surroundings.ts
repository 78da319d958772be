import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { prepared, type Database } from '../../platform/database/connection';
import type { Surroundings } from '../breaks/change';
import { IgnoreRules } from '../files/ignore-rules';
import { readSourceText } from '../files/source-file';
import { folderOf, joinPath } from '../languages/paths';
import { wordsIn } from '../breaks/threats';
import type { GraphWriter } from './graph-writer';
import type { Target } from './protocol';

const HEIRS = `
  WITH RECURSIVE heirs (id) AS (
    SELECT symbols.id FROM files CROSS JOIN symbols ON file_id = files.id
    WHERE files.checkout_id = ? AND path = ? AND key = ?
    UNION SELECT source_id FROM heirs CROSS JOIN edges ON target_id = heirs.id
    WHERE kind IN ('extends', 'implements')
  )
  SELECT DISTINCT path FROM heirs CROSS JOIN symbols USING (id) CROSS JOIN files ON files.id = file_id`;
/** Those that name the type or an heir, and those that use what does. */
const HOLDERS = `
  WITH RECURSIVE types (id) AS (
    SELECT symbols.id FROM symbols CROSS JOIN files ON files.id = file_id
    WHERE symbols.checkout_id = @id AND name = @name COLLATE NOCASE AND name = @name
      AND substr(path, 1, length(@folder)) = @folder
    UNION SELECT source_id FROM types CROSS JOIN edges ON target_id = types.id WHERE kind = 'extends'
  ), namers (id) AS (
    SELECT id FROM types
    UNION SELECT source_id FROM types CROSS JOIN edges ON target_id = types.id
  ), parts (id) AS (
    SELECT id FROM namers
    UNION SELECT member.id FROM namers CROSS JOIN symbols AS owner USING (id) CROSS JOIN symbols AS member
      ON member.file_id = owner.file_id AND member.parent_id = owner.id WHERE member.kind = 'field'
  )
  SELECT DISTINCT path FROM parts CROSS JOIN edges ON target_id = parts.id
  CROSS JOIN files ON files.id = edges.file_id`;
const DEFINING = `SELECT DISTINCT path FROM symbols CROSS JOIN files ON files.id = file_id
  WHERE symbols.checkout_id = @id AND name = @name COLLATE NOCASE AND name = @name AND NOT is_text`;
const CALLING = `SELECT DISTINCT path FROM unresolved_calls CROSS JOIN files ON files.id = file_id
  WHERE unresolved_calls.checkout_id = @id AND name = @name`;

const EXCUSED_HERE = /@ts-(expect-error|ignore)|(type|pyright): ignore|\bhasattr\(|[rR]aises\w*\(/;
const GUARDED_IMPORT = /^\s*try:\s*\n(\s+(from|import) .*\n?)+$/m;

/** Answers a comparison's questions from the index and the disk. `given` holds texts that are elsewhere. */
export function surroundingsOf(
  database: Database,
  graph: GraphWriter,
  target: Target,
  given: ReadonlyMap<string, string | undefined> = new Map(),
): Surroundings {
  const { id, root } = target;
  const rules = new IgnoreRules(root, target.sources);
  const paths = (sql: string, ...values: unknown[]): string[] =>
    prepared<string>(database, sql)
      .pluck()
      .all(...values);
  const texts = new Map<string, string[]>();
  const linesOf = (path: string): string[] => {
    if (!texts.has(path)) {
      const text = given.get(path);
      const read = text === undefined ? readSourceText(root, path, target.maxFileBytes) : { text };
      texts.set(path, read && 'text' in read ? read.text.split('\n') : []);
    }
    return texts.get(path) ?? [];
  };
  const unreadIn = (folder: string, matters: (name: string) => boolean): boolean =>
    namesIn(join(root, folder)).some(
      (name) => matters(name) && !graph.ledger.get(joinPath(folder, name))?.provides,
    );

  return {
    readersOf: (keys) => graph.readersOf(keys),
    heirsOf: (path, key) => paths(HEIRS, id, path, key),
    holdersOf: (path, name) => paths(HOLDERS, { id, name, folder: folderOf(path) }),
    filesDefining: (name) => paths(DEFINING, { id, name }),
    filesCalling: (name) => paths(CALLING, { id, name }),
    hasUnreadSibling: (path) =>
      unreadIn(folderOf(path), (name) => name.endsWith(posix.extname(path))),
    mayBeUnread(stem) {
      if (stem.startsWith('..') || /generated|(^|\/)_?version$|_pb2/i.test(stem)) return true;
      const base = posix.basename(stem);
      const spellings = ['', '.py', '.ts', '.js'].map((ending) => stem + ending);
      if (rules.excluding(stem, true) || spellings.some((path) => rules.excluding(path, false))) {
        return true;
      }
      return unreadIn(folderOf(stem), (name) => name === base || name.startsWith(`${base}.`));
    },
    lineWith: (path, word, start = 1) =>
      linesOf(path).findIndex((line, at) => at + 1 >= start && holdsWord(line, word)) + 1 ||
      Infinity,
    isExcused(path, line) {
      const lines = linesOf(path);
      if (lines.slice(0, 20).some((each) => each.includes('@ts-nocheck'))) return true;
      const upTo = (count: number): string =>
        lines.slice(Math.max(0, line - count), line).join('\n');
      const guard = GUARDED_IMPORT.exec(upTo(6));
      return EXCUSED_HERE.test(upTo(2)) || (guard !== null && upTo(6).endsWith(guard[0]));
    },
  };
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // A folder that is not there hides nothing.
    return [];
  }
}

function holdsWord(line: string, word: string): boolean {
  return line.includes(word) && wordsIn(word).every((part) => wordsIn(line).includes(part));
}
