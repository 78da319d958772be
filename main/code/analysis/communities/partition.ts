import { UndirectedGraph } from 'graphology';
import louvain from 'graphology-communities-louvain';
import { byText, groupBy, sumOf, Tally } from '../../../platform/collections';
import { filesByFolder, foldersOf, PASSING_LINKS, type FileVertex } from './file-network';

/** How hard a folder holds a subfolder, as a share of that subfolder's hold on what is in it. */
const PARENT_PULL = 0.25;
/** The hold on a file that has no links. */
const LEAST_PULL = 0.25;
/** Only a file's strongest ties count, so that one more passing call changes nothing. */
const TIES_PER_FILE = 4;
/** Each doubling of a file's users divides its pull by this. */
const HUB_DAMPING = 1.6;
/** A group of many files that has more than this share of all symbols is divided again. */
const MAX_SHARE = 0.2;
const MANY_FILES = 30;
const FEW_FILES = 20;

/**
 * Groups source files by Louvain, over their links and their folders. Each folder is a node that
 * is tied to its files and its parent. Nothing is random, and nodes come in the order of paths.
 */
export function partition(files: readonly FileVertex[]): FileVertex[][] {
  const sizeOf = (group: readonly FileVertex[]): number =>
    sumOf(group, (file) => file.definitions.length);
  const largest = sizeOf(files) * MAX_SHARE;
  return divide(files, files.length <= FEW_FILES).flatMap((group) =>
    group.length > MANY_FILES && sizeOf(group) > largest ? divide(group) : [group],
  );
}

/** In a small project one file can be a whole module, so there the links inside it count too. */
function divide(files: readonly FileVertex[], isSmall = false): FileVertex[][] {
  const ties = new CommunityWeights();
  const among = new Set(files);
  for (const file of files) ties.graph.addNode(file.path);
  for (const file of files) {
    for (const [path, pull] of strongestTies(file, among)) ties.add(file.path, path, pull);
    const inner = file.uses.of(file);
    if (inner > 0 && isSmall) ties.add(file.path, file.path, pullOf(file, inner));
  }
  tieToFolders(ties, files);
  const groups = louvain(ties.graph, {
    randomWalk: false,
    resolution: resolutionFor(files.length),
  });
  return [...groupBy(files, ({ path }) => groups[path]).values()];
}

function strongestTies(file: FileVertex, among: Set<FileVertex>): [path: string, pull: number][] {
  const all = [...file.uses].filter(([used]) => used !== file && among.has(used));
  const firm = all.filter(([, links]) => links > PASSING_LINKS);
  return (firm.length > 0 ? firm : all)
    .map(([used, links]): [string, number] => [used.path, pullOf(used, links)])
    .sort((a, b) => b[1] - a[1] || byText(a[0], b[0]))
    .slice(0, TIES_PER_FILE);
}

/**
 * Using a file that everything uses says little, so hubs pull less. Both counts go in steps, so
 * that most edits change no weight at all.
 */
export function pullOf(used: FileVertex, links: number): number {
  const doublings = (count: number): number => Math.floor(Math.log2(Math.max(count, 1)));
  return (1 + doublings(links)) ** 2 / HUB_DAMPING ** doublings(used.users);
}

class CommunityWeights {
  readonly graph = new UndirectedGraph<object, { weight: number }>();
  readonly strengths = new Tally<string>();

  add(a: string, b: string, pull: number): void {
    this.graph.updateEdge(a, b, ({ weight = 0 }) => ({ weight: weight + pull }));
    this.strengths.add(a, pull);
    this.strengths.add(b, pull);
  }
}

/** A folder holds a file as hard as all of that file's links do. */
function tieToFolders(ties: CommunityWeights, files: readonly FileVertex[]): void {
  const nodeOf = (folder = ''): string => `${folder}/`;
  const held = filesByFolder(files);

  for (const [folder = '', siblings] of groupBy(files, ({ path }) => foldersOf(path)[0])) {
    const say = sayOf(siblings.length, held.of(folder), files.length);
    const usual = sumOf(siblings, ({ path }) => ties.strengths.of(path)) / siblings.length;
    for (const { path } of siblings) {
      const strength = ties.strengths.of(path);
      const pull = say * Math.max(strength, usual / 2, LEAST_PULL);
      // Files without links have only their folder to go by, however little it says.
      if (pull > 0 || strength === 0) ties.add(path, nodeOf(folder), pull || LEAST_PULL);
    }
  }
  for (const folder of [...held.keys()].sort((a, b) => b.length - a.length)) {
    const [parent = ''] = foldersOf(folder);
    const pull =
      PARENT_PULL * ties.strengths.of(nodeOf(folder)) * sayOf(0, held.of(parent), files.length);
    if (pull > 0) ties.add(nodeOf(folder), nodeOf(parent), pull);
  }
}

/** How much sharing a folder says: nothing if it holds every file, and little if it is a heap. */
function sayOf(ownFiles: number, heldFiles: number, allFiles: number): number {
  if (heldFiles > allFiles * 0.8) return 0;
  return ownFiles > Math.max(24, allFiles / 8) ? 0.1 : 1;
}

/** Louvain merges more and more as a graph grows, unless its resolution rises too. */
function resolutionFor(files: number): number {
  if (files < 50) return 1;
  return files < 200 ? 1.25 : 1.75;
}
