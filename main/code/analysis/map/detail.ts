import { Tally } from '../../../platform/collections';
import { pageOf, type Page } from '../../../platform/registry/paging';
import type { Work } from '../../../platform/slices';
import { byPlace, type Graph, type Node } from '../../graph/reading/graph';
import { isField, type CodeSymbol } from '../../model';

export interface MapSymbol extends Pick<CodeSymbol, 'id' | 'name' | 'kind'> {
  lines: number;
  children: MapSymbol[];
}

export interface MapFile {
  file_path: string;
  symbols: MapSymbol[];
}

export interface MapNeighbour {
  /** A file's neighbours are modules. */
  symbol: CodeSymbol;
  /** Confirmed sites, in either direction. */
  links: number;
}

const MAX_NEIGHBOURS = 200;

const SITES = `
  SELECT target_id, count(*) FROM edges WHERE source_id = @row AND confirmed GROUP BY 1
  UNION ALL
  SELECT source_id, count(*) FROM edges WHERE target_id = @row AND confirmed GROUP BY 1`;

/** A file that has gone since the Map was drawn has no symbols. */
export function* symbolsOf(graph: Graph, paths: readonly string[]): Work<MapFile[]> {
  const files: MapFile[] = [];
  for (const file_path of paths) {
    const module = moduleAt(graph, file_path);
    files.push({ file_path, symbols: module ? nested(graph, module) : [] });
    yield;
  }
  return files;
}

/** What a file, or one symbol in it with all that it holds, is linked with. The strongest first. */
export function* neighboursOf(graph: Graph, path: string, id?: string): Work<Page<MapNeighbour>> {
  const module = moduleAt(graph, path);
  const inFile = module ? graph.inFile(module.file) : [];
  const centre = id === undefined ? module : inFile.find(({ symbol }) => symbol.id === id);
  const own = new Set(centre ? graph.subtreeOf(centre) : []);
  const links = new Tally<Node>();
  for (const { row } of own) {
    for (const [otherRow, count] of graph.rows<[number, number]>(SITES, { row })) {
      const other = graph.node(otherRow);
      const shown = id === undefined ? graph.memo(moduleAt, other.file.path) : other;
      if (shown && !own.has(other) && !isField(other.symbol)) links.add(shown, count);
      yield;
    }
  }
  const ranked = [...links].sort(([a, inA], [b, inB]) => inB - inA || byPlace(a, b));
  const all = ranked.map(([{ symbol }, count]) => ({ symbol, links: count }));
  return pageOf(all, { limit: MAX_NEIGHBOURS, offset: 0 });
}

function moduleAt(graph: Graph, path: string): Node | undefined {
  const file = graph.fileAt(path);
  return file && graph.moduleOf(file);
}

function nested(graph: Graph, parent: Node): MapSymbol[] {
  return graph.childrenOf(parent).map((node) => {
    const { id, name, kind, start_line, end_line } = node.symbol;
    return { id, name, kind, lines: end_line - start_line + 1, children: nested(graph, node) };
  });
}
