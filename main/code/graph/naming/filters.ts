import { z } from 'zod';
import { SYMBOL_KINDS } from '../../model';
import type { Graph, Node } from '../reading/graph';
import { filesWithin } from './file-names';
import { pathInput } from './lookup';

/** The filters that find_symbol and find_code share. */
export const filterInput = {
  kind: z.enum(SYMBOL_KINDS).optional(),
  file_path: pathInput.optional().describe('Only this file, folder or glob.'),
  include_tests: z.boolean().default(true),
};
export type Filters = z.output<z.ZodObject<typeof filterInput>>;

export function filterOf(graph: Graph, filters: Filters): (node: Node) => boolean {
  const { kind, file_path, include_tests } = filters;
  const files = file_path === undefined ? undefined : new Set(filesWithin(graph, file_path));
  return (node) =>
    (kind === undefined || node.symbol.kind === kind) &&
    (include_tests || !node.isTest) &&
    (!files || files.has(node.file));
}
