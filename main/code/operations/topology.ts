import { z } from 'zod';
import { fitting } from '../../platform/budget';
import { CairnError } from '../../platform/errors';
import type { Caller } from '../../platform/registry/operation';
import { moreLines, pageInput, pageOf } from '../../platform/registry/paging';
import { clipped, counted } from '../../platform/wording';
import { defineAnalysisQuery, type AnalysisServices } from '../analysis/analyses/analyses';
import { runQuery } from '../graph/reading/query';
import { addressOf, answerText, budgetFor, listLine } from '../graph/text';
import type { ApiMatch, ApiTopology, InService, ServiceCall } from '../analysis/http/results';
import { diagramOf } from '../analysis/http/topology/diagram';
import { linksOf, topologyOf, type Topology } from '../analysis/http/topology/topology';

const USUAL_LIMIT = 50;
const USUAL_LINKS = 30;

const filterInput = {
  repo_id: z.string().min(1).optional().describe('Not needed: every repository is searched.'),
  service: z
    .string()
    .min(1)
    .optional()
    .describe('Only calls from or to this service or repository.'),
  min_confidence: z.number().min(0).max(1).default(0),
};
type Filters = z.output<z.ZodObject<typeof filterInput>>;

const getApiTopology = defineAnalysisQuery({
  name: 'get_api_topology',
  description:
    'Use to see which service calls which: outbound HTTP calls matched to endpoints across all ' +
    'indexed repositories, each with a confidence, and the calls that match none.',
  effect: 'reads',
  input: { ...filterInput, ...pageInput(USUAL_LIMIT) },
  async run(input, services, caller): Promise<ApiTopology> {
    const { matches, unmatched, ...rest } = await chosenTopology(input, services, caller);
    return {
      ...rest,
      links: linksOf(matches),
      ...pageOf(matches, input),
      unmatched: pageOf(unmatched, input).results,
      unmatched_total: unmatched.length,
    };
  },
  toText(topology, { limit, offset }) {
    const { services, links, total, unmatched_total: strays } = topology;
    if (services.length === 0) {
      return answerText(topology, ['No indexed repository has an endpoint or an outbound call.']);
    }
    const budget = (characters: number): number => budgetFor(limit, USUAL_LIMIT, characters);
    const section = (title: string, lines: string[], total: number, size: number): string[] => {
      const results = fitting(lines, budget(size));
      return [`${title} (${total}):`, ...results, ...moreLines({ results, total }, offset)];
    };
    const names = services.map(({ id, endpoints }) => `${id} (${counted(endpoints, 'endpoint')})`);
    const pairs = links.map(({ from, to, calls }) => `${from} -> ${to} (${calls})`);
    const unmatched = topology.unmatched.map(
      (call) => `${callLine(call)} (${call.reason.replace('_', ' ')})`,
    );
    return answerText(topology, [
      ...listLine('Services', names, budget(1000)),
      ...listLine('Links', pairs, budget(1200)),
      ...section('Matched calls', topology.results.map(matchLine), total, 5500),
      ...(strays > 0 ? section('Unmatched calls', unmatched, strays, 2200) : []),
    ]);
  },
});

const getServiceDiagram = defineAnalysisQuery({
  name: 'get_service_diagram',
  description: 'Use to draw the services of all indexed repositories and their calls, as Mermaid.',
  effect: 'reads',
  input: { ...filterInput, limit: pageInput(USUAL_LINKS).limit.describe('Links to draw.') },
  async run(input, services, caller) {
    const { partial, ...topology } = await chosenTopology(input, services, caller);
    return { ...diagramOf(topology, input.limit), ...(partial && { partial }) };
  },
  toText: ({ mermaid, total, shown, partial }) =>
    [
      mermaid,
      ...(shown < total ? [`  %% The ${shown} busiest of ${total} links. Raise limit.`] : []),
      ...(partial ? ['  %% An index is partial, so this may be incomplete.'] : []),
    ].join('\n'),
});

export const topologyOperations = [getApiTopology, getServiceDiagram];

async function chosenTopology(
  { repo_id, service, min_confidence }: Filters,
  services: AnalysisServices,
  caller: Caller,
): Promise<Topology & { partial?: true }> {
  const choice = { repo_id: repo_id ?? services.checkouts.anyReadable(caller) };
  const answer = await runQuery(choice, services, caller, (query) =>
    topologyOf(query, services.analyses),
  );
  const wanted = new Set(servicesCalled(service, answer.services));
  const isWanted = (end: InService): boolean => wanted.has(end.service);
  const matches = answer.matches.filter(({ call, endpoint, confidence }) => {
    return confidence >= min_confidence && (isWanted(call) || isWanted(endpoint));
  });
  const linked = new Set(matches.flatMap(({ call, endpoint }) => [call.service, endpoint.service]));
  return {
    services: answer.services.filter(({ id }) => wanted.has(id) || linked.has(id)),
    matches,
    unmatched: answer.unmatched.filter(isWanted),
    ...(answer.isPartial && { partial: true }),
  };
}

function servicesCalled(text: string | undefined, services: Topology['services']): string[] {
  const ids = services.map(({ id }) => id);
  if (text === undefined) return ids;
  const found = services.filter(({ id, name, repo_id }) => [id, name, repo_id].includes(text));
  if (found.length > 0) return found.map(({ id }) => id);
  const fix = listLine('Services', ids, 1000)[0] ?? 'Index a repository that serves or calls HTTP.';
  throw new CairnError('not_found', `No service is called "${clipped(text, 200)}".`, fix);
}

function matchLine({ call, endpoint, confidence }: ApiMatch): string {
  const route = `${endpoint.method} ${clipped(endpoint.path, 120)}`;
  return `${callLine(call)} -> ${endpoint.repo_id} ${route} ${addressOf(endpoint.handler)} (${confidence})`;
}

function callLine({ repo_id, caller, line, method, host, path }: ServiceCall): string {
  return `${repo_id} ${addressOf(caller)} L${line} ${method} ${clipped(host + path, 120)}`;
}
