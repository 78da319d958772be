import { z } from 'zod';
import { operationsUsing } from '../../platform/registry/operation';
import { pageInput, pageOf, type Page } from '../../platform/registry/paging';
import { counted } from '../../platform/wording';
import type { AnalysisServices } from '../analysis/analyses/analyses';
import { churnOf } from '../analysis/churn';
import { complexFunctions, type Complex } from '../analysis/complex-functions';
import { checkoutInput, type Checkout } from '../checkout';
import { runQuery } from '../graph/reading/query';
import type { GraphAnswer } from '../graph/results';
import { answerText, budgetFor, pageLines, symbolLine } from '../graph/text';

export interface Hotspots extends GraphAnswer, Page<Complex & { churn: number; score: number }> {
  /** Whose commits `churn` counts. `file` stands in while no history of symbols has been read. */
  churn_of: 'symbol' | 'file';
  note?: string;
}

interface Services extends AnalysisServices {
  /** How many commits changed each symbol, by its id. Empty where that is not known. */
  commitsBySymbol(checkout: Checkout): Promise<ReadonlyMap<string, number>>;
}

const USUAL_LIMIT = 20;

export const findHotspots = operationsUsing<Services>()({
  name: 'find_hotspots',
  description:
    'Use to find where bugs are likeliest and refactoring pays most: complex functions ' +
    'that change often.',
  effect: 'reads',
  input: { include_tests: z.boolean().default(false), ...pageInput(USUAL_LIMIT), ...checkoutInput },
  run: (input, services, caller): Promise<Hotspots> =>
    runQuery(input, services, caller, async ({ checkout, signal }) => {
      const options = { includeTests: input.include_tests };
      const [functions, bySymbol] = await Promise.all([
        services.analyses.current(checkout, complexFunctions, options),
        services.commitsBySymbol(checkout),
      ]);
      const churn_of = bySymbol.size > 0 ? ('symbol' as const) : ('file' as const);
      const churns = churn_of === 'symbol' ? bySymbol : await churnOf(checkout, signal);
      const scored = functions.map((each) => {
        const churn = churns.get(churn_of === 'symbol' ? each.id : each.file_path) ?? 0;
        return { ...each, churn, score: each.complexity * Math.max(1, churn) };
      });
      const note =
        churns.size === 0 && 'There are no commits, so these are ranked by complexity alone.';
      return {
        ...pageOf(
          scored.sort((a, b) => b.score - a.score),
          input,
        ),
        churn_of,
        ...(note && { note }),
      };
    }),
  toText(answer, input) {
    if (answer.total === 0) return answerText(answer, ['No function has a branch or a loop.']);
    const lines = answer.results.map(
      (each) =>
        `${symbolLine(each)}: complexity ${each.complexity}, ${counted(each.churn, 'commit')}`,
    );
    return answerText(answer, [
      answer.note ?? `By complexity times recent commits to the ${answer.churn_of}:`,
      ...pageLines(lines, answer, input, budgetFor(input.limit, USUAL_LIMIT)),
    ]);
  },
});
