import { byText, sumOf, Tally } from '../../../platform/collections';
import type { Graph } from '../../graph/reading/graph';
import type { CodeSymbol } from '../../model';
import type { Analysis } from '../analyses/analysis';
import { isDefinition, isValue, type Vertex } from '../analyses/network';
import { sourceRanksOf } from '../centrality/centrality';
import { fileNetworkOf, type FileVertex } from './file-network';
import { nameGroups, type Name } from './naming';
import { partition, pullOf } from './partition';

export interface CommunityLink extends Name {
  /** Links between symbols, from this community to that one and back. */
  outgoing: number;
  incoming: number;
}

export interface CommunityFile {
  file_path: string;
  symbols: number;
  is_test: boolean;
}

export interface Community extends Name {
  /** Its symbols, without those of tests. */
  size: number;
  file_count: number;
  /** The share of the links from its symbols that stay inside it. */
  cohesion: number;
  key_symbols: CodeSymbol[];
  /** The strongest first. */
  links: CommunityLink[];
  /** By path, with the tests that use it most at the end. */
  files: CommunityFile[];
}

const KEY_SYMBOLS = 5;

/** The largest first. Files are never split, and tests have no say in how the source is grouped. */
export const communities: Analysis<Community[]> = {
  name: 'communities',
  run(graph) {
    const files = fileNetworkOf(graph);
    const groups = partition(files.filter(({ isTest }) => !isTest));
    const homes = new Map<FileVertex, Community>();
    const found = nameGroups(groups).map((name, index) => {
      const community = describe(graph, name, groups[index]!);
      for (const file of groups[index]!) homes.set(file, community);
      return community;
    });
    link(homes);
    for (const test of files.filter(({ isTest }) => isTest)) {
      homeOfTest(test, homes)?.files.push(fileEntry(test));
    }
    return found.sort((a, b) => b.size - a.size || byText(a.id, b.id));
  },
};

function describe(graph: Graph, name: Name, files: FileVertex[]): Community {
  const own = new Set(files);
  const links = files.flatMap(({ uses }) => [...uses]);
  const inside = sumOf(links, ([used, count]) => (own.has(used) ? count : 0));
  const definitions = files.flatMap((file) => file.definitions);
  return {
    ...name,
    size: definitions.length,
    file_count: files.length,
    cohesion: Number((inside / (sumOf(links, ([, count]) => count) || 1)).toFixed(2)),
    key_symbols: keySymbols(graph, definitions),
    links: [],
    files: files.map(fileEntry),
  };
}

/** Outermost symbols, each with the rank of all that it holds: a class counts its methods. */
function keySymbols(graph: Graph, definitions: Vertex[]): CodeSymbol[] {
  const ranks = sourceRanksOf(graph);
  const totals = new Tally<Vertex>();
  for (const vertex of definitions) {
    let outermost = vertex;
    while (outermost.parent && isDefinition(outermost.parent)) outermost = outermost.parent;
    // Markers and aliases are named everywhere, and tell a reader little.
    const isMinor = isValue(outermost) || outermost.kind === 'type';
    totals.add(outermost, ranks[vertex.index]! * (isMinor ? 0.05 : 1));
  }
  const byName = new Map<string, CodeSymbol>();
  for (const [{ row }] of totals.ranked()) {
    const { symbol } = graph.node(row);
    if (!byName.has(symbol.name)) byName.set(symbol.name, symbol);
    if (byName.size === KEY_SYMBOLS) break;
  }
  return [...byName.values()];
}

function link(homes: Map<FileVertex, Community>): void {
  const links = new Map<string, CommunityLink>();
  const linkOf = (from: Community, { id, label }: Community): CommunityLink => {
    const key = `${from.id}\0${id}`;
    if (!links.has(key)) {
      links.set(key, { id, label, outgoing: 0, incoming: 0 });
      from.links.push(links.get(key)!);
    }
    return links.get(key)!;
  };
  for (const [file, from] of homes) {
    for (const [used, count] of file.uses) {
      const to = homes.get(used);
      if (!to || to === from) continue;
      linkOf(from, to).outgoing += count;
      linkOf(to, from).incoming += count;
    }
  }
  for (const community of new Set(homes.values())) {
    community.links.sort((a, b) => b.outgoing + b.incoming - a.outgoing - a.incoming);
  }
}

/** A test that uses no source belongs nowhere. */
function homeOfTest(test: FileVertex, homes: Map<FileVertex, Community>): Community | undefined {
  const pulls = new Tally<Community>();
  for (const [used, count] of test.uses) {
    const home = homes.get(used);
    if (home) pulls.add(home, pullOf(used, count));
  }
  return pulls.ranked()[0]?.[0];
}

function fileEntry({ path, definitions, isTest }: FileVertex): CommunityFile {
  return { file_path: path, symbols: definitions.length, is_test: isTest };
}
