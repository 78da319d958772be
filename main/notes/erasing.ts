import { rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { eraseReasons, eraseSessionWrites } from '../history';
import { withdrawNotices } from '../platform/notices';
import { deleteSessions } from '../sessions';
import type { Rewrite } from '../platform/backups';
import { prepared, type Database } from '../platform/database/connection';
import { removeItemsNaming, type RemovedItem } from '../platform/inbox/store';
import { filesIn, hasTable, rewordFile, rewordTables, textFilesIn } from '../platform/rewriting';

/** A document that is erased for good. It crosses to the thread that rewrites backups. */
export interface ErasedDocument {
  kind: 'memory';
  brain: string;
  repoId: string | undefined;
  id: string;
  path: string;
  textHashes: string[];
  /** Its archived copy, if that alone is erased and a newer document has the name. */
  onlyCopy?: string;
  /** What the log and other notes call it from now on, since its name is made of its words. */
  alias: string;
}

export interface ErasedLesson {
  kind: 'lesson';
  id: string;
  repoId: string | undefined;
  /** Its description and lessons, without those that another experience has too. */
  texts: string[];
  alias: string;
}

export interface ErasedSession {
  kind: 'session';
  id: string;
  repoId: string;
  /** Those that it gave to dead ends. */
  reasons: string[];
  documents: ErasedDocument[];
}

const NAME_END = String.raw`(?![\p{L}\p{N}_/-])`;

const BY_PATH = [
  ['brain_accesses', 'path'],
  ['brain_verdicts', 'path'],
  ['consolidation_flags', 'path'],
  ['consolidation_reviews', 'first'],
  ['consolidation_reviews', 'second'],
] as const;

/** Takes a note's words and its name out of a home or a backup, of whatever format. */
export function withoutNote(
  erased: ErasedDocument | ErasedLesson | ErasedSession,
): Required<Rewrite> {
  if (erased.kind === 'session') {
    const notes = erased.documents.map(withoutNote);
    return {
      files: (folder) => notes.forEach((note) => note.files(folder)),
      database(database) {
        for (const note of notes) note.database(database);
        if (hasTable(database, 'sessions')) eraseSessionRows(database, erased);
      },
    };
  }
  if (erased.kind === 'lesson') return withoutLesson(erased);
  return {
    files(folder) {
      for (const place of ['brains', 'attached'])
        eraseFiles(join(folder, place, erased.brain), erased);
    },
    database: (database) => eraseRows(database, erased),
  };
}

/** `root` is one of the brain's folders, and `within` those of its subfolders that are Cairn's. */
export function eraseFiles(root: string, erased: ErasedDocument, within = ['']): void {
  const { path, onlyCopy } = erased;
  if (onlyCopy) return rmSync(join(root, onlyCopy), { force: true });
  const file = join(root, path);
  for (const each of filesIn(dirname(file))) {
    if (each === file || each.startsWith(`${file}.archived-`)) rmSync(each);
  }
  const reword = renaming(erased);
  for (const each of within.flatMap((name) => textFilesIn(join(root, name))))
    rewordFile(each, reword);
}

/** Gives the Inbox items that went with it. */
export function eraseRows(database: Database, erased: ErasedDocument): RemovedItem[] {
  const { brain, repoId, id, path, textHashes, onlyCopy } = erased;
  if (onlyCopy) return [];
  for (const [table, column] of BY_PATH.filter(([name]) => hasTable(database, name))) {
    prepared(database, `DELETE FROM ${table} WHERE brain = ? AND ${column} = ?`).run(brain, path);
  }
  if (hasTable(database, 'anchors')) {
    // One in the global brain may be anchored in any repository.
    const sql = `DELETE FROM anchors
      WHERE repo_id = coalesce(?, repo_id) AND kind = 'memory' AND holder_id = ?`;
    prepared(database, sql).run(repoId ?? null, id);
  }
  const names = [path, ...textHashes];
  const items = hasTable(database, 'inbox_items') ? removeItemsNaming(database, repoId, names) : [];
  rewordTables(database, renaming(erased), (table, columns) => {
    if (table.startsWith('history_')) return false;
    // Another brain may have a document of the same name.
    const owner = ['brain', 'repo_id'].find((column) => columns.includes(column));
    return owner ? { column: owner, value: brain } : true;
  });
  return items;
}

/** Gives the Inbox items that went with it. */
export function eraseSessionRows(
  database: Database,
  { id, repoId, reasons }: ErasedSession,
): RemovedItem[] {
  deleteSessions(database, 'session_id =', id);
  eraseSessionWrites(database, id);
  eraseReasons(database, repoId, reasons);
  // A notice holds the start of a reason, and is found by whole words.
  const starts = reasons.map((reason) => reason.slice(0, reason.lastIndexOf(' ', 400)));
  withdrawNotices(database, { repoId, kind: 'dead_end' }, starts);
  return removeItemsNaming(database, repoId, [`"session_id":${JSON.stringify(id)}`]);
}

function withoutLesson({ id, repoId, texts, alias }: ErasedLesson): Required<Rewrite> {
  const name = new RegExp(escaped(id) + NAME_END, 'gu');
  const quoted = texts.map((text) => JSON.stringify(text));
  const reword = (text: string): string =>
    quoted.reduce((rest, each) => rest.replaceAll(each, '"Erased."'), text.replace(name, alias));
  return {
    files(folder) {
      for (const path of textFilesIn(join(folder, 'experience'))) {
        if (basename(path) === `${id}.json`) rmSync(path);
        else if (path.endsWith('.json')) rewordFile(path, reword);
      }
    },
    database(database) {
      const anchors = "DELETE FROM anchors WHERE kind = 'lesson' AND holder_id = ?";
      if (hasTable(database, 'anchors')) prepared(database, anchors).run(id);
      if (hasTable(database, 'inbox_items'))
        removeItemsNaming(database, repoId, [JSON.stringify(id)]);
      rewordTables(database, reword, (table) => table === 'hook_sessions');
    },
  };
}

/** Its path, with or without `.md`, and a link that has only its last part. */
function renaming({ path, alias }: ErasedDocument): (text: string) => string {
  const stem = escaped(path.replace(/\.md$/, ''));
  const link = String.raw`(?<=\[\[(?:\w+::)?)${stem.slice(stem.lastIndexOf('/') + 1)}`;
  const name = new RegExp(String.raw`(?:(?<!\.agents/)${stem}|${link})${NAME_END}`, 'gu');
  return (text) => text.replace(name, alias);
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
