import { allOf, anyOf, phrase, type Ranking, type SearchQuery } from '../../search';
import type { Filters } from '../graph/naming/filters';
import { filesWithin } from '../graph/naming/file-names';
import type { Graph } from '../graph/reading/graph';
import { SEARCH_COLUMNS, searchedSymbols, searchTableOf } from '../store/search-rows';

/** Rows of `symbols`, each list best first. */
export interface KeywordHits {
  /** Whatever matches at all. */
  matching: number[];
  /** Hold every term. */
  withAll: number[];
  /** Their names hold the query's words, joined. */
  named: number[];
  /** Hold its words in order, and so may hold it letter for letter. */
  inOrder: number[];
  rankings: Ranking<number>[];
  /** All that are in a ranking. */
  pool: number[];
}

const WEIGHTS: Record<(typeof SEARCH_COLUMNS)[number], number> = {
  name: 6,
  signature: 1.5,
  path: 1,
  kind: 0.3,
  doc: 2,
  body: 1,
};

/** How many of each list's first rows are ranked closely. */
const POOL = 60;
const MAX_NAMED = 200;
const MAX_SHAPES = 12;
/** Scoring a row is most of a query's time, so about this many are scored at most. */
const MAX_SCORED = 2000;

/** The filters, and whether to search the files that are not code. */
type Scope = Filters & { isText?: boolean };

export function keywordHits(graph: Graph, query: SearchQuery, filters: Scope): KeywordHits {
  const { words, terms, needsAll } = query;
  const search = searchWithin(graph, filters);
  const joined = `name: ${phrase(words.join(''))}`;
  const hasSeveral = words.length > 1;

  const withAll = needsAll || terms.length > 1 ? search(allOf(terms)) : [];
  const inOrder = hasSeveral ? search(`body: ${phrase(words)} *`) : [];
  const named = search(joined);
  // A weak query is tried in the one shape that the index cannot split: `user name` as `username`.
  const shapes = withAll.length > 0 ? [] : joinedPairs(words).slice(0, MAX_SHAPES);
  const ranked = needsAll
    ? [...withAll, ...(shapes.length > 0 ? search(phrase(words.join(''))) : [])]
    : searchForAny(graph, filters, [...terms, ...shapes]);
  const whole = [...new Set([...ranked, ...named, ...inOrder])];
  // A word that is found nowhere may be the start of one.
  const matching = whole.length > 0 || hasSeveral ? whole : search(`${phrase(words)} *`);

  const rankings = [
    { keys: matching.slice(0, POOL), weight: 1 },
    { keys: needsAll ? [] : withAll.slice(0, POOL), weight: 0.2 },
    { keys: inOrder.slice(0, POOL), weight: 0.3 },
  ];
  const pool = [...new Set(rankings.flatMap(({ keys }) => keys))];
  return {
    matching,
    withAll: terms.length > 1 ? withAll : matching,
    named: named.slice(0, MAX_NAMED),
    inOrder,
    rankings,
    pool,
  };
}

/** In a large repository the commonest terms add to a score, but make no match by themselves. */
function searchForAny(graph: Graph, filters: Scope, terms: string[]): number[] {
  const countOf = (term: string): number =>
    graph.memo(filters.isText ? textRowsWithTerm : rowsWithTerm, term);
  let rows = 0;
  const rare = terms
    .toSorted((a, b) => countOf(a) - countOf(b))
    .filter((term) => {
      const isFirstFound = rows === 0;
      rows += countOf(term);
      return isFirstFound || rows <= MAX_SCORED;
    });
  const isNarrow = filters.kind !== undefined || filters.file_path !== undefined;
  const among = isNarrow || rare.length === terms.length ? undefined : anyOf(rare);
  return searchWithin(graph, filters, among)(anyOf(terms));
}

function textRowsWithTerm(graph: Graph, term: string): number {
  return rowsWithTerm(graph, term, true);
}

export function rowsWithTerm(graph: Graph, term: string, isText = false): number {
  const table = searchTableOf(graph.checkout.id, isText);
  const sql = `SELECT count(*) FROM ${table} WHERE ${table} MATCH ?`;
  return graph.column<number>(sql, phrase(term))[0] ?? 0;
}

function joinedPairs(words: readonly string[]): string[] {
  return words.slice(1).map((word, index) => `${words[index]}${word}`);
}

/** With `among`, only rows that match that expression too. It does not count in their score. */
function searchWithin(
  graph: Graph,
  filters: Scope,
  among?: string,
): (expression: string) => number[] {
  const { kind, file_path, include_tests } = filters;
  const table = searchTableOf(graph.checkout.id, filters.isText);
  const conditions = [`${table} MATCH ?`];
  const values: string[] = [];
  if (kind !== undefined) {
    conditions.push('symbols.kind = ?');
    values.push(kind);
  }
  if (file_path !== undefined || !include_tests) {
    const files = filesWithin(graph, file_path ?? '');
    const rows = files.filter((file) => include_tests || !file.isTest).map(({ row }) => row);
    conditions.push('+symbols.file_id IN (SELECT value FROM json_each(?))');
    values.push(JSON.stringify(rows));
    if (!include_tests) conditions.push('NOT symbols.in_test');
  }

  if (among !== undefined) {
    conditions.push(`+${table}.rowid IN (SELECT rowid FROM ${table} WHERE ${table} MATCH ?)`);
    values.push(among);
  }
  const sql = `SELECT symbols.id FROM ${searchedSymbols(graph.checkout.id, filters.isText)}
    WHERE ${conditions.join(' AND ')} ORDER BY ${bm25Of(table)}`;
  return (expression) => graph.column<number>(sql, expression, ...values);
}

/** In SQL. Lower is better. */
export function bm25Of(table: string): string {
  return `bm25(${table}, ${SEARCH_COLUMNS.map((column) => WEIGHTS[column]).join(', ')})`;
}
