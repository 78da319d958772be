import { prepared, type Database } from '../../../platform/database/connection';
import { wordsOf, type Passage } from '../../../search';
import { TYPE_KINDS } from '../../graph/reading/graph';
import { IS_FIELD, type SymbolKind } from '../../model';

export const EMBEDDED_KINDS: ReadonlySet<SymbolKind> = new Set([
  'function',
  'method',
  ...TYPE_KINDS,
]);

/** Raise this when the same symbol would give another text. */
const FORMAT = 1;
const MAX_BODY_LENGTH = 1500;

/** The key of a row of `symbols`, in SQL. Neither its file nor its place there is part of it. */
export const PASSAGE_KEY = `'code ${FORMAT} ' || text_hash || ' ' || qualified_name`;

interface Row {
  key: string;
  qualified_name: string;
  doc: string;
  file_id: number;
  start_line: number;
  end_line: number;
}

/** What the model reads of a symbol: its name, its doc comment, and the start of its own lines. */
export function passageOf(database: Database, row: number, lines: readonly string[]): Passage[] {
  const symbol = prepared<Row>(
    database,
    `SELECT ${PASSAGE_KEY} AS key, qualified_name, doc, file_id, start_line, end_line
     FROM symbols WHERE id = ?`,
  ).get(row);
  if (!symbol) return [];

  const inner = prepared<[number, number]>(
    database,
    `SELECT doc_line, end_line FROM symbols WHERE file_id = ? AND parent_id = ? AND NOT ${IS_FIELD}`,
  ).raw();
  const first = symbol.start_line;
  const own = lines.slice(first - 1, symbol.end_line);
  for (const [from, to] of inner.all(symbol.file_id, row)) {
    own.fill('', Math.max(0, from - first), Math.max(0, to - first + 1));
  }

  const doc = asProse(symbol.doc);
  const code = own.join(' ').replace(/\s+/g, ' ').slice(0, MAX_BODY_LENGTH);
  // In some languages the doc comment is part of the body.
  const body = asProse(code).replace(doc, '');
  const text = [asProse(symbol.qualified_name), doc, body].filter(Boolean).join('. ');
  return [{ key: symbol.key, text }];
}

/** The model knows words better than identifiers, and punctuation would use up half its tokens. */
export function asProse(text: string): string {
  return wordsOf(text).join(' ');
}
