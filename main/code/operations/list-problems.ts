import { z } from 'zod';
import { pageInput, pageOf, type Page } from '../../platform/registry/paging';
import { checkoutInput } from '../checkout';
import { runQuery } from '../graph/reading/query';
import type { GraphAnswer } from '../graph/results';
import { answerText, budgetFor, pageLines } from '../graph/text';
import { defineAnalysisQuery } from '../analysis/analyses/analyses';
import {
  graphProblems,
  PROBLEM_KINDS,
  syntaxProblems,
  type CodeProblem,
} from '../analysis/problems/problems';

const USUAL_LIMIT = 30;
const MEMBERS_SHOWN = 5;

export const listProblems = defineAnalysisQuery({
  name: 'list_problems',
  description:
    'Use to find import cycles, inheritance cycles, names that very many functions share, and ' +
    'source files or manifests that do not parse.',
  effect: 'reads',
  input: { kind: z.enum(PROBLEM_KINDS).optional(), ...pageInput(USUAL_LIMIT), ...checkoutInput },
  run: (input, services, caller): Promise<GraphAnswer & Page<CodeProblem>> =>
    runQuery(input, services, caller, async (query) => {
      const inGraph = await services.analyses.current(query.checkout, graphProblems);
      const all = [...query.read(syntaxProblems), ...inGraph];
      return pageOf(
        all.filter(({ kind }) => (input.kind ?? kind) === kind),
        input,
      );
    }),
  toText(answer, input) {
    if (answer.total === 0) return answerText(answer, ['No problem was found.']);
    const lines = answer.results.map(problemLine);
    return answerText(answer, pageLines(lines, answer, input, budgetFor(input.limit, USUAL_LIMIT)));
  },
});

function problemLine({ message, file_path, line, members, members_total }: CodeProblem): string {
  if (members_total === 0) return `${file_path}:${line}: ${message}`;
  const rest = members_total > MEMBERS_SHOWN ? `, +${members_total - MEMBERS_SHOWN} more` : '';
  return `${message}: ${members.slice(0, MEMBERS_SHOWN).join(', ')}${rest}`;
}
