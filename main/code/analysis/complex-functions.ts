import type { CodeSymbol } from '../model';
import type { Analysis } from './analyses/analysis';
import { rowsByPosition, storedShortFacts } from '../graph/reading/stored-facts';

export interface Complex extends CodeSymbol {
  complexity: number;
}

/** The functions that make any decision, in the order of their files. */
export const complexFunctions: Analysis<Complex[], { includeTests: boolean }> = {
  name: 'complex-functions',
  run: (graph, { includeTests }) =>
    graph.files().flatMap((file) => {
      if (file.isTest && !includeTests) return [];
      const measured = storedShortFacts(graph, file)?.complexity ?? [];
      return rowsByPosition(graph, file).flatMap((row, position) => {
        const complexity = measured[position] ?? 1;
        const symbol = complexity > 1 ? graph.node(row).symbol : undefined;
        return symbol && /^(function|method|endpoint)$/.test(symbol.kind)
          ? [{ ...symbol, complexity }]
          : [];
      });
    }),
};
