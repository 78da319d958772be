import { pageInput, pageOf } from '../../platform/registry/paging';
import { clipped, counted } from '../../platform/wording';
import { requireSymbol, symbolInput } from '../graph/naming/lookup';
import { defineQuery, runQuery } from '../graph/reading/query';
import { REFERENCE_ROLES, type References } from '../graph/results';
import { answerText, budgetFor, countsText, pageLines, symbolLine } from '../graph/text';
import { byLikelihood } from '../references/mentions';
import { OccurrenceFinder } from '../references/occurrences';
import { referencesTo, type FoundReference } from '../references/references';
import { unreadIn } from '../references/unread';

const USUAL_LIMIT = 100;
const MAX_SHOWN_LENGTH = 140;

export const findReferences = defineQuery({
  name: 'find_references',
  description:
    'Use before a rename: every line to change, also in templates, configuration and strings.',
  audience: 'core',
  effect: 'reads',
  input: { ...symbolInput, ...pageInput(USUAL_LIMIT) },
  run: (input, services, caller): Promise<References> =>
    runQuery(input, services, caller, async (query) => {
      await query.checkFreshness();
      return query.work(function* (graph) {
        const node = requireSymbol(graph, input.symbol, input.file_path);
        const all = (yield* referencesTo(new OccurrenceFinder(graph), node)).sort(surestFirst);
        const confirmed = all.filter(({ certainty }) => certainty === 'confirmed').length;
        const { results, total } = pageOf(all, input);
        return {
          symbol: node.symbol,
          results: results.map(({ file_path, line, role, certainty, text }) => {
            return { file_path, line, role, certainty, text };
          }),
          total,
          confirmed,
          possible: total - confirmed,
          ...unreadIn(graph),
        };
      });
    }),
  toText(answer, input) {
    const lines = answer.results.map(({ file_path, line, role, certainty, text }, index) => {
      const heading = answer.results[index - 1]?.file_path === file_path ? '' : `${file_path}\n`;
      const mark = certainty === 'possible' && role !== 'text' ? '?' : '';
      return `${heading} ${line} ${role}${mark}: ${clipped(text, MAX_SHOWN_LENGTH)}`;
    });
    const key = answer.possible > 0 ? ' ("text" and "?" match by name alone)' : '';
    return answerText(answer, [
      `${symbolLine(answer.symbol)} is in ${counted(answer.total, 'line')}: ${countsText(answer)}${key}`,
      ...pageLines(lines, answer, input, budgetFor(input.limit, USUAL_LIMIT)),
    ]);
  },
});

function surestFirst(a: FoundReference, b: FoundReference): number {
  const rank = ({ role, certainty, likelihood }: FoundReference): number => {
    if (role === 'definition' || role === 'override') return REFERENCE_ROLES.indexOf(role);
    return certainty === 'confirmed' ? 2 : likelihood === undefined ? 3 : 4;
  };
  return rank(a) - rank(b) || byLikelihood(a, b);
}
