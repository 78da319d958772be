import { byText } from '../../platform/collections';
import type { Work } from '../../platform/slices';
import { allOf, anyOf, wordsOf } from '../../search';
import { endpointsAt, endpointsOf, type Endpoint } from '../analysis/http/routes';
import { fitOf, segmentsOf, type Segment } from '../analysis/http/topology/path-patterns';
import { ANY_METHOD } from '../extraction/http-sites';
import { Lines } from '../extraction/lines';
import { splitUrl } from '../frameworks/reading/urls';
import { innermostAt } from '../graph/naming/symbol-names';
import type { FileNode, Graph, Node } from '../graph/reading/graph';
import { OccurrenceFinder } from '../references/occurrences';
import { searchedSymbols, searchTableOf } from '../store/search-rows';

export interface Request {
  holder: Node;
  line: number;
  url: string;
  weight: number;
}

/** A URL or a route's name in a test. It need not be in a call: most are kept in a variable. */
interface Address {
  line: number;
  text: string;
  /** None for a route's name. */
  segments?: Segment[];
  /** Something that is only known at run time comes before it. */
  hasBase?: boolean;
  method?: string;
}

const MAX_FILES = 60;
const BODY = String.raw`(?:\{[^{}\n]{0,80}\}|[^\s"'\x60{]){0,200}`;
const START = String.raw`(?:https?:/|\$?\{[^{}\n]{1,80}\}|%[sv])?/`;
const OPERAND = String.raw`\s*\+\s*(?:f?["'\x60]${BODY}["'\x60]|[\w.$]+(?:\([^()\n]*\))?)`;
const URL = new RegExp(String.raw`["'\x60]${START}${BODY}["'\x60](?:${OPERAND})*`, 'g');
const PIECE = new RegExp(String.raw`f?["'\x60](${BODY})["'\x60]|[\w.$]+(?:\([^()\n]*\))?`, 'g');
const ROUTE_NAME = /\b(?:reverse\w*|resolve_url|url_(?:path_)?for|route)\(\s*["']([\w.:-]+)["']/g;
const METHOD = /(get|post|put|patch|delete)(?:json|async)?["']?\s*[(,]\s*f?$/i;
/** A URL that a test only looks for in a response. */
const EXPECTED = /\b(assert\w*\(|to[A-Z]\w*\(|split\(|strip\(|join\()[^(]*$|(==|\bin) f?$/;
const OWN_HOST = /\/\/(localhost|127\.0\.0\.1|test(server)?|\{x\})(:|$)/;
const GIVEN_NAME = /\b(base)?name\s*[=(]\s*["']([\w.:-]+)["']/;

/** The places in tests that request an endpoint, by its path or by its route's name. */
export function* requestsTo(graph: Graph, node: Node): Work<Request[]> {
  const requests: Request[] = [];
  for (const endpoint of endpointsAt(graph, node)) {
    const route = segmentsOf(endpoint.path);
    const names = namesOf(graph, endpoint);
    for (const file of candidatesFor(graph, route, names)) {
      for (const address of graph.memo(addressesIn, file)) {
        const { line, text, segments, method } = address;
        const isNamed = (name: string): boolean => /^$|[.:]$/.test(text.slice(0, -name.length));
        const fit = segments
          ? fitTo(route, segments, address.hasBase)
          : Number(names.some((name) => text.endsWith(name) && isNamed(name)));
        if (fit === 0 || (fit < 1 && (yield* fitsAnotherBetter(graph, address, route)))) continue;
        const holder = innermostAt(graph, file, line);
        const isOther = method && endpoint.method !== ANY_METHOD && method !== endpoint.method;
        if (holder)
          requests.push({ holder, line, url: text, weight: fit * (isOther ? 0.2 : 0.95) });
      }
      yield;
    }
  }
  const best = Math.max(0, ...requests.map(({ weight }) => weight));
  return requests.filter(({ weight }) => weight >= best / 2);
}

/** `/users/new` also fits `/users/<name>`, and the end of many a path fits `/new`. */
function* fitsAnotherBetter(graph: Graph, address: Address, route: Segment[]): Work<boolean> {
  const known = graph.memo(routeList, undefined);
  known.routes ??= (yield* endpointsOf(graph)).map(({ path }) => segmentsOf(path));
  const { segments = [], hasBase } = address;
  const quality = (each: Segment[]): number =>
    fitTo(each, segments, hasBase) * (1 + each.length / 100);
  const own = quality(route);
  return known.routes.some((other) => quality(other) > own);
}

function routeList(): { routes?: Segment[][] } {
  return {};
}

/** From 0 to 1. Either side may lack a prefix that the other has. */
function fitTo(route: Segment[], written: Segment[], hasBase = false): number {
  // As in `/api/v{version}/`.
  const call = written.map((part, index) => {
    const [wanted, start] = [route[index], part.kind === 'parameter' && part.around[0]];
    return start && wanted?.kind === 'text' && wanted.text.startsWith(start) ? wanted : part;
  });
  const whole = fitOf(call, route);
  if (whole && (whole.shared > 0 || !hasBase))
    return (whole.usesCatchAll ? 0.5 : 1) * 0.8 ** whole.absorbed;
  const extra = call.length - route.length;
  const tail = fitOf(call.slice(Math.max(0, extra)), route.slice(Math.max(0, -extra)));
  if (!tail || tail.shared === 0) return 0;
  return (hasBase && extra < 0 ? 0.8 : 0.6) * 0.8 ** tail.absorbed;
}

/** The name that the route is given, or else its handler's, as Flask and FastAPI have it. */
function namesOf(graph: Graph, { node, handler }: Endpoint): string[] {
  const { start_line, end_line } = node.symbol;
  const source = graph.memo(linesOf, node.file).slice(start_line - 1, end_line);
  const [, isBase, name] = GIVEN_NAME.exec(source.slice(0, 8).join(' ')) ?? [];
  if (name) return isBase ? [`${name}-list`, `${name}-detail`] : [name];
  return handler === node ? [] : [handler.symbol.name];
}

function candidatesFor(graph: Graph, route: Segment[], names: string[]): FileNode[] {
  const phrasesOf = (texts: string[]): string[] =>
    texts.map((text) => wordsOf(text).join(' ')).filter(Boolean);
  const parts = phrasesOf(route.flatMap((part) => (part.kind === 'text' ? part.text : [])));
  const wanted = [
    parts.length > 0 ? allOf(parts) : anyOf(['get', 'post']),
    ...phrasesOf(names).map((name) => allOf([name])),
    ...(parts.length > 1 ? [allOf(parts.slice(-1))] : []),
  ];
  const files = wanted.flatMap((words) => graph.memo(testsHolding, words));
  return [...new Set(files)].slice(0, MAX_FILES * 1.5);
}

function testsHolding(graph: Graph, words: string): FileNode[] {
  const { id } = graph.checkout;
  const sql = `SELECT DISTINCT file_id FROM ${searchedSymbols(id)}
    CROSS JOIN files ON files.id = file_id WHERE ${searchTableOf(id)} MATCH ? AND is_test`;
  return graph
    .column<number>(sql, `body: ${words}`)
    .map((row) => graph.file(row))
    .sort((a, b) => byText(a.path, b.path))
    .slice(0, MAX_FILES);
}

function addressesIn(graph: Graph, file: FileNode): Address[] {
  const { text } = new OccurrenceFinder(graph).read(file);
  const lines = new Lines(text);
  const urls = [...text.matchAll(URL)].flatMap(({ 0: written, index }): Address | [] => {
    const template = Array.from(written.matchAll(PIECE), ([, literal]) => literal ?? '{}')
      .join('')
      .replace(/\$?\{[^{}]*\}|%(\(\w+\))?[sdv]/g, '{x}');
    const { host, path } = splitUrl(template);
    const before = text.slice(Math.max(0, index - 60), index).replace(/^.*\)\n/s, '');
    const method = METHOD.exec(before)?.[1]?.toUpperCase();
    // A lone slash or another site's URL is most often data.
    const isDoubtful =
      (host.includes('/') && !OWN_HOST.test(host)) || (path === '/' && !/url\W+$/i.test(before));
    if (EXPECTED.test(before) || (isDoubtful && !method)) return [];
    return {
      line: lines.at(index),
      text: path.replaceAll('{x}', '*'),
      segments: segmentsOf(path),
      hasBase: host.startsWith('{') || /\+\s*f?$/.test(before),
      method,
    };
  });
  const names = Array.from(text.matchAll(ROUTE_NAME), ({ 1: name = '', index }) => ({
    line: lines.at(index),
    text: name,
  }));
  return [...urls, ...names];
}

export function linesOf(graph: Graph, file: FileNode): string[] {
  return new OccurrenceFinder(graph).read(file).text.split('\n');
}
