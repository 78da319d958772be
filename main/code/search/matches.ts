import type { Page, PageInput } from '../../platform/registry/paging';
import type { Work } from '../../platform/slices';
import type { SearchQuery } from '../../search';
import { filterOf, type Filters } from '../graph/naming/filters';
import { byUse, symbolsCalled } from '../graph/naming/lookup';
import { byPlace, type Graph, type Node } from '../graph/reading/graph';
import type { Query } from '../graph/reading/query';
import type { CodeMatch, SearchMode } from '../graph/results';
import { isSpeltLike } from './code-ranking';
import { symbolsOneSlipFrom } from './corrections';
import { keywordHits, type KeywordHits } from './keyword-search';
import { FULL, rankPlaces } from './places/ranking';
import type { Report } from './places/report';
import { rankForQuery } from './query-ranking';
import { modulesReExporting } from './re-exports';
import { Snippets } from './snippets';
import { rankedTexts } from './text-matches';
import { finalOf, mapDraft, type Draft, type Meaning, type Probe } from './vector-search';
import { IS_FIELD, isField } from '../model';

/** How many rows that hold the query's words in order are checked against the file. */
const MAX_CHECKED = 40;
/** How many matches outside code may go ahead of it by being exact. */
const MAX_EXACT_TEXTS = 3;

/** How many fields of one name come before the code that uses it. */
const MAX_FIELDS = 3;

/** Added to a score, which is below 1 without them. */
const EXACT_TEXT = 1;
const NAMED_IN_ANOTHER_SPELLING = 2;
const RE_EXPORTED = 2.9;
const NAMED = 4;

/** The places of a report, as a relevance that can be set beside that of other text. */
const FIRST_PLACE = 2;
const HALVING_PLACES = 8;

interface Scored {
  node: Node;
  score: number;
  isNamed: boolean;
}

interface Candidates {
  ranked: Scored[];
  /** At least as many of the matches beyond those as the page needs. */
  rest: Node[];
  inOrder: Set<number>;
  total: number;
}

/** What the query names, then what holds it letter for letter, then the rest by relevance. */
export async function pageOfMatches(
  query: Query,
  text: SearchQuery,
  meaning: Promise<Meaning>,
  input: Filters & PageInput,
  report?: Report,
): Promise<Page<CodeMatch> & SearchMode> {
  const attempt = async (snippets: Snippets): Promise<Page<CodeMatch> & SearchMode> => {
    const draft = await candidatesFor(query, text, meaning, input, report);
    const { result, mode } = await finalOf(query, await meaning, draft);
    return { ...(await pageOf(result, snippets, input)), ...mode };
  };

  const snippets = new Snippets(query, text);
  const page = await attempt(snippets);
  if (snippets.outdated.length === 0) return page;
  // Nothing is watching these files, so their symbols are no longer where the graph has them.
  await query.refresh(snippets.outdated);
  return attempt(new Snippets(query, text));
}

async function candidatesFor(
  query: Query,
  text: SearchQuery,
  meaning: Promise<Meaning>,
  input: Filters & PageInput,
  report: Report | undefined,
): Promise<Draft<Candidates>> {
  // The words are looked up while the model reads the query.
  const early = query.read((graph) => ({ graph, hits: keywordHits(graph, text, input) }));
  const { probes } = await meaning;
  return query.work(function* (graph) {
    const hits = graph === early.graph ? early.hits : keywordHits(graph, text, input);
    const textHits = keywordHits(graph, text, { ...input, isText: true });
    const named = namedMatches(graph, text, input, hits, textHits);
    if (!named.some(({ score }) => score >= NAMED)) {
      const modules = modulesReExporting(query, graph, text, hits);
      named.push(...modules.map((node) => ({ node, score: RE_EXPORTED, isNamed: false })));
    }
    const namedNodes = new Set(named.map(({ node }) => node));
    const isNew = ([node]: [Node, number]): boolean => !namedNodes.has(node);
    const inCode = report
      ? yield* rankForReport(graph, report, probes, input, hits)
      : rankForQuery(graph, text, probes[0], input, hits, namedNodes);
    const texts = rankedTexts(graph, text, textHits, hits).filter(isNew);
    const textsInOrder = texts.filter(([{ row }]) => textHits.inOrder.includes(row));
    const inOrder = new Set([
      ...hits.inOrder.slice(0, MAX_CHECKED),
      ...textsInOrder.slice(0, MAX_EXACT_TEXTS).map(([{ row }]) => row),
    ]);
    const matching = hits.matching.concat(textHits.matching);
    // However many of these are ranked, the others are enough to fill the page.
    const first = matching.slice(0, input.offset + input.limit).map((row) => graph.node(row));

    return mapDraft(inCode, (found): Candidates => {
      const others = [...new Map([...texts, ...found])].filter(isNew);
      const ranked = [...named, ...others.map(([node, relevance]) => scoredAs(node, relevance))];
      const rankedRows = new Set(ranked.map(({ node }) => node.row));
      const total = ranked.length + matching.filter((row) => !rankedRows.has(row)).length;
      return { ranked, rest: first.filter(({ row }) => !rankedRows.has(row)), inOrder, total };
    });
  });
}

function* rankForReport(
  graph: Graph,
  report: Report,
  probes: readonly Probe[],
  filters: Filters,
  { pool }: KeywordHits,
): Work<Draft<[Node, number][]>> {
  // Those were found within the filters, which the report's own best places may all fall outside.
  const others = pool.map((row) => graph.node(row));
  const includes = filterOf(graph, filters);
  const sources = { effort: FULL, probes, leads: new Map(), named: [], others, includes };
  return mapDraft(yield* rankPlaces(graph, report, sources), (places) =>
    places.map(({ node }, place) => [node, FIRST_PLACE / (1 + place / HALVING_PLACES)]),
  );
}

async function pageOf(
  { ranked, rest, inOrder, total }: Candidates,
  snippets: Snippets,
  { offset, limit }: PageInput,
): Promise<Page<CodeMatch>> {
  const end = offset + limit;
  // Checking reads files, so it stops once the page is sure to be full.
  let ahead = 0;
  for (const match of ranked.sort(byScore)) {
    if (ahead >= end) break;
    if (!match.isNamed && inOrder.has(match.node.row) && (await snippets.of(match.node)).exact) {
      match.score += EXACT_TEXT;
    }
    if (match.score >= EXACT_TEXT) ahead++;
  }

  const results: CodeMatch[] = [];
  const all = [
    ...ranked.sort(byScore),
    ...rest.map((node) => ({ node, score: 0, isNamed: false })),
  ];
  for (const { node, score, isNamed } of all.slice(offset, end)) {
    const snippet = await (isNamed ? snippets.ofDefinition(node) : snippets.of(node));
    results.push({ ...node.symbol, score: Number(score.toFixed(4)), ...snippet });
  }
  return { results, total };
}

/** The symbols that the query names. Their words say nothing more, so they go by their use. */
function namedMatches(
  graph: Graph,
  text: SearchQuery,
  filters: Filters,
  hits: KeywordHits,
  textHits: KeywordHits,
): Scored[] {
  const exact = /\s/.test(text.literal) ? [] : symbolsCalled(graph, text.literal);
  // A bare word is not meant as the name of a file.
  const asWritten = new Set(exact.filter(({ key }) => key !== '' || text.words.length > 1));
  const respelt = hits.named
    .map((row) => graph.node(row))
    .filter((node) => isSpeltLike(node, text));
  // Fields have no rows of words, so a search for that kind goes by their names.
  if (filters.kind && isField({ kind: filters.kind }))
    respelt.push(...fieldsNamedWith(graph, text.words));
  // A plain word is seldom meant as a field, but several words or a corrected one may be.
  const isPlainWord = text.words.length === 1 && text.words[0] === text.literal.toLowerCase();
  if (!isPlainWord && exact.length === 0) {
    const spellings = [text.words.join('_'), `_${text.words.join('_')}`, text.words.join('')];
    const nodes = spellings.flatMap((name) => graph.named(name));
    respelt.push(...nodes.filter(({ symbol }) => isField(symbol)));
  }
  const isAbsent = [hits, textHits].every(
    (each) => (text.words.length > 1 ? each.inOrder : each.matching).length === 0,
  );
  const mayBeMistyped = isAbsent && exact.length + respelt.length === 0;
  const mistyped = mayBeMistyped ? symbolsOneSlipFrom(graph, text) : [];
  const named = [...new Set([...asWritten, ...respelt, ...mistyped])].filter(
    filterOf(graph, filters),
  );
  const ranked = byUse(graph, named);
  const fields = ranked.filter(({ symbol }) => isField(symbol));
  const crowd = new Set(filters.kind === undefined ? fields.slice(MAX_FIELDS) : []);
  return ranked
    .filter((node) => !crowd.has(node))
    .map((node, place) => {
      const tier = asWritten.has(node) && !node.isTest ? NAMED : NAMED_IN_ANOTHER_SPELLING;
      return { node, score: tier + 1 / (place + 2), isNamed: true };
    });
}

function fieldsNamedWith(graph: Graph, words: readonly string[]): Node[] {
  const holdsWords = words.map(() => ' AND instr(lower(qualified_name), ?)').join('');
  return holdsWords
    ? graph.nodesWhere(`checkout_id = ? AND ${IS_FIELD}${holdsWords}`, graph.checkout.id, ...words)
    : [];
}

function scoredAs(node: Node, relevance: number): Scored {
  return { node, score: relevance / (1 + relevance), isNamed: false };
}

function byScore(a: Scored, b: Scored): number {
  return b.score - a.score || byPlace(a.node, b.node);
}
