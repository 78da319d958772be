import { byText, groupBy } from '../../../platform/collections';
import type { Work } from '../../../platform/slices';
import { Graph, type FileNode, type Node } from '../../graph/reading/graph';
import { isTestPath } from '../../languages';
import { folderOf, nearestTo } from '../../languages/paths';
import { withAddresses } from './addresses';
import { joinUrl, splitUrl } from '../../frameworks/reading/urls';
import { BASE_ROUTER_NAME, UNKNOWN_PART, type HttpSite } from '../../extraction/http-sites';

export interface Endpoint {
  node: Node;
  method: string;
  /** With the prefixes of all the routers above it. */
  path: string;
  /** Present if a `{name}` in the path stands for text that could not be read. */
  path_partial?: true;
  framework: string;
  /** The endpoint itself when its handler is written inline, or is a library's. */
  handler: Node;
}

export interface OutboundCall {
  caller: Node;
  line: number;
  method: string;
  /** A scheme and host, a `{name}` that stands for one, or empty. */
  host: string;
  path: string;
  client: string;
}

interface Site extends Omit<HttpSite<string>, 'symbol'> {
  row: number;
  file: FileNode;
}

/** Routers nest a few levels deep, and one is seldom mounted in many places. */
const MAX_NESTING = 12;
const MAX_PREFIXES = 16;

const replacedSites = new WeakMap<Graph, ReadonlyMap<string, HttpSite<string>[]>>();

/** Every endpoint of a checkout, once for each path under which it is served. */
export function* endpointsOf(graph: Graph): Work<Endpoint[]> {
  const endpoints: Endpoint[] = [];
  for (const site of sitesOf(graph, 'endpoint')) {
    endpoints.push(...endpointsFor(graph, site));
    yield;
  }
  return endpoints;
}

/** The endpoints outside tests that there would be, if these files had these sites. */
export function formerEndpointsOf(
  graph: Graph,
  sites: ReadonlyMap<string, HttpSite<string>[]>,
): { method: string; path: string; file_path: string; line: number }[] {
  const former = new Graph(graph.database, graph.checkout, graph.revision);
  replacedSites.set(former, sites);
  return sitesOf(former, 'endpoint')
    .filter(({ file }) => !file.isTest)
    .flatMap((site) => {
      const { method, line, file } = site;
      return pathsOf(former, site).map(({ path }) => ({
        method,
        path,
        file_path: file.path,
        line,
      }));
    });
}

/** The paths under which one endpoint symbol is served. None for any other symbol. */
export function endpointsAt(graph: Graph, node: Node): Endpoint[] {
  if (node.symbol.kind !== 'endpoint') return [];
  const sites = graph.memo(endpointSitesIn, node.file).get(node.row) ?? [];
  return sites.flatMap((site) => endpointsFor(graph, site));
}

export function* outboundCallsOf(graph: Graph): Work<OutboundCall[]> {
  const calls: OutboundCall[] = [];
  for (const { row, line, method, path, router, framework } of sitesOf(graph, 'request')) {
    const base = splitUrl(withoutMarks(ownPrefix(graph, router)));
    const own = splitUrl(path);
    const url = own.host ? own : { host: base.host, path: joinUrl(base.path, own.path) };
    calls.push({ caller: graph.node(row), line, method, ...url, client: framework });
    yield;
  }
  return calls;
}

/** The symbols that make a request, by row. */
export function requestersOf(graph: Graph): ReadonlySet<number> {
  return graph.memo(findRequesters, undefined);
}

/** The rows of the functions that a decorator or annotation hands to a framework. */
export function markedHandlersOf(graph: Graph): Map<number, 'command' | 'handler'> {
  return graph.memo(readMarkedHandlers, undefined);
}

function readMarkedHandlers(graph: Graph): Map<number, 'command' | 'handler'> {
  const sql = `SELECT source_id, role FROM http_sites
    WHERE checkout_id = ? AND role IN ('command', 'handler')`;
  return new Map(graph.rows<[number, 'command' | 'handler']>(sql, graph.checkout.id));
}

/** The rows of the functions that a runtime or generated code calls. */
export function callbacksOf(graph: Graph): ReadonlySet<number> {
  return new Set(sitesOf(graph, 'callback').map(({ row }) => row));
}

function findRequesters(graph: Graph): Set<number> {
  return new Set(sitesOf(graph, 'request').map(({ row }) => row));
}

function endpointsFor(graph: Graph, site: Site): Endpoint[] {
  const { method, framework } = site;
  const node = graph.node(site.row);
  const handler = graph.withId(site.target ?? '') ?? node;
  return pathsOf(graph, site).map((path) => ({ node, method, ...path, framework, handler }));
}

function pathsOf(graph: Graph, site: Site): Pick<Endpoint, 'path' | 'path_partial'>[] {
  const global = globalPrefix(graph, site.framework, site.file) || folderPrefix(graph, site);
  const paths = prefixesOf(graph, site.router).map((prefix) => joinUrl(global, prefix, site.path));
  return [...new Set(paths)].map((marked) => {
    const path = withoutMarks(marked);
    return path === marked ? { path } : { path, path_partial: true };
  });
}

function withoutMarks(path: string): string {
  return path.replaceAll(`${UNKNOWN_PART}{`, '{');
}

function prefixesOf(graph: Graph, router: string | undefined, above: string[] = []): string[] {
  if (router === undefined) return [''];
  const own = ownPrefix(graph, router);
  const mounts = (graph.memo(mountsByTarget, undefined).get(router) ?? []).filter(
    (mount) => mount.router !== router && !above.includes(mount.router ?? ''),
  );
  if (mounts.length === 0 && router.includes(BASE_ROUTER_NAME)) return [];
  if (mounts.length === 0 || above.length >= MAX_NESTING) return [own];
  // An application's own routes count for more than a test's arrangement of them.
  const real = mounts.filter(({ file }) => !file.isTest);
  const prefixes: string[] = [];
  for (const { role, path, router: parent } of real.length > 0 ? real : mounts) {
    if (prefixes.length >= MAX_PREFIXES) break;
    for (const outer of prefixesOf(graph, parent, [...above, router])) {
      prefixes.push(joinUrl(outer, path, role === 'remount' ? '' : own));
    }
  }
  return prefixes;
}

function ownPrefix(graph: Graph, router: string | undefined): string {
  return (router && graph.memo(prefixesByRouter, undefined).get(router)?.[0]?.path) ?? '';
}

/** A prefix with no router covers its framework's endpoints in the application nearest to them. */
function globalPrefix(graph: Graph, framework: string, file: FileNode): string {
  const global = graph.memo(prefixesByRouter, undefined).get(undefined) ?? [];
  const sites = global.filter((site) => site.framework === framework && !site.file.isTest);
  const nearest = nearestTo(
    file.path,
    sites.map((site) => site.file.path),
  );
  return sites.find((site) => site.file.path === nearest)?.path ?? '';
}

function folderPrefix(graph: Graph, { file, router }: Site): string {
  const loader = sitesOf(graph, 'folder').find(({ method }) => file.path.startsWith(`${method}/`));
  if (!loader || !router || graph.memo(mountsByTarget, undefined).has(router)) return '';
  const folders = folderOf(file.path).slice(loader.method.length);
  return joinUrl(loader.path, folders.replaceAll('/_', '/:'));
}

function prefixesByRouter(graph: Graph): Map<string | undefined, Site[]> {
  return groupBy(sitesOf(graph, 'prefix'), ({ router }) => router);
}

function mountsByTarget(graph: Graph): Map<string | undefined, Site[]> {
  return groupBy(
    [...sitesOf(graph, 'mount'), ...sitesOf(graph, 'remount')],
    ({ target }) => target,
  );
}

function sitesOf(graph: Graph, role: Site['role']): Site[] {
  return graph.memo(readSites, role);
}

function readSites(graph: Graph, role: Site['role']): Site[] {
  const stored = sitesWhere(graph, role, 'checkout_id', graph.checkout.id);
  const replaced = replacedSites.get(graph);
  if (!replaced) return stored;
  const others = [...replaced].flatMap(([path, sites]) => {
    const gone = { row: -1, path, language: '', isTest: isTestPath(path), isText: false };
    const file = graph.fileAt(path) ?? gone;
    return sites
      .filter((site) => site.role === role)
      .map((site) => ({ ...site, row: -1, file, path: withAddresses(graph, file, site.path) }));
  });
  return [...stored.filter(({ file }) => !replaced.has(file.path)), ...others];
}

function endpointSitesIn(graph: Graph, file: FileNode): Map<number, Site[]> {
  return groupBy(sitesWhere(graph, 'endpoint', 'file_id', file.row), ({ row }) => row);
}

function sitesWhere(graph: Graph, role: Site['role'], column: string, value: number): Site[] {
  const sql = `SELECT source_id, file_id, line, framework, method, path, router, target
    FROM http_sites WHERE ${column} = ? AND role = ?`;
  return graph
    .rows<[number, number, number, string, string, string, string, string]>(sql, value, role)
    .map(([row, fileRow, line, framework, method, template, router, target]) => {
      const links = { router: router || undefined, target: target || undefined };
      const file = graph.file(fileRow);
      const path = withAddresses(graph, file, template);
      return { role, row, file, line, framework, method, path, ...links };
    })
    .sort(
      (a, b) =>
        byText(a.file.path, b.file.path) ||
        a.line - b.line ||
        byText(a.path, b.path) ||
        byText(a.method, b.method),
    );
}
