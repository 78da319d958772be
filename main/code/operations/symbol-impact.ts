import { z } from 'zod';
import { defineAnalysisQuery } from '../analysis/analyses/analyses';
import { symbolInput } from '../graph/naming/lookup';
import { runQuery } from '../graph/reading/query';
import type { Impact } from '../graph/results';
import { answerText, symbolLine } from '../graph/text';
import type { CrossServiceImpact } from '../impact/cross-service-impact';
import { impactOf, reachInput } from '../impact/symbol-impact';
import { reachLines } from '../impact/text';

export const getImpact = defineAnalysisQuery({
  name: 'get_impact',
  description:
    'Use before you change a symbol: what depends on it, by distance, with the files, endpoints, ' +
    'other services, tests to run and a risk level.',
  audience: 'core',
  effect: 'reads',
  input: {
    ...symbolInput,
    direction: z
      .enum(['upstream', 'downstream', 'both'])
      .default('upstream')
      .describe('upstream: what depends on it. downstream: what it depends on.'),
    ...reachInput,
  },
  run: (input, services, caller): Promise<Impact & CrossServiceImpact> =>
    runQuery(input, services, caller, (query) => impactOf(query, services.analyses, input)),
  toText: (impact, input) =>
    answerText(impact, [
      `Impact (${impact.direction}) of ${symbolLine(impact.symbol)}`,
      ...reachLines(impact, input),
    ]),
});
