/** The ways of naming a symbol, which every operation shares. */
import { basename, posix } from 'node:path';
import { isField, type CodeSymbol } from '../../model';
import type { FileNode, Graph, Node } from '../reading/graph';
import { filesCalled, pathIfInside } from './file-names';

const SEPARATOR = /::|->|[.\\]|(?<=\w)#/;
/** Files that stand for their folder. */
const FOLDER_FILES = new Set(['__init__', 'index', 'mod']);
/** Enough for a drive letter, and for a path that has a colon of its own. */
const MAX_COLONS = 3;

/**
 * The symbols that `name` can mean, in groups from the most literal reading to the loosest. A group
 * may be empty. Letter case always counts.
 */
export function* readingsOf(graph: Graph, given: string): Generator<Node[], void, void> {
  const name = given.trim();
  const located = locate(graph, name);
  if (located) return yield* readingsInFiles(graph, located.files, located.rest);

  yield exactlyNamed(graph, name);
  yield overloadsNamed(graph, name);

  const parts = partsOf(name);
  const candidates = exactlyNamed(graph, parts.at(-1) ?? '');
  if (name.includes('.') || name.includes('/')) yield modulesOf(graph, filesNamed(graph, name));
  yield* qualifiedReadings(candidates, parts);
  yield candidates.filter((node) => endsWith(modulePartsOf(graph, node), parts));
  yield modulesOf(graph, filesOfModule(graph, parts));
  yield candidates.filter((node) => endsWith(packagePartsOf(graph, node), parts));

  // The names of fields leave out the `$` of PHP and the `@` of Ruby.
  const bare = parts.map((part) => part.replace(/^[$@]+/, ''));
  const fields = bare.at(-1) === parts.at(-1) ? [] : exactlyNamed(graph, bare.at(-1) ?? '');
  yield* qualifiedReadings(
    fields.filter(({ symbol }) => isField(symbol)),
    bare,
  );
}

/** What the symbol itself is called: `save` in `models.py:Model.save`. */
export function lastPartOf(name: string): string {
  return partsOf(name.slice(name.search(/[^:/]*:*$/))).at(-1) ?? name;
}

/** `Model.save` for `Model.sav` and `save`. */
export function withLastPart(name: string, part: string): string {
  return name.slice(0, name.lastIndexOf(lastPartOf(name))) + part;
}

/** The path in a name such as `path/file.py:save`, whether or not that file is indexed. */
export function pathIn(name: string): string | undefined {
  return /^(.+?\.\w+):/.exec(name.trim())?.[1];
}

/**
 * Of symbols that are in no graph, such as deleted ones, those that the most literal reading of
 * `name` means.
 */
export function calledAmong<Each extends Pick<CodeSymbol, 'id' | 'qualified_name' | 'file_path'>>(
  symbols: readonly Each[],
  name: string,
): Each[] {
  const path = pathIn(name);
  const parts = partsOf(name.slice(path?.length ?? 0).replace(/^:+/, ''));
  const inFile = symbols.filter((each) => !path || `/${each.file_path}`.endsWith(`/${path}`));
  const own = (each: Each): string[] => partsOf(each.qualified_name);
  const inModule = (each: Each): string[] => each.file_path.replace(/\.\w+$/, '').split('/');
  const readings: ((each: Each) => boolean)[] = [
    (each) => each.id === name,
    (each) => (path !== undefined || parts.length > 1) && own(each).join() === parts.join(),
    (each) => endsWith(own(each), parts),
    (each) => endsWith([...inModule(each), ...own(each)], parts),
  ];
  return readings.map((fits) => inFile.filter(fits)).find((found) => found.length > 0) ?? [];
}

/** Splits `path:rest` at the first colon that ends the name of a file. */
function locate(graph: Graph, name: string): { files: FileNode[]; rest: string } | undefined {
  const whole = graph.anyFileAt(name);
  // A file such as `build` must not hide the function of that name.
  if (whole && (/[./]/.test(name) || exactlyNamed(graph, name).length === 0))
    return { files: [whole], rest: '' };
  for (const { index, 0: colons } of [...name.matchAll(/:+/g)].slice(0, MAX_COLONS)) {
    const path = name.slice(0, index);
    const files =
      /[./]/.test(path) || (colons === ':' && graph.anyFileAt(path)) ? filesNamed(graph, path) : [];
    if (files.length > 0) return { files, rest: name.slice(index + colons.length) };
  }
  return undefined;
}

function* readingsInFiles(
  graph: Graph,
  files: FileNode[],
  rest: string,
): Generator<Node[], void, void> {
  const line = /^(\d+)(?::\d+)?$/.exec(rest)?.[1];
  if (line) return yield files.flatMap((file) => innermostAt(graph, file, Number(line)) ?? []);

  const within = (condition: string, value: string): Node[] =>
    files.flatMap((file) => graph.nodesWhere(`file_id = ? AND ${condition}`, file.row, value));
  yield within('key = ?', rest);
  yield within("key <> '' AND name = ?", rest);
  const parts = partsOf(rest);
  yield* qualifiedReadings(within("key <> '' AND name = ?", parts.at(-1) ?? ''), parts);
}

function* qualifiedReadings(candidates: Node[], parts: string[]): Generator<Node[], void, void> {
  const matching = candidates.filter((node) => endsWith(qualifiedPartsOf(node), parts));
  if (parts.length > 1) {
    yield matching.filter((node) => qualifiedPartsOf(node).length === parts.length);
  }
  yield matching;
}

export function innermostAt(graph: Graph, file: FileNode, line: number): Node | undefined {
  return graph
    .inFile(file)
    .findLast(({ symbol }) => symbol.start_line <= line && line <= symbol.end_line);
}

/** Files are named by their paths, and are left out here. */
function exactlyNamed(graph: Graph, name: string): Node[] {
  return graph.named(name).filter(({ key, symbol }) => key !== '' && symbol.name === name);
}

/** `Pen.draw(int)` or `draw(int)`: an overload's key ends in its parameters. */
function overloadsNamed(graph: Graph, name: string): Node[] {
  const [, head, parameters] = /^([^(]+)(\(.*\))$/.exec(name) ?? [];
  if (head === undefined || parameters === undefined) return [];
  const compact = (text: string): string => text.replace(/\s/g, '');
  const named = [...readingsOf(graph, head)].find((reading) => reading.length > 0) ?? [];
  return named.filter(({ key }) => compact(key).endsWith(compact(parameters)));
}

function filesNamed(graph: Graph, given: string): FileNode[] {
  const path = pathIfInside(graph.checkout.root, given);
  return path === undefined ? [] : filesCalled(graph, path);
}

function filesOfModule(graph: Graph, parts: string[]): FileNode[] {
  const wanted = parts.flatMap((part) => part.split('/'));
  const last = wanted.at(-1) ?? '';
  return graph
    .files()
    .filter((file) => file.path.includes(last) && endsWith(pathPartsOf(graph, file.path), wanted));
}

function modulesOf(graph: Graph, files: FileNode[]): Node[] {
  return files.flatMap((file) => graph.moduleOf(file) ?? []);
}

export function partsOf(name: string): string[] {
  return name
    .replace(/^crate::|\(\)$/g, '')
    .split(SEPARATOR)
    .filter((part) => part !== '');
}

function qualifiedPartsOf({ symbol }: Node): string[] {
  return partsOf(symbol.qualified_name);
}

/** `shop.cart.total` for `total` in shop/cart.py. */
function modulePartsOf(graph: Graph, node: Node): string[] {
  return [...pathPartsOf(graph, node.file.path), ...qualifiedPartsOf(node)];
}

/** `shop.total` for the same, as a package that is a folder, or that re-exports it, has it. */
function packagePartsOf(graph: Graph, node: Node): string[] {
  return [...foldersOf(graph, node.file.path), ...qualifiedPartsOf(node)];
}

/** A file's name as a module: `shop`, `cart`. */
export function pathPartsOf(graph: Graph, path: string): string[] {
  return [basename(graph.checkout.root), ...modulePathOf(path)];
}

/** The same, without the name of the root. */
export function modulePathOf(path: string): string[] {
  const stem = posix.parse(path).name;
  return [...path.split('/').slice(0, -1), ...(FOLDER_FILES.has(stem) ? [] : stem.split('.'))];
}

/** The root's own name comes first, because the root may itself be a package. */
function foldersOf(graph: Graph, path: string): string[] {
  return [basename(graph.checkout.root), ...path.split('/').slice(0, -1)];
}

export function endsWith(whole: string[], end: string[]): boolean {
  const start = whole.length - end.length;
  return end.length > 0 && end.every((part, index) => whole[start + index] === part);
}
