import { pageInput, pageOf, type Page } from '../../platform/registry/paging';
import { defineAnalysisQuery } from '../analysis/analyses/analyses';
import { mostUsed } from '../analysis/most-used';
import { runQuery } from '../graph/reading/query';
import type { CodeSymbol } from '../model';

export interface UsedSymbol extends CodeSymbol {
  /** How many other files, tests apart, call or name it. */
  files: number;
}

export const listMostUsedSymbols = defineAnalysisQuery({
  name: 'list_most_used_symbols',
  description: 'Lists the symbols that the most files rely on, as places to start reading.',
  audience: 'window',
  effect: 'reads',
  input: pageInput(10),
  run: (input, services, caller) =>
    runQuery(input, services, caller, async (query): Promise<Page<UsedSymbol>> => {
      const page = pageOf(await services.analyses.current(query.checkout, mostUsed), input);
      const results = query.read((graph) =>
        // A save since the analysis may have removed it.
        page.results.flatMap(([row, files]) =>
          graph.nodesWhere('id = ?', row).map(({ symbol }) => ({ ...symbol, files })),
        ),
      );
      return { results, total: page.total };
    }),
  toText: ({ results }) => results.map(({ id, files }) => `${id} (${files})`).join('\n'),
});
