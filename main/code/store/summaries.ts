import { prepared, type Database } from '../../platform/database/connection';
import type { SkipReason } from '../files/source-file';

type Counts = Record<'files' | 'symbols' | 'skipped_total' | 'problems_total', number>;

export interface Details {
  edges: number;
  /** Source files, by language. */
  languages: Record<string, number>;
  /** Files that are searched as text: templates, configuration, documents and the like. */
  text_files: number;
  /** The first hundred, beginning with those that may hold code. */
  skipped: SkippedFile[];
  skipped_by_reason: Partial<Record<SkipReason, number>>;
  /** The first hundred. */
  problems: FileProblem[];
}

const FILES_LISTED = 100;
/** A checkout whose first run has not begun has no row, and so no files. */
const NO_CHECKOUT = 0;

export function countsOf(database: Database, checkoutId = NO_CHECKOUT): Counts {
  return prepared(
    database,
    `SELECT count(*) FILTER (WHERE NOT is_text) AS files,
       coalesce(sum(symbol_count) FILTER (WHERE NOT is_text), 0) AS symbols,
       count(skip_reason) AS skipped_total, count(*) FILTER (WHERE problems <> '[]') AS problems_total
     FROM ledger LEFT JOIN files ON files.id = file_id WHERE ledger.checkout_id = ?`,
  ).get(checkoutId) as Counts;
}

export function detailsOf(database: Database, checkoutId = NO_CHECKOUT): Details {
  const byLanguage = prepared<{ language: string; files: number; edges: number }>(
    database,
    `SELECT language, count(*) AS files, coalesce(sum(edge_count), 0) AS edges
     FROM files LEFT JOIN resolutions ON file_id = files.id
     WHERE checkout_id = ? AND NOT is_text GROUP BY language ORDER BY count(*) DESC, language`,
  ).all(checkoutId);
  const skipped = prepared<SkippedFile>(
    database,
    `SELECT path AS file_path, skip_reason AS reason, skip_message AS message
     FROM ledger WHERE checkout_id = ? AND skip_reason IS NOT NULL
     ORDER BY skip_reason IN ('lock_file', 'data', 'credentials'), path LIMIT ?`,
  ).all(checkoutId, FILES_LISTED);
  const texts = prepared<number>(
    database,
    'SELECT count(*) FROM files WHERE checkout_id = ? AND is_text',
  ).pluck();
  const problems = prepared<FileProblem>(
    database,
    `SELECT path AS file_path, problems ->> '$[0].line' AS line,
       problems ->> '$[0].message' AS message
     FROM ledger WHERE checkout_id = ? AND problems <> '[]' ORDER BY path LIMIT ?`,
  ).all(checkoutId, FILES_LISTED);

  return {
    edges: byLanguage.reduce((sum, { edges }) => sum + edges, 0),
    languages: Object.fromEntries(byLanguage.map(({ language, files }) => [language, files])),
    text_files: texts.get(checkoutId) ?? 0,
    skipped,
    skipped_by_reason: skippedByReason(database, checkoutId),
    problems,
  };
}

/** The commonest reason first. */
export function skippedByReason(
  database: Database,
  checkoutId: number,
): Details['skipped_by_reason'] {
  const reasons = prepared<[SkipReason, number]>(
    database,
    `SELECT skip_reason, count(*) FROM ledger WHERE checkout_id = ? AND skip_reason IS NOT NULL
     GROUP BY 1 ORDER BY 2 DESC, 1`,
  ).raw();
  return Object.fromEntries(reasons.all(checkoutId));
}

export interface SkippedFile {
  file_path: string;
  reason: SkipReason;
  message: string;
}

/** The first syntax problem of a file that is indexed as far as it parses. */
export interface FileProblem {
  file_path: string;
  line: number;
  message: string;
}
