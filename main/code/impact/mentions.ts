import type { Work } from '../../platform/slices';
import { phrase, wordsOf } from '../../search';
import type { SymbolFact } from '../extraction/facts';
import { languageOf } from '../languages';
import { EDGE_KINDS } from '../model';
import { searchTableOf } from '../store/search-rows';
import { pathPartsOf } from '../graph/naming/symbol-names';
import type { FileNode, Graph } from '../graph/reading/graph';
import { sees } from '../graph/reading/possible-calls';
import type { Query } from '../graph/reading/query';
import type { FileChanges } from './changed-symbols';

/** A line that holds the name of a deleted symbol. */
export interface Mention {
  path: string;
  line: number;
  isCall: boolean;
}

const COMMENT = /^\s*(#|\/\/|\/?\*)/;
const QUOTED = /"[^"]*"|'[^']*'/g;
const IDENTIFIER = /([\p{L}\p{N}_$]+)(\s*\()?/gu;

/**
 * Where deleted top-level symbols are still named. This reads the text, because the graph keeps no
 * trace of an import that leads nowhere, and takes a file that has gone for an outside package.
 */
export async function mentionsOfDeleted(
  query: Query,
  files: readonly FileChanges[],
): Promise<Map<SymbolFact, Mention[]>> {
  const suspects = await query.work((graph) => suspectsIn(graph, files));
  const mentions = new Map<SymbolFact, Mention[]>();
  for (const [path, facts] of suspects) {
    const lines = (await query.source(path)).split('\n');
    for (const fact of facts) {
      mentions.set(fact, [...(mentions.get(fact) ?? []), ...mentionsIn(path, lines, fact.name)]);
    }
  }
  return mentions;
}

/** By path: the deleted symbols whose words a file holds, if it knew the file that they were in. */
function* suspectsIn(graph: Graph, files: readonly FileChanges[]): Work<Map<string, SymbolFact[]>> {
  const suspects = new Map<string, SymbolFact[]>();
  for (const { revision, deleted } of files) {
    const topLevel = deleted.filter(({ parent }) => parent === 0);
    if (topLevel.length === 0) continue;
    const knewIt = acquaintanceWith(graph, revision.path);
    for (const fact of topLevel) {
      for (const file of filesHolding(graph, fact.name)) {
        if (!knewIt(file) || graph.memo(namesResolvedIn, file).has(fact.name)) continue;
        suspects.set(file.path, [...(suspects.get(file.path) ?? []), fact]);
      }
      yield;
    }
  }
  return suspects;
}

function acquaintanceWith(graph: Graph, path: string): (file: FileNode) => boolean {
  const remaining = graph.fileAt(path);
  if (remaining) return (file) => sees(graph, file, remaining);
  const naming = new Set(filesHolding(graph, pathPartsOf(graph, path).at(-1) ?? ''));
  const family = languageOf(path)?.family;
  return (file) => naming.has(file) && languageOf(file.path)?.family === family;
}

function filesHolding(graph: Graph, name: string): FileNode[] {
  const table = searchTableOf(graph.checkout.id);
  const sql = `SELECT DISTINCT file_id FROM ${table}
    CROSS JOIN symbols ON symbols.id = ${table}.rowid WHERE ${table} MATCH ?`;
  return graph.column<number>(sql, `body: ${phrase(wordsOf(name))}`).map((row) => graph.file(row));
}

/** In this file these names lead to something that exists. */
function namesResolvedIn(graph: Graph, file: FileNode): Set<string> {
  const targets = graph.leaving(file, EDGE_KINDS).map(({ node }) => node);
  const topLevel = [...targets, ...graph.inFile(file)].filter(({ key }) => !key.includes('.'));
  return new Set(topLevel.map(({ symbol }) => symbol.name));
}

function mentionsIn(path: string, lines: string[], name: string): Mention[] {
  return lines.flatMap((text, index) => {
    if (!text.includes(name) || COMMENT.test(text)) return [];
    const uses = [...text.replace(QUOTED, '').matchAll(IDENTIFIER)].filter(
      ([, word]) => word === name,
    );
    const isCall = uses.some(([, , bracket]) => bracket !== undefined);
    return uses.length > 0 ? { path, line: index + 1, isCall } : [];
  });
}
