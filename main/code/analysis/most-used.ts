import { IS_FIELD } from '../model';
import type { Analysis } from './analyses/analysis';

type Use = [row: number, files: number];

const USE_BY_SYMBOL = `
  SELECT symbols.id, count(DISTINCT edges.file_id) FROM symbols
  JOIN edges ON edges.target_id = symbols.id
  JOIN files ON files.id = edges.file_id
  WHERE symbols.file_id = ? AND edges.file_id != symbols.file_id
    AND edges.kind NOT IN ('imports', 'overrides') AND edges.confirmed AND NOT files.is_test
    AND symbols.kind NOT IN ('module', 'namespace') AND NOT ${IS_FIELD}
  GROUP BY symbols.id ORDER BY symbols.start_line, symbols.key`;

/** The symbols that other files use, with the most used first. */
export const mostUsed: Analysis<Use[]> = {
  name: 'most-used',
  run: (graph) =>
    graph
      .files()
      .filter(({ isTest }) => !isTest)
      .flatMap((file) => graph.rows<Use>(USE_BY_SYMBOL, file.row))
      .sort(([, a], [, b]) => b - a),
};
