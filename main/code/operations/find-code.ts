import { z } from 'zod';
import { operationsUsing } from '../../platform/registry/operation';
import { pageInput } from '../../platform/registry/paging';
import { counted, percent } from '../../platform/wording';
import { readQuery } from '../../search';
import { checkoutInput } from '../checkout';
import { filesWithin, noFileMatches } from '../graph/naming/file-names';
import { filterInput, type Filters } from '../graph/naming/filters';
import type { Graph } from '../graph/reading/graph';
import { runQuery, type QueryServices } from '../graph/reading/query';
import type { CodeMatch, FoundCode, SearchMode } from '../graph/results';
import { answerText, budgetFor, pageLines, symbolLine } from '../graph/text';
import { unreadIn } from '../references/unread';
import { corrected, correctionsFor } from '../search/corrections';
import { pageOfMatches } from '../search/matches';
import { textsOf } from '../search/places/places';
import { isReport, readReport } from '../search/places/report';
import { lexical, meaningOf } from '../search/vector-search';
import type { CodeVectors } from '../search/vectors/code-vectors';

const defineQuery = operationsUsing<QueryServices & { vectors: CodeVectors }>();

const USUAL_LIMIT = 10;

export const findCode = defineQuery({
  name: 'find_code',
  description:
    'Use instead of grep: finds code by name, by what it does, or by a literal or an error ' +
    'message, also in templates, configuration and docs.',
  audience: 'core',
  effect: 'reads',
  input: {
    query: z.string().trim().min(1),
    ...filterInput,
    ...pageInput(USUAL_LIMIT),
    ...checkoutInput,
  },
  run: (input, services, caller): Promise<FoundCode> =>
    runQuery(input, services, caller, async (query) => {
      const typed = readQuery(input.query);
      if (typed.words.length === 0) {
        const coverage = services.vectors.tableOf(query.checkout)?.coverage;
        const { mode } = lexical('The query has no words.', coverage);
        return { results: [], total: 0, ...mode, note: NO_WORDS };
      }

      const report = !typed.isQuoted && isReport(input.query) ? readReport(input.query) : undefined;
      const meaning = meaningOf(query, services.vectors, report ? textsOf(report) : [typed]);
      // The words may be refused first, and then nothing waits for this.
      meaning.catch(() => undefined);
      // A report is full of words from elsewhere, which are no typos.
      const corrections = report
        ? new Map<string, string>()
        : query.read((graph) => correctionsFor(graph, typed));
      const text = corrected(typed, corrections);
      const page = await pageOfMatches(query, text, meaning, input, report);
      const note =
        page.total === 0
          ? query.read((graph) => coverageOf(graph, input))
          : Array.from(corrections, ([from, to]) => `Read "${from}" as "${to}".`).join(' ');
      return {
        ...page,
        ...(note !== '' && { note }),
        ...query.read(unreadIn),
      };
    }),
  toText(found, input) {
    const mode = modeText(found);
    const notes = [found.note, found.mode_reason && `By keyword only: ${found.mode_reason}`];
    const heading = (start: string): string => [start, ...notes].filter(Boolean).join(' ');
    if (found.total === 0) return answerText(found, [heading(`Nothing found (${mode}).`)]);
    const lines = found.results.map(matchText);
    return answerText(found, [
      heading(`${counted(found.total, 'match', 'matches')} (${mode}), best first.`),
      ...pageLines(lines, found, input, budgetFor(input.limit, USUAL_LIMIT)),
    ]);
  },
});

const NO_WORDS = 'Punctuation is found only beside a word or a number, so add one to the query.';

function modeText({ mode, embedding_coverage: coverage }: SearchMode): string {
  return mode === 'hybrid' && coverage < 1 ? `hybrid, ${percent(coverage)} embedded` : mode;
}

function coverageOf(graph: Graph, { kind, file_path, include_tests }: Filters): string {
  const within = filesWithin(graph, file_path ?? '');
  if (file_path !== undefined && within.length === 0) return noFileMatches(file_path);
  const files = within.filter((file) => include_tests || !file.isTest);
  const languages = [...new Set(files.map(({ language }) => language))].sort().join(', ');
  return (
    `Searched the names, comments and text of ${kind ? `each ${kind} in ` : ''}` +
    `${counted(files.length, 'indexed file')}${languages && ` (${languages})`}` +
    `${include_tests ? '' : ', without tests'}. ` +
    'Ignored and skipped files are not searched; explain_file says why.'
  );
}

function matchText(match: CodeMatch): string {
  return `${symbolLine(match)}\n  ${match.line}: ${match.snippet.split('\n', 1)[0]?.trim()}`;
}
