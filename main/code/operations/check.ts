import { z } from 'zod';
import { CairnError } from '../../platform/errors';
import { checkoutInput } from '../checkout';
import { runQuery } from '../graph/reading/query';
import { brokenBy, brokenLine } from '../impact/broken';
import { workingRevisions } from '../impact/revisions';
import { defineForecastQuery, withInput } from '../merging/forecasts';
import { mergeBreakLine } from '../merging/text';

export const checkChanges = defineForecastQuery({
  name: 'check_changes',
  description:
    'Lists the uses that uncommitted work, or a branch, has broken. `cairn check` prints it.',
  audience: 'window',
  effect: 'reads',
  input: {
    base: z.string().min(1).optional().describe('Count all work since this branch or commit.'),
    ...withInput,
    ...checkoutInput,
  },
  run: (input, services, caller) =>
    runQuery(input, services, caller, async (query) => {
      const { compared, revisions } = await workingRevisions(query, input.base);
      if (!query.checkout.complete) {
        const message = `${query.checkout.root} is still being indexed, so it cannot be checked.`;
        throw new CairnError('not_indexed', message, 'Wait for `cairn index`, then try again.');
      }
      const uses = await brokenBy(query, services.analyses, revisions);
      const on_merge =
        input.with === undefined ? [] : await services.forecasts.of(query, input.with);
      const lines = [
        ...uses.broken.map(brokenLine),
        ...on_merge.flatMap((each) => each.broken.map((use) => mergeBreakLine(use, each))),
      ];
      return { compared, ...uses, on_merge, lines };
    }),
  toText: ({ compared, lines }) => lines.join('\n') || `No broken use was found in ${compared}.`,
});
