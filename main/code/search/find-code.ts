import { z } from 'zod';
import { pageInput, type Page, type PageInput } from '../../platform/operations/paging';
import { counted } from '../../platform/wording';
import { readQuery, type SearchQuery } from '../../search/query';
import { fuse } from '../../search/ranking';
import { checkoutInput } from '../checkout';
import { filterInput, type Filters } from '../graph/find-symbol';
import { filesWithin, noFileMatches } from '../graph/naming/file-names';
import { byPlace, type Graph, type Node } from '../graph/reading/graph';
import { defineQuery, runQuery, type Query } from '../graph/reading/query';
import type { CodeMatch, FoundCode } from '../graph/results';
import { answerText, budgetFor, pageLines, signatureOf, symbolLine } from '../graph/text';
import { namingOf, relevanceOf } from './code-ranking';
import { correctionsFor, keywordHits } from './keyword-search';
import { Snippets } from './snippets';

const USUAL_LIMIT = 10;
/** How many rows that hold the query's words in order are checked against the file. */
const MAX_CHECKED = 40;
const MAX_NAMED = 100;

/** Added to a score, which is below 1 without them. */
const EXACT_TEXT = 1;
const PER_DEGREE_OF_NAMING = 2;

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
      const page = await search(query, corrected(typed, corrections), input);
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

interface Scored {
  node: Node;
  score: number;
}

async function search(
  query: Query,
  text: SearchQuery,
  input: Filters & PageInput,
): Promise<Page<CodeMatch>> {
  const end = input.offset + input.limit;
  const { ranked, rest, unchecked, total } = query.read((graph) => {
    const hits = keywordHits(graph, text, input);
    // Each further way of matching, such as by vectors, is one more ranking here.
    const fused = fuse(hits.rankings);
    const pool = new Set([...fused.keys(), ...hits.named.slice(0, MAX_NAMED)]);
    const unranked = hits.matching.filter((row) => !pool.has(row));
    return {
      ranked: [...pool].map((row) => scored(graph, graph.node(row), text, fused.get(row) ?? 0)),
      rest: unranked.slice(0, Math.max(0, end - pool.size)).map((row) => graph.node(row)),
      unchecked: new Set(hits.inOrder.slice(0, MAX_CHECKED)),
      total: pool.size + unranked.length,
    };
  });

  const snippets = new Snippets(query, text);
  for (const match of ranked.filter(({ node }) => unchecked.has(node.row))) {
    if ((await snippets.of(match.node)).exact) match.score += EXACT_TEXT;
  }
  ranked.sort((a, b) => b.score - a.score || byPlace(a.node, b.node));

  const results: CodeMatch[] = [];
  const all = [...ranked, ...rest.map((node) => ({ node, score: 0 }))];
  for (const { node, score } of all.slice(input.offset, end)) {
    results.push({ ...node.symbol, score: Number(score.toFixed(4)), ...(await snippets.of(node)) });
  }
  return { results, total };
}

function scored(graph: Graph, node: Node, text: SearchQuery, fused: number): Scored {
  const relevance = fused * relevanceOf(graph, node, text);
  const naming = namingOf(node, text) * PER_DEGREE_OF_NAMING;
  return { node, score: relevance / (1 + relevance) + (node.file.isTest ? naming / 2 : naming) };
}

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
  const first = match.snippet.split('\n', 1)[0]?.trim() ?? '';
  const isHeader = match.line === match.start_line && match.signature !== '' && !match.exact;
  return `${symbolLine(match)}\n  ${match.line}: ${isHeader ? signatureOf(match) : first}`;
}
