import { Tally } from '../../../platform/collections';
import type { Work } from '../../../platform/slices';
import { phrase } from '../../../search';
import type { Graph } from '../../graph/reading/graph';
import { searchedSymbols, searchTableOf } from '../../store/search-rows';
import { bm25Of, rowsWithTerm } from '../keyword-search';
import type { Term } from './report';

export interface WordScores {
  /** By row. `terms` are those that it holds. */
  symbols: Map<number, { all: number; title: number; file: number; terms: Term[] }>;
  /** By the file's row, so that terms which are spread over its symbols add up. */
  files: Tally<number>;
  /** The terms that too many rows have. */
  skipped: Term[];
}

/** How soon more symbols with one term stop adding to their file's score. */
const SATURATION = 1.5;
/** No one term may take more of the rows than this, as it is scored without a pause. */
const SHARE_OF_ROWS = 0.3;

/**
 * BM25 with a weight for each term. FTS5 has none, so it is asked for one term at a time: the
 * rarest and weightiest, until they have matched `maxRows` rows.
 */
export function* wordScores(
  graph: Graph,
  terms: readonly Term[],
  maxRows: number,
  withTests: boolean,
): Work<WordScores> {
  const table = searchTableOf(graph.checkout.id);
  // Tests are most of the rows, and scoring a row is most of the time.
  const sql = `SELECT symbols.id, file_id, iif(? OR NOT is_test, -${bm25Of(table)}, 0)
    FROM ${searchedSymbols(graph.checkout.id)} CROSS JOIN files ON files.id = file_id
    WHERE ${table} MATCH ?`;
  const counted: (Term & { rows: number })[] = [];
  for (const term of terms) {
    const rows = graph.memo(rowsWithTerm, term.text);
    if (rows > 0) counted.push({ ...term, rows });
    yield;
  }

  const scores: WordScores = { symbols: new Map(), files: new Tally(), skipped: [] };
  let room = maxRows;
  for (const term of counted.sort((a, b) => b.weight ** 2 / b.rows - a.weight ** 2 / a.rows)) {
    if (term.rows > Math.min(room, SHARE_OF_ROWS * maxRows)) {
      scores.skipped.push(term);
      continue;
    }
    room -= term.rows;
    const counts = new Tally<number>();
    const rows = graph.rows<[number, number, number]>(sql, Number(withTests), phrase(term.text));
    for (const [row, file, bm25] of rows) {
      counts.add(file);
      if (bm25 === 0) continue;
      const symbol = scores.symbols.get(row) ?? { all: 0, title: 0, file, terms: [] };
      scores.symbols.set(row, symbol);
      symbol.all += bm25 * term.weight;
      if (term.inTitle) symbol.title += bm25 * term.weight;
      symbol.terms.push(term);
    }
    const rarity = Math.log(1 + graph.memo(countOfFiles, undefined) / counts.size);
    for (const [file, count] of counts)
      scores.files.add(file, (term.weight * rarity * count) / (count + SATURATION));
    yield;
  }
  return scores;
}

function countOfFiles(graph: Graph): number {
  const sql = 'SELECT count(*) FROM files WHERE checkout_id = ? AND NOT is_text';
  return graph.column<number>(sql, graph.checkout.id)[0] ?? 0;
}
