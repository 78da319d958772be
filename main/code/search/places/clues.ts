/** What a report points at outright: by a path, a traceback, a name or a quotation. */
import { groupBy } from '../../../platform/collections';
import { phrase } from '../../../search';
import { innermostAt } from '../../graph/naming/symbol-names';
import { IN_CODE, type FileNode, type Graph, type Node } from '../../graph/reading/graph';
import { IS_FIELD } from '../../model';
import { searchedSymbols, searchTableOf } from '../../store/search-rows';
import type { Location, Report } from './report';

export interface Located {
  /** The symbols of a traceback, the innermost first. */
  frames: Node[];
  /** Named by a path with a line or a name beside it. */
  lines: Node[];
  /** Named by a path or as a module, outside a traceback. */
  files: Set<FileNode>;
}

const MAX_LOCATIONS = 80;
const MAX_FILES_OF_A_NAME = 2;
/** A name or a quotation that more symbols have points at none of them. */
const MAX_NAMESAKES = 30;
const MAX_HOLDERS = 8;

const DEPENDENCIES =
  /^.*\/(?:(?:site|dist)-packages|node_modules|lib\/python[\d.]+|pkg\/mod|go\/src)\//i;
const SOURCE_ROOT = /(^|\/)(src|lib|source)\/$/;
const DOTTED = /(?<![\w.])\w+(?:\.\w+)+/g;

export function locate(graph: Graph, report: Report): Located {
  const located: Located = { frames: [], lines: [], files: modulesIn(graph, report) };
  const known = report.locations.filter(({ path }) => filesNamedAs(graph, path).length > 0);
  for (const location of known.slice(0, MAX_LOCATIONS)) {
    for (const file of filesAt(graph, location.path)) {
      const node = symbolAt(graph, file, location);
      const list = location.isFrame ? located.frames : located.lines;
      if (node && !list.includes(node)) list.push(node);
      if (!location.isFrame) located.files.add(file);
    }
  }
  return located;
}

/** A path from another machine ends as the file's does. That of a dependency must not pass for it. */
function filesAt(graph: Graph, given: string): FileNode[] {
  const path = given.replace(DEPENDENCIES, '').replace(/^(\.\.?\/)+/, '');
  const isInstalled = DEPENDENCIES.test(given);
  const named = filesNamedAs(graph, path);
  const holding = named.filter((file) => `/${path}`.endsWith(`/${file.path}`));
  const [longest] = holding.sort((a, b) => b.path.length - a.path.length);
  if (longest && (!isInstalled || longest.path === path)) return [longest];
  const ending = named.filter(
    (file) =>
      file.path.endsWith(`/${path}`) &&
      (!isInstalled || SOURCE_ROOT.test(file.path.slice(0, -path.length))),
  );
  return ending.length <= MAX_FILES_OF_A_NAME ? ending : [];
}

/** The report may be of another version, so a name counts for more than a line. */
function symbolAt(
  graph: Graph,
  file: FileNode,
  { line, names, isFrame, hasName }: Location,
): Node | undefined {
  if (!isFrame && line === undefined) return undefined;
  const sql = `file_id = ? AND name IN (SELECT value FROM json_each(?)) AND kind IN ('function', 'method')`;
  const named = graph.nodesWhere(sql, file.row, JSON.stringify(names));
  const gapOf = ({ symbol }: Node): number =>
    Math.max(0, symbol.start_line - (line ?? 0), (line ?? 0) - symbol.end_line);
  const [nearest] = named.sort(
    (a, b) => gapOf(a) - gapOf(b) || b.symbol.start_line - a.symbol.start_line,
  );
  return nearest ?? (line === undefined || hasName ? undefined : innermostAt(graph, file, line));
}

/** `shop.cart` in `shop.cart.total`. */
function modulesIn(graph: Graph, { text }: Report): Set<FileNode> {
  const files = new Set<FileNode>();
  for (const dotted of new Set(text.match(DOTTED))) {
    const parts = dotted.split('.');
    for (let end = parts.length; end >= 2; end--) {
      const wanted = `/${parts.slice(0, end).join('/')}.py`;
      const found = filesNamedAs(graph, wanted).filter(({ path }) => `/${path}`.endsWith(wanted));
      if (found.length === 1) files.add(found[0]!);
    }
  }
  return files;
}

/** The files whose own name is the last part of this path. */
function filesNamedAs(graph: Graph, path: string): FileNode[] {
  return graph.memo(filesNamed, nameOf(path));
}

function filesNamed(graph: Graph, name: string): FileNode[] {
  const paths = graph.memo(pathsByName, undefined).get(name) ?? [];
  return paths.flatMap((path) => graph.anyFileAt(path) ?? []);
}

/** Paths alone are read several times faster than files, and a hook has little time. */
function pathsByName(graph: Graph): Map<string, string[]> {
  const sql = 'SELECT path FROM files WHERE checkout_id = ? ORDER BY path';
  return groupBy(graph.column<string>(sql, graph.checkout.id), nameOf);
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** For each symbol that bears one of the report's names: how likely it is the one meant. */
export function namesakes(graph: Graph, { names }: Report, limit: number): Map<Node, number> {
  const found = new Map<Node, number>();
  for (const [name, strength] of [...names].sort((a, b) => b[1] - a[1]).slice(0, limit)) {
    const nodes = graph.memo(bearersOf, name);
    for (const node of nodes) found.set(node, strength / Math.sqrt(nodes.length));
  }
  return found;
}

function bearersOf(graph: Graph, name: string): Node[] {
  const isTest = '(in_test OR (SELECT is_test FROM files WHERE files.id = file_id))';
  const sql = `SELECT id FROM symbols WHERE checkout_id = ? AND name = ? COLLATE NOCASE AND name = ?
    AND key <> '' AND NOT ${IS_FIELD} AND ${IN_CODE} AND (? OR NOT ${isTest}) LIMIT ${MAX_NAMESAKES + 1}`;
  const rows = graph.column<number>(
    sql,
    graph.checkout.id,
    name,
    name,
    Number(/test./i.test(name)),
  );
  return rows.length > MAX_NAMESAKES ? [] : rows.map((row) => graph.node(row));
}

/** For each symbol that holds some of the quotations: how many, each shared among its holders. */
export function holders(graph: Graph, { quotes }: Report, limit: number): Map<Node, number> {
  const table = searchTableOf(graph.checkout.id);
  const sql = `SELECT symbols.id FROM ${searchedSymbols(graph.checkout.id)}
    WHERE ${table} MATCH ? LIMIT ${4 * MAX_HOLDERS}`;
  const found = new Map<Node, number>();
  for (const { words, weight } of quotes.slice(0, limit)) {
    const all = graph.column<number>(sql, `body: ${phrase(words)}`);
    if (all.length === 4 * MAX_HOLDERS) continue;
    const nodes = all.map((row) => graph.node(row)).filter(({ isTest }) => !isTest);
    if (nodes.length > MAX_HOLDERS) continue;
    for (const node of nodes) found.set(node, (found.get(node) ?? 0) + weight / nodes.length);
  }
  return found;
}
