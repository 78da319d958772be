import type { Work } from '../../platform/slices';
import { defineQuery, runQuery } from '../graph/reading/query';
import type { Graph } from '../graph/reading/graph';
import { IS_FIELD, type CodeSymbol } from '../model';
import { pageInput, pageOf, type Page, type PageInput } from '../../platform/registry/paging';

export interface UsedSymbol extends CodeSymbol {
  /** How many other files, tests apart, call or name it. */
  files: number;
}

const USE_BY_SYMBOL = `
  SELECT symbols.id, count(DISTINCT edges.file_id) FROM symbols
  JOIN edges ON edges.target_id = symbols.id
  JOIN files ON files.id = edges.file_id
  WHERE symbols.file_id = ? AND edges.file_id != symbols.file_id
    AND edges.kind NOT IN ('imports', 'overrides') AND edges.confirmed AND NOT files.is_test
    AND symbols.kind NOT IN ('module', 'namespace') AND NOT ${IS_FIELD}
  GROUP BY symbols.id ORDER BY symbols.start_line, symbols.key`;

export const listMostUsedSymbols = defineQuery({
  name: 'list_most_used_symbols',
  description: 'Lists the symbols that the most files rely on, as places to start reading.',
  audience: 'window',
  effect: 'reads',
  input: pageInput(10),
  run: (input, services, caller) =>
    runQuery(input, services, caller, (query) => query.work((graph) => mostUsed(graph, input))),
  toText: ({ results }) => results.map(({ id, files }) => `${id} (${files})`).join('\n'),
});

function* mostUsed(graph: Graph, input: PageInput): Work<Page<UsedSymbol>> {
  const counts: [row: number, files: number][] = [];
  for (const file of graph.files().filter(({ isTest }) => !isTest)) {
    counts.push(...graph.rows<[number, number]>(USE_BY_SYMBOL, file.row));
    yield;
  }
  counts.sort(([, a], [, b]) => b - a);
  const { results, total } = pageOf(counts, input);
  return { results: results.map(([row, files]) => ({ ...graph.node(row).symbol, files })), total };
}
