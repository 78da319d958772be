import { z } from 'zod';
import { pageInput, pageOf } from '../../platform/registry/paging';
import type { Work } from '../../platform/slices';
import { clipped, counted } from '../../platform/wording';
import { checkoutInput } from '../checkout';
import { filesWithin, noFileMatches } from '../graph/naming/file-names';
import { filterInput, filterOf, type Filters } from '../graph/naming/filters';
import { byUse, nameInput, suggestionsFor, symbolsNear } from '../graph/naming/lookup';
import { readingsOf } from '../graph/naming/symbol-names';
import type { Graph, Node } from '../graph/reading/graph';
import { defineQuery, runQuery } from '../graph/reading/query';
import type { FoundSymbols, GraphAnswer } from '../graph/results';
import { answerText, budgetFor, definitionLine, pageLines, symbolLine } from '../graph/text';
import { unreadIn } from '../references/unread';

const USUAL_LIMIT = 20;

export const findSymbol = defineQuery({
  name: 'find_symbol',
  description:
    'Use instead of grep to find where a function, class or type is defined when you know its ' +
    'name. Returns ids that the other tools take.',
  effect: 'reads',
  input: {
    name: nameInput.describe('Such as save or Model.save.'),
    fuzzy: z.boolean().default(false).describe('Also partial and misspelt names.'),
    ...filterInput,
    ...pageInput(USUAL_LIMIT),
    ...checkoutInput,
  },
  run: (input, services, caller): Promise<FoundSymbols> =>
    runQuery(input, services, caller, (query) =>
      query.work(function* (graph) {
        const found = yield* matchesFor(graph, input);
        const symbols = found.map(({ symbol }) => symbol);
        return {
          ...pageOf(symbols, input),
          ...(found.length === 0 && explainMiss(graph, input)),
          ...unreadIn(graph),
        };
      }),
    ),
  toText(found, input) {
    const name = `"${clipped(input.name, 200)}"`;
    if (found.total === 0) return answerText(found, missLines(found, name));
    const lines = found.results.map(definitionLine);
    return answerText(found, [
      `${counted(found.total, 'symbol')} ${input.fuzzy ? 'like' : 'named'} ${name}:`,
      ...pageLines(lines, found, input, budgetFor(input.limit, USUAL_LIMIT)),
    ]);
  },
});

interface Search extends Filters {
  name: string;
  fuzzy: boolean;
}

function* matchesFor(graph: Graph, search: Search): Work<Node[]> {
  const wanted = filterOf(graph, search);
  const found = new Set<Node>();
  for (const reading of readingsOf(graph, search.name)) {
    for (const node of byUse(graph, reading.filter(wanted))) found.add(node);
    if (found.size > 0) break;
  }
  for (const nodes of search.fuzzy ? symbolsNear(graph, search.name) : []) {
    for (const node of byUse(graph, nodes.filter(wanted))) found.add(node);
    yield;
  }
  return [...found];
}

type Miss = Omit<FoundSymbols, keyof GraphAnswer | 'results' | 'total'>;

function explainMiss(graph: Graph, { name, file_path }: Search): Miss {
  const suggestions = suggestionsFor(graph, name).map(({ symbol }) => symbol);
  if (file_path !== undefined && filesWithin(graph, file_path).length === 0) {
    return { suggestions, note: noFileMatches(file_path) };
  }
  const exists = [...readingsOf(graph, name)].some((reading) => reading.length > 0);
  return { suggestions, ...(exists && { note: 'It exists, but the filters leave it out.' }) };
}

function missLines({ suggestions = [], note }: FoundSymbols, name: string): string[] {
  const advice =
    suggestions.length > 0
      ? ['Did you mean:', ...suggestions.map(symbolLine)]
      : ['find_code searches bodies, comments and strings too.'];
  return [[`The symbol ${name} was not found.`, note].join(' ').trim(), ...advice];
}
