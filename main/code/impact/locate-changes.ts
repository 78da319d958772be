import type { Work } from '../../platform/slices';
import type { SymbolFact } from '../extraction/facts';
import { innermostAt } from '../graph/naming/symbol-names';
import type { Graph, Node } from '../graph/reading/graph';
import { callsNamed, guessesFor, sees, type UnresolvedCall } from '../graph/reading/possible-calls';
import { callersOf, incoming, stepOf, type Step } from '../graph/reading/steps';
import { neighbours, relatedSymbol, type Reached } from '../graph/reading/walk';
import type { DeletedSymbol } from '../graph/results';
import { languageOf } from '../languages';
import { isField, symbolId, type EdgeKind } from '../model';
import type { FileChanges } from './changed-symbols';
import type { StrandedUse } from './stranded-uses';
import { accessesNamed, fieldGuessesFor } from '../graph/reading/possible-accesses';

export interface Located {
  changed: Node[];
  /** Still in the graph, because the patch that deletes them has not been applied. */
  doomed: Node[];
  deleted: DeletedSymbol[];
  /** The deleted symbols, whether or not they are still in the graph. */
  gone: Node[];
  broken: Reached[];
}

/** Finds a diff's symbols in the graph, and what still uses the ones that it deletes. */
export function* locateChanges(
  graph: Graph,
  files: FileChanges[],
  stranded: Map<SymbolFact, StrandedUse[]>,
): Work<Located> {
  const located: Located = { changed: [], doomed: [], deleted: [], gone: [], broken: [] };
  const gone: { path: string; fact: SymbolFact; node?: Node }[] = [];
  for (const { revision, changed, deleted } of files) {
    const file = graph.fileAt(revision.path);
    const byKey = new Map(
      file && graph.withFields(graph.inFile(file)).map((node) => [node.key, node]),
    );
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
    const ghost = ghostOf(path, fact);
    located.gone.push(node ?? ghost);
    const uses = node
      ? remainingUses(graph, node).filter((step) => !rewritten.has(step.node))
      : [...strandedCalls(graph, path, fact), ...strandedSteps(graph, stranded.get(fact) ?? [])];
    const users = neighbours(ghost, uses);
    for (const user of users) located.broken.push(user);
    located.deleted.push({
      ...ghost.symbol,
      callers: users.filter(({ edge }) => edge === 'calls').map(relatedSymbol),
      other_users: users.filter(({ edge }) => edge !== 'calls').map(relatedSymbol),
    });
    yield;
  }
  return located;
}

/** Calls through a base are left out: without this override they run the base. */
function remainingUses(graph: Graph, node: Node): Step[] {
  const calls = callersOf(graph, node).filter(({ via }) => via === undefined);
  return calls.concat(incoming(graph, node, ['imports', 'uses_type', 'extends', 'implements']));
}

/** No edge leads to what is gone, but its callers are left with an unresolved call of its name. */
function strandedCalls(graph: Graph, path: string, fact: SymbolFact): Step[] {
  const file = graph.fileAt(path);
  if (isField(fact) || fact.isProperty) {
    return accessesNamed(graph, fact.name, path)
      .filter((use) => (file && sees(graph, use.file, file)) || !fieldGuessesFor(graph, use).length)
      .map(({ sourceRow, kind, line }) => guessedUse(graph.node(sourceRow), kind, line));
  }
  const canReach = (call: UnresolvedCall): boolean =>
    fact.kind === 'method' ? call.hasReceiver : fact.parent === 0 || call.file === file;
  return callsNamed(graph, fact.name, path)
    .filter(canReach)
    .filter((call) => (file && sees(graph, call.file, file)) || !guessesFor(graph, call).length)
    .map((call) => guessedUse(graph.node(call.sourceRow), 'calls', call.line));
}

function strandedSteps(graph: Graph, stranded: StrandedUse[]): Step[] {
  return stranded.flatMap(({ path, line, isCall }) => {
    const file = graph.fileAt(path);
    const node = file && innermostAt(graph, file, line);
    return node ? guessedUse(node, isCall ? 'calls' : 'references', line) : [];
  });
}

function guessedUse(node: Node, kind: EdgeKind, line: number): Step {
  return stepOf({ node, kind, line, confirmed: false }, 'incoming');
}

/** A deleted symbol, for results to name as where they were reached from. It has no row. */
export function ghostOf(path: string, fact: SymbolFact): Node {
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
  const file = {
    row: -1,
    path,
    language: languageOf(path)?.id ?? '',
    isTest: false,
    isText: false,
  };
  return { row: -1, parentRow: null, key, exported, isTest: false, file, symbol };
}
