import { z } from 'zod';
import { CairnError } from '../../platform/errors';
import { pageInput, pageOf, type Page, type PageInput } from '../../platform/registry/paging';
import { clipped, counted, likelyMeant } from '../../platform/wording';
import { checkoutInput } from '../checkout';
import type { Graph } from '../graph/reading/graph';
import { runQuery } from '../graph/reading/query';
import type { GraphAnswer } from '../graph/results';
import {
  ANSWER_CHARACTERS,
  answerText,
  budgetFor,
  listLine,
  pageLines,
  symbolLine,
} from '../graph/text';
import type { CodeSymbol } from '../model';
import { defineAnalysisQuery } from '../analysis/analyses/analyses';
import { isDefinition } from '../analysis/analyses/network';
import {
  communities,
  type Community,
  type CommunityFile,
} from '../analysis/communities/communities';

export type CommunitySummary = Omit<Community, 'files'>;

export interface CommunityList extends GraphAnswer, Page<CommunitySummary> {}

/** `results` is a page of its members, by file. */
export interface CommunityMembers extends GraphAnswer, Page<CodeSymbol> {
  community: CommunitySummary;
  files: CommunityFile[];
}

const USUAL_LIMIT = 40;
const LINKS_SHOWN = 3;
const LIST_CHARACTERS = ANSWER_CHARACTERS / 5;

export const listCommunities = defineAnalysisQuery({
  name: 'list_communities',
  description:
    'Use to see how a repository is organised: its modules, found from calls, imports and ' +
    "folders, with key symbols and links. With `community`, lists that one's files and members.",
  effect: 'reads',
  input: {
    ...checkoutInput,
    min_size: z.int().min(0).default(1).describe('The fewest symbols that a listed one has.'),
    community: z.string().min(1).optional().describe('An id or a label.'),
    ...pageInput(USUAL_LIMIT),
  },
  run: (input, services, caller): Promise<CommunityList | CommunityMembers> =>
    runQuery(input, services, caller, async (query) => {
      const all = await services.analyses.current(query.checkout, communities);
      if (input.community === undefined) {
        return pageOf(all.filter(({ size }) => size >= input.min_size).map(summaryOf), input);
      }
      const chosen = requireCommunity(all, input.community);
      const results = query.read((graph) => membersOf(graph, chosen, input));
      return { community: summaryOf(chosen), files: chosen.files, results, total: chosen.size };
    }),
  toText(answer, input) {
    const budget = (characters: number): number => budgetFor(input.limit, USUAL_LIMIT, characters);
    if ('community' in answer) {
      const members = answer.results.map(symbolLine);
      return answerText(answer, [
        ...detailLines(answer, budget(LIST_CHARACTERS)),
        ...pageLines(members, answer, input, budget(ANSWER_CHARACTERS / 2)),
      ]);
    }
    return answerText(answer, [
      `${counted(answer.total, 'community', 'communities')}. Pass a label as community to open one.`,
      ...pageLines(answer.results.map(summaryText), answer, input, budget(ANSWER_CHARACTERS)),
    ]);
  },
});

function summaryOf({ files, ...summary }: Community): CommunitySummary {
  return summary;
}

function requireCommunity(all: Community[], name: string): Community {
  const found =
    all.find(({ id }) => id === name) ??
    all.find(({ label }) => label.toLowerCase() === name.toLowerCase());
  if (found) return found;
  const labels = all.map(({ label }) => label);
  const near = likelyMeant(name, labels) ?? labels.find((label) => label.includes(name));
  throw new CairnError(
    'not_found',
    `There is no community "${clipped(name, 200)}".`,
    {
      agent: near
        ? `Did you mean "${near}"?`
        : 'Call list_communities without community to see them all.',
    },
    { suggestions: near ? [near] : [] },
  );
}

/** Reads only the files that the page falls in. */
function membersOf(graph: Graph, { files }: Community, { limit, offset }: PageInput): CodeSymbol[] {
  const members: CodeSymbol[] = [];
  let before = 0;
  for (const { file_path, symbols, is_test } of files) {
    if (is_test || members.length >= limit) break;
    const file = before + symbols > offset && graph.fileAt(file_path);
    const own = file ? graph.inFile(file).map(({ symbol }) => symbol) : [];
    const start = Math.max(0, offset - before);
    members.push(...own.filter(isDefinition).slice(start, start + limit - members.length));
    before += symbols;
  }
  return members;
}

function headline({ label, size, file_count, cohesion }: CommunitySummary): string {
  return `${label}: ${counted(size, 'symbol')}, ${counted(file_count, 'file')}, cohesion ${cohesion}`;
}

function summaryText(community: CommunitySummary): string {
  const names = community.key_symbols.map(({ name }) => clipped(name, 60));
  const used = community.links
    .filter(({ outgoing }) => outgoing > 0)
    .sort((a, b) => b.outgoing - a.outgoing)
    .slice(0, LINKS_SHOWN)
    .map(({ label, outgoing }) => `${label} (${outgoing})`);
  return [
    headline(community),
    ...(names.length > 0 ? [`  key: ${names.join(', ')}`] : []),
    ...(used.length > 0 ? [`  uses: ${used.join('; ')}`] : []),
  ].join('\n');
}

function detailLines({ community, files }: CommunityMembers, budget: number): string[] {
  const paths = (tests: boolean): string[] =>
    files.filter(({ is_test }) => is_test === tests).map(({ file_path }) => file_path);
  const links = community.links.map(
    ({ label, outgoing, incoming }) => `${label} (${outgoing} out, ${incoming} in)`,
  );
  return [
    headline(community),
    ...listLine('Key symbols', community.key_symbols.map(symbolLine), budget / 2),
    ...listLine('Links', links, budget / 2),
    ...listLine('Files', paths(false), budget),
    ...listLine('Tests', paths(true), budget / 2),
    'Members:',
  ];
}
