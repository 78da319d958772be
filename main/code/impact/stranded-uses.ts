import type { Work } from '../../platform/slices';
import type { SymbolFact } from '../extraction/facts';
import { pathPartsOf } from '../graph/naming/symbol-names';
import type { FileNode, Graph } from '../graph/reading/graph';
import { sees } from '../graph/reading/possible-calls';
import { languageOf } from '../languages';
import { EDGE_KINDS } from '../model';
import { around, filesHolding, OccurrenceFinder, occurrencesIn } from '../references/occurrences';
import type { FileChanges } from './changed-symbols';

/** A line that holds the name of a deleted symbol. */
export interface StrandedUse {
  path: string;
  line: number;
  isCall: boolean;
}

/**
 * Where code still names deleted top-level symbols. This reads the text, because the graph keeps no
 * trace of an import that leads nowhere, and takes a file that has gone for an outside package.
 */
export function* strandedUses(
  graph: Graph,
  files: readonly FileChanges[],
): Work<Map<SymbolFact, StrandedUse[]>> {
  const finder = new OccurrenceFinder(graph);
  const uses = new Map<SymbolFact, StrandedUse[]>();
  for (const { revision, deleted } of files) {
    const topLevel = deleted.filter(({ parent }) => parent === 0);
    if (topLevel.length === 0) continue;
    const knewIt = acquaintanceWith(graph, revision.path);
    for (const fact of topLevel) {
      const { name } = fact;
      for (const file of filesHolding(graph, name).filter(knewIt)) {
        if (graph.memo(namesResolvedIn, file).has(name)) continue;
        const source = finder.read(file);
        const inCode = occurrencesIn(source, name).filter(({ region }) => region === 'code');
        const found = inCode.map((at) => {
          return {
            path: file.path,
            line: at.line,
            isCall: /^\s*\(/.test(around(source, at, name)[1]),
          };
        });
        uses.set(fact, [...(uses.get(fact) ?? []), ...found]);
        yield;
      }
    }
  }
  return uses;
}

function acquaintanceWith(graph: Graph, path: string): (file: FileNode) => boolean {
  const remaining = graph.fileAt(path);
  if (remaining) return (file) => !file.isText && sees(graph, file, remaining);
  const naming = new Set(filesHolding(graph, pathPartsOf(graph, path).at(-1) ?? ''));
  const family = languageOf(path)?.family;
  return (file) => naming.has(file) && languageOf(file.path)?.family === family;
}

/** In this file these names lead to something that exists. */
function namesResolvedIn(graph: Graph, file: FileNode): Set<string> {
  const targets = graph.leaving(file, EDGE_KINDS).map(({ node }) => node);
  const topLevel = [...targets, ...graph.inFile(file)].filter(({ key }) => !key.includes('.'));
  return new Set(topLevel.map(({ symbol }) => symbol.name));
}
