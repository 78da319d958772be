import { z } from 'zod';
import { pageInput, pageOf, type Page } from '../../platform/registry/paging';
import { counted } from '../../platform/wording';
import { defineAnalysisQuery } from '../analysis/analyses/analyses';
import { unusedSymbols, type UnusedSymbol } from '../analysis/dead-code/unused';
import { checkoutInput } from '../checkout';
import { filesWithin } from '../graph/naming/file-names';
import { filterInput } from '../graph/naming/filters';
import { runQuery } from '../graph/reading/query';
import type { GraphAnswer } from '../graph/results';
import { answerText, budgetFor, pageLines, symbolLine } from '../graph/text';
import { unreadIn } from '../references/unread';

const USUAL_LIMIT = 50;

export const findDeadCode = defineAnalysisQuery({
  name: 'find_dead_code',
  description:
    'Use before a clean-up: symbols that nothing uses. It leaves out exports, entry points, ' +
    'overrides, decorated symbols, and any name that an unresolved call, a string or a template mentions.',
  effect: 'reads',
  input: {
    kind: filterInput.kind,
    file_path: filterInput.file_path,
    include_exported: z
      .boolean()
      .default(false)
      .describe('For an application, which has no outside users.'),
    ...pageInput(USUAL_LIMIT),
    ...checkoutInput,
  },
  run: (input, services, caller): Promise<GraphAnswer & Page<UnusedSymbol>> =>
    runQuery(input, services, caller, async (query) => {
      const { kind, file_path, include_exported: includeExported } = input;
      await query.checkFreshness();
      const unused = await services.analyses.current(query.checkout, unusedSymbols, {
        includeExported,
      });
      const files = file_path && query.read((graph) => filesWithin(graph, file_path));
      const paths = files && new Set(files.map(({ path }) => path));
      const wanted = unused.filter((symbol) => {
        return (!kind || symbol.kind === kind) && (!paths || paths.has(symbol.file_path));
      });
      return { ...pageOf(wanted, input), ...query.read(unreadIn) };
    }),
  toText(answer, input) {
    if (answer.total === 0) return answerText(answer, ['No symbol is known to be unused.']);
    const lines = answer.results.map(
      (each) => symbolLine(each) + (each.exported ? ' (public)' : ''),
    );
    return answerText(answer, [
      `${counted(answer.total, 'symbol')} that no code, string, template or configuration names. ` +
        'Names built at run time are not seen.',
      ...pageLines(lines, answer, input, budgetFor(input.limit, USUAL_LIMIT)),
    ]);
  },
});
