import { NameList } from '../../search/near-names';
import { allOf, anyOf, phrase, type SearchQuery } from '../../search/query';
import type { Ranking } from '../../search/ranking';
import { wordsOf } from '../../search/words';
import type { Filters } from '../graph/find-symbol';
import { filesWithin } from '../graph/naming/file-names';
import { symbolNames } from '../graph/naming/lookup';
import type { Graph } from '../graph/reading/graph';
import { SEARCH_COLUMNS, searchTableOf } from './search-index';

/** Rows of `symbols`, each list best first. */
export interface KeywordHits {
  /** Whatever matches at all. */
  matching: number[];
  /** Their names hold the query's words, joined. */
  named: number[];
  /** Hold its words in order, and so may hold it letter for letter. */
  inOrder: number[];
  rankings: Ranking<number>[];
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
const MIN_CORRECTED_LENGTH = 4;

export function keywordHits(graph: Graph, query: SearchQuery, filters: Filters): KeywordHits {
  const { words, terms, needsAll } = query;
  const search = searchWithin(graph, filters);
  const joined = `name: ${phrase(words.join(''))}`;
  const hasSeveral = words.length > 1;

  const byTerms = needsAll ? allOf(terms) : anyOf(terms);
  const inOrder = hasSeveral ? search(`body: ${phrase(words)} *`) : [];
  const named = search(joined);
  const ranked = search(byTerms);
  const whole = [...new Set([...ranked, ...named, ...inOrder])];
  // A word that is found nowhere may be the start of one.
  const matching = whole.length > 0 || hasSeveral ? whole : search(`${phrase(words)} *`);

  const withAll = !needsAll && terms.length > 1 ? search(allOf(terms)) : [];
  return {
    matching,
    named: named.slice(0, MAX_NAMED),
    inOrder,
    rankings: [
      { keys: matching.slice(0, POOL), weight: 1 },
      { keys: withAll.slice(0, POOL), weight: 0.2 },
      { keys: inOrder.slice(0, POOL), weight: 0.3 },
    ],
  };
}

/** For each word that the index lacks, the word of a symbol's name that it is a typo of. */
export function correctionsFor(graph: Graph, { terms, words }: SearchQuery): Map<string, string> {
  const table = searchTableOf(graph.checkout.id);
  const isKnown = (expression: string): boolean =>
    graph.rows(`SELECT 1 FROM ${table} WHERE ${table} MATCH ? LIMIT 1`, expression).length > 0;

  const corrections = new Map<string, string>();
  for (const term of terms) {
    if (term.length < MIN_CORRECTED_LENGTH || /[^a-z]/.test(term)) continue;
    // A literal may break off inside its last word.
    const mayBeCut = words.length > 1 && term === words.at(-1);
    if (isKnown(phrase(term)) || (mayBeCut && isKnown(`${phrase(term)} *`))) continue;
    const meant = graph.memo(vocabularyOf, undefined).typoOf(term);
    if (meant) corrections.set(term, meant);
  }
  return corrections;
}

function searchWithin(graph: Graph, filters: Filters): (expression: string) => number[] {
  const { kind, file_path, include_tests } = filters;
  const table = searchTableOf(graph.checkout.id);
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
  }

  // CROSS JOIN keeps the match as the outer loop. The other way round it runs once for each symbol.
  const join = values.length > 0 ? `CROSS JOIN symbols ON symbols.id = ${table}.rowid` : '';
  const weights = SEARCH_COLUMNS.map((column) => WEIGHTS[column]).join(', ');
  const sql = `SELECT ${table}.rowid FROM ${table} ${join}
    WHERE ${conditions.join(' AND ')} ORDER BY bm25(${table}, ${weights})`;
  return (expression) => graph.column<number>(sql, expression, ...values);
}

function vocabularyOf(graph: Graph): NameList {
  const words = new Set<string>();
  for (const name of symbolNames(graph)) {
    const parts = wordsOf(name);
    for (const word of [...parts, parts.join('')]) words.add(word);
  }
  return new NameList(words);
}
