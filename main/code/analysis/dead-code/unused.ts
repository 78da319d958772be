import { groupBy } from '../../../platform/collections';
import { finished } from '../../../platform/slices';
import type { FileNode, Graph, Node } from '../../graph/reading/graph';
import { callsNamed } from '../../graph/reading/possible-calls';
import { constructorsOf, isConstructor, SUBTYPE_EDGES } from '../../graph/reading/steps';
import { rowsByPosition, storedFacts } from '../../graph/reading/stored-facts';
import { languageWithId } from '../../languages';
import type { CodeSymbol, SymbolKind } from '../../model';
import { isMentioned } from '../../references/mentions';
import { OccurrenceFinder } from '../../references/occurrences';
import type { Analysis } from '../analyses/analysis';
import { isEntryPoint } from '../entry-points';
import { callbacksOf } from '../http/routes';
import { isFoundByConvention } from './conventions';
import { accessesLike } from '../../graph/reading/possible-accesses';

export interface UnusedSymbol extends CodeSymbol {
  /** `medium` where code outside this repository could still reach it. */
  confidence: 'high' | 'medium';
  exported: boolean;
}

const NEVER_DEAD: ReadonlySet<SymbolKind> = new Set([
  'module',
  'namespace',
  'endpoint',
  'variable',
]);
const METHOD_OWNERS: ReadonlySet<SymbolKind> = new Set(['class', 'struct', 'enum', 'module']);
/** Names that a language itself calls: `__len__`, `[Symbol.iterator]`, `operator==`, `~Lamp`. */
const IMPLICIT_NAME = /^__\w+|^_\w+_$|^(toString|toJSON|valueOf|default|_)$|[^\p{L}\p{N}_$#]/u;
const DECORATOR =
  /^\s*(@|#?\[)(?!(static|class)method|property|(functools\.)?(cache|lru_cache|cached_property)|dataclass|derive|inline|Deprecated|SuppressWarnings)\w/;

/** So many of one name, and none of them used, are what a framework looks up in its plugins. */
const HOOK_NAMESAKES = 8;
const USE_FROM_OUTSIDE = `WITH parts AS (SELECT value FROM json_each(?))
  SELECT 1 FROM parts CROSS JOIN edges ON target_id = value WHERE source_id NOT IN parts LIMIT 1`;

export const unusedSymbols: Analysis<UnusedSymbol[], { includeExported: boolean }> = {
  name: 'unused-symbols',
  run(graph, { includeExported }) {
    const finder = new OccurrenceFinder(graph);
    const candidates = graph
      .files()
      .filter((file) => !file.isTest)
      .flatMap((file) => candidatesIn(finder, file, includeExported));
    const namesakes = groupBy(candidates, ({ symbol }) => symbol.name);
    const isHook = ({ symbol }: Node): boolean =>
      (namesakes.get(symbol.name)?.length ?? 0) >= HOOK_NAMESAKES;
    const unused = new Set(
      candidates.filter((node) => !isHook(node) && !finished(isMentioned(finder, node))),
    );

    const isInsideUnused = (node: Node): boolean => {
      const parent = graph.parentOf(node);
      return parent !== undefined && (unused.has(parent) || isInsideUnused(parent));
    };
    return [...unused]
      .filter((node) => !isInsideUnused(node))
      .map(({ symbol, exported }): UnusedSymbol => {
        return { ...symbol, exported, confidence: exported ? 'medium' : 'high' };
      })
      .sort((a, b) => Number(a.exported) - Number(b.exported));
  },
};

function candidatesIn(finder: OccurrenceFinder, file: FileNode, includeExported: boolean): Node[] {
  const { graph } = finder;
  // Where everything is public unless it says otherwise, being public shows no intent.
  const language = languageWithId(file.language);
  const respectsExports = !includeExported && !language?.publicByDefault;
  const candidates = graph.inFile(file).filter((node) => {
    const { kind, name } = node.symbol;
    if (NEVER_DEAD.has(kind) || IMPLICIT_NAME.test(name) || (node.exported && respectsExports))
      return false;
    if (isUsed(graph, node) || callsNamed(graph, name, file.path).length > 0) return false;
    if (accessesLike(graph, node).length > 0) return false;
    if (graph.memo(callbacksOf, undefined).has(node.row)) return false;
    if (graph.subtreeOf(node).some((part) => isEntryPoint(graph, part))) return false;
    return (
      !isFoundByConvention(graph, node) && !(kind === 'method' && mayBeCalledBack(graph, node))
    );
  });
  if (candidates.length === 0) return [];

  // A decorator hands the symbol to someone, most often a framework.
  const lines = finder.read(file).text.split('\n');
  return candidates.filter(({ symbol }) => {
    const head = lines.slice(symbol.start_line - 1, symbol.end_line);
    const named = head.findIndex((line) => line.includes(symbol.name));
    return !head.slice(0, named + 1).some((line) => DECORATOR.test(line));
  });
}

/** Using any part of a class from outside it uses the class. Recursion is no use. */
function isUsed(graph: Graph, node: Node): boolean {
  const parts = [...graph.withFields(graph.subtreeOf(node)), ...constructorsOf(graph, node)];
  return graph.column(USE_FROM_OUTSIDE, JSON.stringify(parts.map(({ row }) => row))).length > 0;
}

function mayBeCalledBack(graph: Graph, method: Node): boolean {
  if (isConstructor(method) || graph.outgoing(method, ['overrides']).length > 0) return true;
  const owner = graph.parentOf(method);
  if (!owner || !METHOD_OWNERS.has(owner.symbol.kind)) return true;
  if (isMixin(graph, owner) && graph.named(method.symbol.name).length > 1) return true;
  const isPrivate = /^[_#]/.test(method.symbol.name) || /\bprivate\b/.test(method.symbol.signature);
  return !isPrivate && graph.memo(buildsOnLibrary, owner);
}

/** A mixin's method can replace one of a base that the mixin itself knows nothing of. */
function isMixin(graph: Graph, type: Node): boolean {
  const heirs = graph.incoming(type, SUBTYPE_EDGES);
  return heirs.some(({ node }) => graph.outgoing(node, SUBTYPE_EDGES).length > 1);
}

/** Whether a type or an ancestor names more bases than the graph has edges for. */
function buildsOnLibrary(graph: Graph, type: Node): boolean {
  const lineage = new Set([type]);
  for (const ancestor of lineage) {
    const bases = graph.outgoing(ancestor, SUBTYPE_EDGES);
    if (
      graph.memo(namedBases, ancestor.file).filter((row) => row === ancestor.row).length >
      bases.length
    ) {
      return true;
    }
    for (const { node } of bases) lineage.add(node);
  }
  return false;
}

/** The row of a type, once for each base that it names. */
function namedBases(graph: Graph, file: FileNode): (number | undefined)[] {
  const rows = rowsByPosition(graph, file);
  return (storedFacts(graph, file)?.uses ?? [])
    .filter(([kind]) => kind === 'extends' || kind === 'implements')
    .map(([, , from]) => rows[from]);
}
