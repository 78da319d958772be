import { z } from 'zod';
import { pageInput, pageOf, type Page } from '../../platform/registry/paging';
import { clipped, counted } from '../../platform/wording';
import { checkoutInput } from '../checkout';
import type { Node } from '../graph/reading/graph';
import { defineQuery, runQuery } from '../graph/reading/query';
import type { GraphAnswer } from '../graph/results';
import { addressOf, answerText, budgetFor, pageLines } from '../graph/text';
import {
  describeCall,
  describeEndpoint,
  type ApiCall,
  type ApiEndpoint,
} from '../analysis/http/results';
import { endpointsOf, outboundCallsOf } from '../analysis/http/routes';
import { ANY_METHOD } from '../extraction/http-sites';

const USUAL_LIMIT = 100;

const input = {
  method: z.string().min(1).optional().describe('Such as GET.'),
  path: z.string().min(1).optional().describe('Only paths that contain this.'),
  include_tests: z.boolean().default(false),
  ...pageInput(USUAL_LIMIT),
  ...checkoutInput,
};
type Filters = z.output<z.ZodObject<typeof input>>;

const findApiEndpoints = defineQuery({
  name: 'find_api_endpoints',
  description:
    'Use to list the HTTP routes that a repository serves, with full paths and handlers.',
  effect: 'reads',
  input,
  run: (filters, services, caller): Promise<GraphAnswer & Page<ApiEndpoint>> =>
    runQuery(filters, services, caller, async (query) => {
      const all = await query.work(endpointsOf);
      const endpoints = all.filter((each) => passes(each, each.node, filters));
      return pageOf(endpoints.map(describeEndpoint), filters);
    }),
  toText: (found, filters) =>
    listText(found, filters, 'endpoint', (endpoint) => {
      const { method, path, handler, start_line, file_path } = endpoint;
      const doubt = endpoint.path_partial ? ' (path only partly known)' : '';
      const place = handler.kind === 'endpoint' ? '' : ` (${file_path}:${start_line})`;
      return `${method} ${clipped(path, 200)}${doubt} -> ${addressOf(handler)}${place}`;
    }),
});

const findApiCalls = defineQuery({
  name: 'find_api_calls',
  description:
    'Use to list the HTTP requests that a repository makes, each with its path template.',
  effect: 'reads',
  input,
  run: (filters, services, caller): Promise<GraphAnswer & Page<ApiCall>> =>
    runQuery(filters, services, caller, async (query) => {
      const all = await query.work(outboundCallsOf);
      const calls = all.filter((each) => passes(each, each.caller, filters));
      return pageOf(calls.map(describeCall), filters);
    }),
  toText: (found, filters) =>
    listText(found, filters, 'outbound call', ({ method, host, path, caller, line }) => {
      return `${method} ${clipped(host + path, 200)} from ${addressOf(caller)} L${line}`;
    }),
});

export const httpOperations = [findApiEndpoints, findApiCalls];

function passes(site: { method: string; path: string }, node: Node, filters: Filters): boolean {
  const { method = site.method, path = '', include_tests } = filters;
  const hasMethod = site.method === ANY_METHOD || site.method === method.toUpperCase();
  return hasMethod && site.path.includes(path) && (include_tests || !node.file.isTest);
}

function listText<Item>(
  found: GraphAnswer & Page<Item>,
  filters: Filters,
  noun: string,
  lineOf: (item: Item) => string,
): string {
  const lines = pageLines(
    found.results.map(lineOf),
    found,
    filters,
    budgetFor(filters.limit, USUAL_LIMIT),
  );
  const heading = `${counted(found.total, noun)}${filters.include_tests ? '' : ' outside tests'}`;
  return answerText(found, [heading + (found.total > 0 ? ':' : '.'), ...lines]);
}
