import { z } from 'zod';
import { pageInput } from '../../platform/operations/paging';
import { counted } from '../../platform/wording';
import { readQuery, type SearchQuery } from '../../search/query';
import { checkoutInput } from '../checkout';
import { filterInput, type Filters } from '../graph/find-symbol';
import { filesWithin, noFileMatches } from '../graph/naming/file-names';
import type { Graph } from '../graph/reading/graph';
import { defineQuery, runQuery } from '../graph/reading/query';
import type { CodeMatch, FoundCode } from '../graph/results';
import { answerText, budgetFor, pageLines, symbolLine } from '../graph/text';
import { correctionsFor } from './keyword-search';
import { pageOfMatches } from './matches';

const USUAL_LIMIT = 10;

export const findCode = defineQuery({
  name: 'find_code',
  description:
    'Use instead of grep when you do not know the name: finds code by a few words, an ' +
    'identifier, a literal or an error message. Exact matches come first.',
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
      if (typed.words.length === 0) return { ...NOTHING, note: NO_WORDS };

      const corrections = query.read((graph) => correctionsFor(graph, typed));
      const page = await pageOfMatches(query, corrected(typed, corrections), input);
      const note =
        page.total === 0
          ? query.read((graph) => coverageOf(graph, input))
          : Array.from(corrections, ([from, to]) => `Read "${from}" as "${to}".`).join(' ');
      return { ...NOTHING, ...page, ...(note !== '' && { note }) };
    }),
  toText(found, input) {
    const note = found.note === undefined ? '' : ` ${found.note}`;
    if (found.total === 0) return answerText(found, [`Nothing found (${found.mode}).${note}`]);
    const lines = found.results.map(matchText);
    return answerText(found, [
      `${counted(found.total, 'match', 'matches')} (${found.mode}), best first.${note}`,
      ...pageLines(lines, found, input, budgetFor(input.limit, USUAL_LIMIT)),
    ]);
  },
});

const NOTHING: Omit<FoundCode, 'repo_id'> = { results: [], total: 0, mode: 'lexical' };
const NO_WORDS = 'Punctuation is found only beside a word or a number, so add one to the query.';

function corrected(text: SearchQuery, corrections: Map<string, string>): SearchQuery {
  const correct = (word: string): string => corrections.get(word) ?? word;
  return { ...text, words: text.words.map(correct), terms: text.terms.map(correct) };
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
    'Other files, such as documents and configuration, are not searched; explain_file says why.'
  );
}

function matchText(match: CodeMatch): string {
  return `${symbolLine(match)}\n  ${match.line}: ${match.snippet.split('\n', 1)[0]?.trim()}`;
}
