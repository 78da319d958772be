import type { SymbolFact } from '../../extraction/facts';
import { symbolId } from '../../model';
import { innermostAt } from '../naming/symbol-names';
import type { Graph, Node } from '../reading/graph';
import { callsNamed, guessesFor, sees } from '../reading/possible-calls';
import type { Work } from '../reading/query';
import { callersOf, DOUBT } from '../reading/steps';
import { neighbours, relatedSymbol, type Reached } from '../reading/walk';
import type { DeletedSymbol } from '../results';
import type { FileChanges } from './changed-symbols';

export interface Located {
  changed: Node[];
  /** Still in the graph, because the patch that deletes them has not been applied. */
  doomed: Node[];
  deleted: DeletedSymbol[];
  broken: Reached[];
}

/** Finds a diff's symbols in the graph, and what still calls the ones that it deletes. */
export function* locateChanges(graph: Graph, files: FileChanges[]): Work<Located> {
  const located: Located = { changed: [], doomed: [], deleted: [], broken: [] };
  const gone: { path: string; fact: SymbolFact; node?: Node }[] = [];
  for (const { revision, changed, deleted } of files) {
    const file = graph.fileAt(revision.path);
    const byKey = new Map(file && graph.inFile(file).map((node) => [node.key, node]));
    const touched = revision.lines?.map((line) => file && innermostAt(graph, file, line)) ?? [];
    for (const node of new Set([...changed.map((key) => byKey.get(key)), ...touched])) {
      if (node) located.changed.push(node);
    }
    for (const fact of deleted) gone.push({ path: revision.path, fact, node: byKey.get(fact.key) });
    yield;
  }

  located.doomed = gone.flatMap(({ node }) => node ?? []);
  const rewritten = new Set([...located.changed, ...located.doomed]);
  for (const { path, fact, node } of gone.filter(({ fact }) => fact.kind !== 'module')) {
    const callers = node
      ? neighbours(node, callersOf(graph, node)).filter((caller) => !rewritten.has(caller.node))
      : strandedCallers(graph, path, fact);
    for (const caller of callers) located.broken.push(caller);
    located.deleted.push({ ...ghostOf(path, fact).symbol, callers: callers.map(relatedSymbol) });
    yield;
  }
  return located;
}

/** No edge leads to what is gone, but its callers are left with an unresolved call of its name. */
function strandedCallers(graph: Graph, path: string, fact: SymbolFact): Reached[] {
  const file = graph.fileAt(path);
  const isTopLevel = fact.parent === 0;
  const steps = callsNamed(graph, fact.name, path)
    .filter((call) =>
      fact.kind === 'method' ? call.hasReceiver : isTopLevel || call.file === file,
    )
    .filter((call) => (file && sees(graph, call.file, file)) || !guessesFor(graph, call).length)
    .map((call) => ({
      node: graph.node(call.sourceRow),
      edge: 'calls' as const,
      direction: 'incoming' as const,
      line: call.line,
      doubt: DOUBT.guess,
      affinity: 0,
    }));
  return neighbours(ghostOf(path, fact), steps);
}

/** A deleted symbol, for results to name as where they were reached from. It has no row. */
function ghostOf(path: string, fact: SymbolFact): Node {
  const { key, name, qualifiedName, kind, startLine, endLine, signature, exported } = fact;
  const symbol = {
    id: symbolId(path, key),
    name,
    qualified_name: qualifiedName,
    kind,
    file_path: path,
    start_line: startLine,
    end_line: endLine,
    signature,
  };
  const file = { row: -1, path, language: '', isTest: false };
  return { row: -1, parentRow: null, key, exported, file, symbol };
}
