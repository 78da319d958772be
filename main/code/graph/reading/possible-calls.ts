import { languageOf, languageWithId } from '../../languages';
import type { SymbolKind } from '../../model';
import { byPlace, type FileNode, type Graph, type Node } from './graph';

/**
 * Possible edges. The index stores a call whose target is unknown by its name alone; here such
 * calls meet the symbols of that name. Callers, callees, impact and export all use this one rule.
 */

/** One call has at most this many possible targets. */
export const MAX_GUESSES = 3;

export interface UnresolvedCall {
  file: FileNode;
  sourceRow: number;
  name: string;
  line: number;
  hasReceiver: boolean;
}

type CallRow = [fileRow: number, sourceRow: number, name: string, line: number, receiver: number];

const CALLS = 'SELECT file_id, source_id, name, line, has_receiver FROM unresolved_calls';
const FREE_KINDS: ReadonlySet<SymbolKind> = new Set(['function', 'class', 'struct']);
const OPEN_KINDS: ReadonlySet<SymbolKind> = new Set(['module', 'namespace']);

const SAME_FILE = 4000;
const IMPORTED_FILE = 2000;
const NOT_A_TEST = 1000;
const PER_SHARED_FOLDER = 2;
/** The callers of a base method count for its overrides too, so the base covers more. */
const NOT_AN_OVERRIDE = 1;

/** The likeliest targets of a call, best first. */
export function guessesFor(graph: Graph, call: UnresolvedCall): Node[] {
  const pool = candidatesFor(graph, call);
  if (pool.length === 0) return [];

  let best = pool.length === 1 ? pool : graph.memo(rankingsOf, pool).get(call.file);
  if (!best) {
    best = rank(graph, call.file, pool).slice(0, MAX_GUESSES);
    graph.memo(rankingsOf, pool).set(call.file, best);
  }
  // `self.store.save()` inside `save` nearly always hands the work on to another class.
  return best.filter((node) => node.row !== call.sourceRow);
}

/** All the symbols that a call could mean, before ranking. */
export function candidatesFor(graph: Graph, call: UnresolvedCall): Node[] {
  const candidates = graph.memo(candidatesNamed, call.name).get(familyOf(graph, call.file));
  return (call.hasReceiver ? candidates?.withReceiver : candidates?.bare) ?? [];
}

/** Every unresolved call of this name in the language family of `path`, a guess or not. */
export function callsNamed(graph: Graph, name: string, path: string): UnresolvedCall[] {
  const { family } = languageOf(path) ?? languageWithId(graph.fileAt(path)?.language) ?? {};
  return graph.memo(allCallsNamed, name).filter((call) => familyOf(graph, call.file) === family);
}

export function callsFrom(graph: Graph, node: Node): UnresolvedCall[] {
  return callsWhere(graph, 'file_id = ? AND source_id = ?', node.file.row, node.row);
}

export function callsIn(graph: Graph, file: FileNode): UnresolvedCall[] {
  return callsWhere(graph, 'file_id = ?', file.row);
}

/** How likely code in `from` is to use code in `to`. It only orders guesses. */
export function affinity(graph: Graph, from: FileNode, to: FileNode): number {
  if (from === to) return SAME_FILE;
  return (
    (graph.memo(filesImportedBy, from).has(to.row) ? IMPORTED_FILE : 0) +
    (to.isTest ? 0 : NOT_A_TEST) +
    sharedFolders(from.path, to.path) * PER_SHARED_FOLDER
  );
}

/** Whether `from` is `to`, or imports something from it. */
export function sees(graph: Graph, from: FileNode, to: FileNode): boolean {
  return affinity(graph, from, to) >= IMPORTED_FILE;
}

function rank(graph: Graph, file: FileNode, pool: Node[]): Node[] {
  const scored = pool.map((node) => ({
    node,
    score: affinity(graph, file, node.file) + (graph.memo(overrides, node) ? 0 : NOT_AN_OVERRIDE),
  }));
  // The pool is in the order of places, and the sort is stable.
  return scored.sort((a, b) => b.score - a.score).map(({ node }) => node);
}

interface Candidates {
  bare: Node[];
  withReceiver: Node[];
}

/** By language family. */
function candidatesNamed(graph: Graph, name: string): Map<string | undefined, Candidates> {
  const families = new Map<string | undefined, Candidates>();
  const nodes = graph.named(name).filter(({ symbol }) => symbol.name === name);
  for (const node of nodes.sort(byPlace)) {
    const family = familyOf(graph, node.file);
    const candidates = families.get(family) ?? { bare: [], withReceiver: [] };
    families.set(family, candidates);
    if (node.symbol.kind === 'method') candidates.withReceiver.push(node);
    else if (isFree(graph, node)) candidates.bare.push(node);
  }
  for (const candidates of families.values()) {
    // A receiver can be a module that was passed as a value, but a method is far more likely.
    if (candidates.withReceiver.length === 0) candidates.withReceiver = candidates.bare;
  }
  return families;
}

function isFree(graph: Graph, node: Node): boolean {
  if (!FREE_KINDS.has(node.symbol.kind)) return false;
  return OPEN_KINDS.has(graph.parentOf(node)?.symbol.kind ?? 'module');
}

function rankingsOf(): Map<FileNode, Node[]> {
  return new Map();
}

function overrides(graph: Graph, node: Node): boolean {
  return graph.outgoing(node, ['overrides']).length > 0;
}

export function familyOf(graph: Graph, file: FileNode): string | undefined {
  return graph.memo(lookUpFamily, file);
}

function lookUpFamily(_: Graph, file: FileNode): string | undefined {
  return languageWithId(file.language)?.family;
}

function allCallsNamed(graph: Graph, name: string): UnresolvedCall[] {
  return callsWhere(graph, 'checkout_id = ? AND name = ?', graph.checkout.id, name);
}

function callsWhere(graph: Graph, condition: string, ...values: unknown[]): UnresolvedCall[] {
  const rows = graph.rows<CallRow>(`${CALLS} WHERE ${condition}`, ...values);
  return rows.map(([fileRow, sourceRow, name, line, receiver]) => ({
    file: graph.file(fileRow),
    sourceRow,
    name,
    line,
    hasReceiver: receiver === 1,
  }));
}

function filesImportedBy(graph: Graph, file: FileNode): Set<number> {
  const sql = `SELECT symbols.file_id FROM edges JOIN symbols ON symbols.id = target_id
    WHERE edges.file_id = ? AND edges.kind = 'imports'`;
  return new Set(graph.column<number>(sql, file.row));
}

function sharedFolders(a: string, b: string): number {
  let count = 0;
  for (let at = 0; at < a.length && a[at] === b[at]; at++) if (a[at] === '/') count++;
  return count;
}
