import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAY_MS, MINUTE_MS } from '../platform/clock';
import type { Database } from '../platform/database/connection';
import { freeName } from '../platform/file-names';
import { editMarkdownBytes } from '../platform/front-matter';
import type { Home } from '../platform/home';
import { InboxStore } from '../platform/inbox/store';
import { objectIn, parseObject, stringsIn, type JsonObject } from '../platform/json';
import { renamePatiently } from '../platform/rename';
import { decodeText } from '../platform/text';
import { KEPT_TABLE } from './authoring/consolidation/records';
import { namesIn, type Folders } from './files/folders';
import { readDocument, type Document } from './sources/brain/store/document';
import { ARCHIVED, brainFolders } from './sources/brain/store/paths';

/** What format 12 gave a memory of these types. */
const ASSIGNED_DAYS: Record<string, number> = { gotcha: 30, discovery: 14 };
/** A run wrote its lines in the log when it had renamed its last file. */
const RUN_MS = 10 * MINUTE_MS;
const OLD_INBOX_KIND = 'archived_unread';

interface Past {
  log: JsonObject[];
  /** The `changes` of the brain's latest runs. */
  runs: JsonObject[];
  /** The archived files that a person was asked about, and left there. */
  dismissed: Set<string>;
}

/** Clears the lifetimes that Cairn itself assigned, and brings back what it archived by itself. */
export function migrateRetention(database: Database, home: Home): void {
  database.exec(KEPT_TABLE);
  const inbox = new InboxStore(database);
  const items = [...inbox.open(), ...inbox.settled()].filter(({ kind }) => kind === OLD_INBOX_KIND);
  for (const { item_id } of items) inbox.remove(item_id);
  const left = items
    .filter(({ outcome }) => outcome?.startsWith('Left'))
    .map(({ data }) => objectIn(parseObject(data)));

  const column = (sql: string, ...values: string[]): string[] =>
    database
      .prepare<string[], string>(sql)
      .pluck()
      .all(...values);
  for (const id of new Set([
    ...namesIn(home.brains),
    ...column('SELECT brain FROM brain_folders'),
  ])) {
    const attached = column('SELECT folder FROM brain_folders WHERE brain = ?', id);
    const roots: [string, ...string[]] = [join(home.brains, id), ...attached];
    const past: Past = {
      log: roots.flatMap(logIn),
      runs: column(
        'SELECT changes FROM consolidations WHERE brain = ? AND undone_at IS NULL',
        id,
      ).map((json) => parseObject(json)!),
      dismissed: new Set(
        left.flatMap(({ brain, files }) => (brain === id ? stringsIn(files) : [])),
      ),
    };
    for (const root of roots) mend(brainFolders(root), past, attached.includes(root));
  }
}

function mend(folders: Folders, past: Past, isAttached: boolean): void {
  const documents = [...folders.list()].flatMap(([file, { absolute, stats }]) =>
    unlessRefused(() => {
      const [path, bytes] = [ARCHIVED.exec(file)?.[1] ?? file, readFileSync(absolute)];
      const { document } = readDocument({ id: path, path, bytes, modifiedAt: stats.mtimeMs });
      return { file, absolute, bytes, document };
    }),
  );
  const live = new Set(
    documents.flatMap(({ file, document }) => (file === document.path ? document.textHash : [])),
  );

  // The latest copy of a document gets its name.
  for (const { file, absolute, bytes, document } of documents.reverse()) {
    const isAssigned = hasAssignedLifetime(document, past, isAttached);
    const archivedAt = Number(ARCHIVED.exec(file)?.[2]) * 1000;
    const hadEnded =
      !isAssigned &&
      archivedAt + 1000 > document.indexedAt + (document.ttlDays ?? Infinity) * DAY_MS;
    const comesBack =
      archivedAt > 0 &&
      !hadEnded &&
      !live.has(document.textHash) &&
      wasArchivedByItself(file, document, archivedAt, past);
    if (isAssigned) {
      unlessRefused(() =>
        folders.write(file, editMarkdownBytes(bytes, { fields: { ttl_days: null } }, file)),
      );
    }
    // A chunk whose place is taken has been ingested again.
    if (!comesBack || (document.kind !== 'memory' && folders.find(document.path))) continue;
    const stem = freeName(
      document.path.slice(0, -'.md'.length),
      (name) => !!folders.find(`${name}.md`),
    );
    unlessRefused(() => renamePatiently(absolute, join(folders.roots[0], `${stem}.md`)));
    live.add(document.textHash);
  }
}

/** In a folder of the user's, only a memory that Cairn is known to have written counts. */
function hasAssignedLifetime(
  { kind, path, type, ttlDays }: Document,
  past: Past,
  isAttached: boolean,
): boolean {
  if (kind !== 'memory' || ttlDays === undefined) return false;
  const stored = past.log.findLast((line) => line.op === 'memory_store' && line.path === path);
  const isInherited = mergesIn(past).some(
    ({ kept, extension }) =>
      objectIn(kept).path === path && objectIn(objectIn(extension).after).ttl_days === ttlDays,
  );
  const isOfType = [type, String(stored?.type)].some((each) => ASSIGNED_DAYS[each] === ttlDays);
  return isInherited || (isOfType && (!isAttached || stored !== undefined));
}

function wasArchivedByItself(
  file: string,
  { path, kind, fields }: Document,
  at: number,
  past: Past,
): boolean {
  const since = past.log.filter(({ ts }) => Date.parse(String(ts)) >= at);
  const isReplaced = since.some(({ op, source }) => op === 'ingest' && source === fields.source);
  if (past.dismissed.has(file) || isReplaced) return false;
  const recorded = past.runs.flatMap(({ archived, merged }) => [archived, merged].flat());
  if (recorded.some((change) => objectIn(change).file === file)) return true;

  // Only the last runs are recorded. The log has all, but does not name what a run merged.
  const lines = since.filter(({ ts }) => Date.parse(String(ts)) - at < RUN_MS);
  if (
    lines.some(
      (line) => [line.path, line.archived].includes(path) && line.op !== 'promote_candidate',
    )
  )
    return false;
  return lines.some(({ op, paths, merged, kept }) =>
    op === 'consolidate_archive'
      ? stringsIn(paths).includes(path)
      : op === 'consolidate_merge' && kind === 'memory' && Number(merged) > 0 && kept === undefined,
  );
}

function mergesIn({ runs }: Past): JsonObject[] {
  return runs.flatMap(({ merged }) => [merged].flat().map(objectIn));
}

function logIn(root: string): JsonObject[] {
  const [bytes] = unlessRefused(() => readFileSync(join(root, '_meta/log.jsonl')));
  return bytes
    ? decodeText(bytes)
        .split('\n')
        .map((line) => objectIn(parseObject(line)))
    : [];
}

/** A file that cannot be read or changed stays as it is, and must not keep Cairn from starting. */
function unlessRefused<Result>(work: () => Result): Result[] {
  try {
    return [work()];
  } catch {
    return [];
  }
}
