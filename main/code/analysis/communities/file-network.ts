import { groupBy, Tally } from '../../../platform/collections';
import type { Graph } from '../../graph/reading/graph';
import { isDefinition, networkOf, type Vertex } from '../analyses/network';

export interface FileVertex {
  path: string;
  isTest: boolean;
  definitions: Vertex[];
  /** How many links between symbols run from here to each file, this one included. */
  uses: Tally<FileVertex>;
  /** How many other source files use this one more than in passing. */
  users: number;
}

/** One call, with the import of its name and of its module. */
export const PASSING_LINKS = 3;

/** The files of a graph and the links between them, in the order of their paths. */
export function fileNetworkOf(graph: Graph): FileVertex[] {
  // Where there is nothing but tests, they are the code to understand.
  const hasSource = graph.files().some(({ isTest }) => !isTest);
  const network = networkOf(graph);
  const files = new Map<Vertex['file'], FileVertex>();
  for (const [file, vertices] of groupBy(network, (vertex) => vertex.file)) {
    const definitions = vertices.filter(isDefinition);
    const isTest = hasSource && file.isTest;
    files.set(file, { path: file.path, isTest, definitions, uses: new Tally(), users: 0 });
  }
  for (const { file, uses, imports } of network) {
    for (const used of [...uses, ...imports]) files.get(file)?.uses.add(files.get(used.file)!);
  }
  for (const file of files.values()) {
    for (const [used, links] of file.uses) {
      if (!file.isTest && used !== file && links > PASSING_LINKS) used.users += 1;
    }
  }
  return [...files.values()];
}

/** How many files each folder holds, at any depth. */
export function filesByFolder(files: readonly FileVertex[]): Tally<string> {
  const counts = new Tally<string>();
  for (const { path } of files) for (const folder of foldersOf(path)) counts.add(folder);
  return counts;
}

/** The folders that hold a path, from its own up to the root, which is empty. */
export function foldersOf(path: string): string[] {
  const folders: string[] = [];
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
    folders.push(path.slice(0, end));
  }
  return [...folders, ''];
}
