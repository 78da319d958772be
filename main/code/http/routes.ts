import { byPlace, groupBy, type FileNode, type Graph, type Node } from '../graph/reading/graph';
import { nearestTo } from '../languages/paths';
import { joinUrl, splitUrl } from './paths';
import type { HttpSite } from './sites';

export interface Endpoint {
  node: Node;
  method: string;
  /** With the prefixes of all the routers above it. */
  path: string;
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
  node: Node;
}

/** Routers nest a few levels deep, and one is seldom mounted in many places. */
const MAX_NESTING = 12;
const MAX_PREFIXES = 16;

/** Every endpoint of a checkout, once for each path under which it is served. */
export function endpointsOf(graph: Graph): Endpoint[] {
  return graph.memo(findEndpoints, undefined);
}

export function outboundCallsOf(graph: Graph): OutboundCall[] {
  return graph.memo(findOutboundCalls, undefined);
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

function findEndpoints(graph: Graph): Endpoint[] {
  return sitesOf(graph, 'endpoint').flatMap((site) => {
    const { node, method, framework } = site;
    const handler = nodeWithId(graph, site.target) ?? node;
    const global = globalPrefix(graph, framework, node.file);
    const paths = prefixesOf(graph, site.router).map((prefix) =>
      joinUrl(global, prefix, site.path),
    );
    return [...new Set(paths)].map((path) => ({ node, method, path, framework, handler }));
  });
}

function findOutboundCalls(graph: Graph): OutboundCall[] {
  return sitesOf(graph, 'request').map(({ node, line, method, path, router, framework }) => {
    const base = splitUrl(ownPrefix(graph, router));
    const own = splitUrl(path);
    const url = own.host ? own : { host: base.host, path: joinUrl(base.path, own.path) };
    return { caller: node, line, method, ...url, client: framework };
  });
}

function prefixesOf(graph: Graph, router: string | undefined, above: string[] = []): string[] {
  if (router === undefined) return [''];
  const own = ownPrefix(graph, router);
  const mounts = (graph.memo(mountsByTarget, undefined).get(router) ?? []).filter(
    (mount) => mount.router !== router && !above.includes(mount.router ?? ''),
  );
  if (mounts.length === 0 || above.length >= MAX_NESTING) return [own];
  // An application's own routes count for more than a test's arrangement of them.
  const real = mounts.filter(({ node }) => !node.file.isTest);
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
  return sitesOf(graph, 'prefix').find((site) => router && site.router === router)?.path ?? '';
}

/** A prefix with no router covers its framework's endpoints in the application nearest to them. */
function globalPrefix(graph: Graph, framework: string, file: FileNode): string {
  const sites = sitesOf(graph, 'prefix').filter((site) => {
    return !site.router && site.framework === framework && !site.node.file.isTest;
  });
  const nearest = nearestTo(
    file.path,
    sites.map(({ node }) => node.file.path),
  );
  return sites.find(({ node }) => node.file.path === nearest)?.path ?? '';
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
  const sql = `SELECT source_id, line, framework, method, path, router, target FROM http_sites
    WHERE checkout_id = ? AND role = ?`;
  return graph
    .rows<[number, number, string, string, string, string, string]>(sql, graph.checkout.id, role)
    .map(([row, line, framework, method, path, router, target]) => {
      const links = { router: router || undefined, target: target || undefined };
      return { role, node: graph.node(row), line, framework, method, path, ...links };
    })
    .sort(
      (a, b) => byPlace(a.node, b.node) || a.line - b.line || a.path.localeCompare(b.path, 'en'),
    );
}

function nodeWithId(graph: Graph, id: string | undefined): Node | undefined {
  // A path may hold a colon too, so each one is tried.
  for (const { index } of id?.matchAll(/:/g) ?? []) {
    const file = graph.fileAt(id?.slice(0, index) ?? '');
    if (file) return graph.inFile(file).find(({ symbol }) => symbol.id === id);
  }
  return undefined;
}
