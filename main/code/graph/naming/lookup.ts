import { posix } from 'node:path';
import { z } from 'zod';
import { CairnError } from '../../../platform/errors';
import { clipped, counted } from '../../../platform/wording';
import { NameList } from '../../../search';
import { checkoutInput } from '../../checkout';
import {
  byPlace,
  IN_CODE,
  sourceBeforeTests,
  type FileNode,
  type Graph,
  type Node,
} from '../reading/graph';
import { typeBuiltBy } from '../reading/steps';
import { filesCalled, filesWithin, noFileMatches } from './file-names';
import { lastPartOf, readingsOf, withLastPart } from './symbol-names';
import { isField } from '../../model';

export const nameInput = z.string().trim().min(1).max(4000);
export const pathInput = z.string().min(1).max(4000);

/** The arguments of every operation that is about one symbol. */
export const symbolInput = {
  symbol: nameInput.describe('An id, save, Model.save or path/file.py:save.'),
  file_path: pathInput.optional().describe('Narrows symbol to a file or folder.'),
  ...checkoutInput,
};

const MAX_CANDIDATES = 20;
const MAX_SUGGESTIONS = 5;
const MAX_RESPELLINGS = 20;

/** The one symbol that a name means. Fails with the candidates, or with suggestions. */
export function requireSymbol(graph: Graph, name: string, filePath?: string): Node {
  const meant = meantBy(graph, name, filePath);
  const [only, second] = meant;
  if (only && !second) return only;
  if (only) throw ambiguous(name, byUse(graph, meant), "Pass a candidate's id instead.");

  const elsewhere = filePath === undefined ? [] : byUse(graph, symbolsCalled(graph, name));
  const suggestions = elsewhere.length > 0 ? elsewhere : suggestionsFor(graph, name);
  const where = filePath === undefined ? '' : ` in ${clipped(filePath, 200)}`;
  const cause =
    filePath !== undefined && filesWithin(graph, filePath).length === 0
      ? noFileMatches(filePath)
      : `The symbol "${clipped(name, 200)}" was not found${where}.`;
  throw notFound(graph, cause, suggestions, 'Search for it with find_code.');
}

/** What `requireSymbol` chooses from. */
export function meantBy(graph: Graph, name: string, filePath?: string): Node[] {
  const matches = symbolsCalled(graph, name, filePath);
  if (matches.length === 1) return matches;
  // Many fields share a name with a function, and it is nearly always the function that is meant.
  const others = matches.filter(
    (node) => !isField(node.symbol) && !isCompanion(graph, node, matches),
  );
  return others.length > 0 ? others : matches.filter(({ symbol }) => isField(symbol));
}

/** The symbols of the most literal reading of `name` that gives any. */
export function symbolsCalled(graph: Graph, name: string, filePath?: string): Node[] {
  const files = filePath === undefined ? undefined : new Set(filesWithin(graph, filePath));
  for (const reading of readingsOf(graph, name)) {
    const matches = files ? reading.filter((node) => files.has(node.file)) : reading;
    if (matches.length > 0) return matches;
  }
  return [];
}

/** The one indexed file that a path, or the end of one, means. */
export function fileCalled(graph: Graph, path: string): FileNode | undefined {
  const files = filesCalled(graph, path);
  if (files.length <= 1) return files[0];
  const modules = files.flatMap((file) => graph.moduleOf(file) ?? []);
  throw ambiguous(path, modules, "Pass a candidate's whole path.");
}

export function fileNotFound(graph: Graph, path: string, cause: string): CairnError {
  const byName = (file: FileNode): string => posix.basename(file.path);
  const near = new NameList(new Set(graph.allFiles().map(byName))).near(posix.basename(path));
  const modules = near
    .slice(0, MAX_SUGGESTIONS)
    .flatMap(({ name }) => graph.allFiles().filter((file) => byName(file) === name))
    .slice(0, MAX_SUGGESTIONS)
    .flatMap((file) => graph.moduleOf(file) ?? []);
  return notFound(graph, cause, modules, 'Paths are relative to the root of the repository.');
}

/** Symbols whose names are near this one: those in the class or file it names, then the nearest. */
export function* symbolsNear(graph: Graph, name: string): Generator<Node[]> {
  const nearNames = graph.memo(allNames, undefined).near(lastPartOf(name));
  if (lastPartOf(name) !== name) {
    for (const near of nearNames.slice(0, MAX_RESPELLINGS)) {
      yield symbolsCalled(graph, withLastPart(name, near.name));
    }
  }
  for (const near of nearNames) {
    yield graph.named(near.name).filter(({ symbol }) => symbol.name === near.name);
  }
}

export function suggestionsFor(graph: Graph, name: string): Node[] {
  const suggestions = new Set<Node>();
  for (const nodes of symbolsNear(graph, name)) {
    for (const node of byUse(graph, nodes).slice(0, MAX_SUGGESTIONS - 2)) suggestions.add(node);
    if (suggestions.size >= MAX_SUGGESTIONS) break;
  }
  return [...suggestions].slice(0, MAX_SUGGESTIONS);
}

/** Fields last. Otherwise source before tests, then the more used. */
export function byUse(graph: Graph, nodes: readonly Node[]): Node[] {
  const uses = (node: Node): number => graph.memo(usesOf, node);
  return nodes.toSorted(
    (a, b) =>
      Number(isField(a.symbol)) - Number(isField(b.symbol)) ||
      sourceBeforeTests(a, b) ||
      uses(b) - uses(a) ||
      byPlace(a, b),
  );
}

export function usesOf(graph: Graph, node: Node): number {
  return graph.column<number>('SELECT count(*) FROM edges WHERE target_id = ?', node.row)[0] ?? 0;
}

export function symbolNames(graph: Graph): Set<string> {
  const sql = `SELECT name FROM symbols WHERE checkout_id = ? AND ${IN_CODE}`;
  return new Set(graph.column<string>(sql, graph.checkout.id));
}

export function allNames(graph: Graph): NameList {
  return new NameList(symbolNames(graph));
}

/** A constructor or a namespace that bears the name of its type. That name means the type. */
function isCompanion(graph: Graph, node: Node, matches: Node[]): boolean {
  const built = typeBuiltBy(graph, node);
  if (built) return matches.some(({ row }) => row === built.row);
  if (node.symbol.kind !== 'namespace') return false;
  return matches.some(
    (other) => other.parentRow === node.parentRow && other.symbol.kind !== 'namespace',
  );
}

function ambiguous(name: string, nodes: Node[], advice: string): CairnError {
  const candidates = nodes.slice(0, MAX_CANDIDATES).map(({ symbol }) => symbol);
  const more = nodes.length > candidates.length ? ' find_symbol lists them all.' : '';
  return new CairnError(
    'ambiguous',
    `"${clipped(name, 200)}" is ambiguous: it has ${counted(nodes.length, 'candidate')}.`,
    { agent: advice + more },
    { candidates, total: nodes.length },
  );
}

function notFound(graph: Graph, cause: string, near: Node[], otherwise: string): CairnError {
  const suggestions = near.slice(0, MAX_SUGGESTIONS).map(({ symbol }) => symbol);
  const partial = graph.checkout.complete ? '' : ' The index is still partial.';
  const fix =
    suggestions.length > 0 ? 'If you meant one of the suggestions, pass its id.' : otherwise;
  return new CairnError('not_found', cause + partial, { agent: fix }, { suggestions });
}
