import { posix } from 'node:path';
import { byText, groupBy, sumOf, Tally } from '../../../platform/collections';
import { isValue } from '../analyses/network';
import { filesByFolder, foldersOf, type FileVertex } from './file-network';

export interface Name {
  /** The path of the folder or file that leads it. */
  id: string;
  label: string;
}

/** A folder that a group mostly owns, or files of one name. */
interface Part {
  path: string;
  name: string;
  weight: number;
}

/** What each folder holds, over all the groups. */
interface Totals {
  weights: Tally<string>;
  files: Tally<string>;
}

/** Names that say where code is kept rather than what it does. */
const PLAIN_FOLDERS = /^(src|source|lib|main|java|kotlin)$/i;
/** These may name a group, but add nothing to the name of a folder in them. */
const SHELVES = /^(libs|pkg|packages|crates|internal)$/i;
const PLAIN_FILES = /^(index|__init__|mod|lib|main)$/i;
/** A group owns a folder when it has this share of it. */
const OWNED = 0.6;
/** A label names a second part when that has this share of the first one's weight. */
const WORTH_NAMING = 0.4;
const MAX_PAIR_LENGTH = 32;

/** Names each group after its folders, or else its largest files. No two names are the same. */
export function nameGroups(groups: readonly FileVertex[][]): Name[] {
  const all = groups.flat();
  const totals = { weights: weightsByFolder(all), files: filesByFolder(all) };
  const names = groups.map((files) => {
    const [first, ...others] = partsOf(files, totals) as [Part, ...Part[]];
    const second = others.find(({ name }) => name.toLowerCase() !== first.name.toLowerCase());
    const isPair = second && second.weight >= first.weight * WORTH_NAMING;
    const pair = isPair ? joined(first.name, second.name) : first.name;
    return { id: first.path, label: pair.length <= MAX_PAIR_LENGTH ? pair : first.name };
  });
  tellApart(names);
  return names;
}

/** The heaviest first. */
function partsOf(files: readonly FileVertex[], totals: Totals): Part[] {
  const parts: Part[] = [];
  let left = files;
  for (;;) {
    const folder = bestFolder(left, totals);
    if (!folder) break;
    parts.push(folder);
    left = left.filter(({ path }) => !path.startsWith(`${folder.path}/`));
  }
  for (const namesakes of groupBy(left, ({ path }) => stemOf(path).toLowerCase()).values()) {
    const [{ path }] = namesakes.sort((a, b) => a.path.length - b.path.length) as [FileVertex];
    parts.push({ path, name: stemOf(path), weight: sumOf(namesakes, weightOf) });
  }
  return parts.sort((a, b) => b.weight - a.weight || byText(a.path, b.path));
}

/** The folder that is most nearly the same set as these files. Of equals, the deepest. */
function bestFolder(files: readonly FileVertex[], totals: Totals): Part | undefined {
  const own = weightsByFolder(files);
  const fit = ({ path, weight }: Part): number =>
    weight / (own.of('') + totals.weights.of(path) - weight);
  return [...own]
    .filter(([path, weight]) => path !== '' && weight >= totals.weights.of(path) * OWNED)
    .map(([path, weight]) => ({ path, weight, name: folderName(path, totals.files) }))
    .filter(({ name }) => name !== '')
    .sort((a, b) => fit(b) - fit(a) || b.path.length - a.path.length)[0];
}

/** Its last two telling names. A folder that holds nearly everything tells nothing. */
function folderName(folder: string, files: Tally<string>): string {
  return foldersOf(`${folder}/`)
    .filter((each) => files.of(each) < files.of('') * 0.9)
    .map((each) => posix.basename(each))
    .filter((name, depth) => !PLAIN_FOLDERS.test(name) && (depth === 0 || !SHELVES.test(name)))
    .slice(0, 2)
    .reverse()
    .join('/');
}

function stemOf(path: string): string {
  const { dir, name } = posix.parse(path);
  const folder = dir.split('/').findLast((each) => each !== '' && !PLAIN_FOLDERS.test(each));
  return PLAIN_FILES.test(name) ? (folder ?? name) : name;
}

/** `core/cache` and `core/mail` make `core/cache, mail`. */
function joined(first: string, second: string): string {
  const rest = posix.dirname(first) === posix.dirname(second) ? posix.basename(second) : second;
  return `${first}, ${rest}`;
}

/** The one nearest the root keeps a shared label. The others show more of their paths. */
function tellApart(names: Name[]): void {
  const taken = new Set<string>();
  for (const name of names.toSorted((a, b) => a.id.length - b.id.length || byText(a.id, b.id))) {
    const segments = name.id.split('/');
    const ends = segments.map((_, index) => segments.slice(-index - 1).join('/'));
    const choices = [name.label, ...ends.filter((end) => end.length > name.label.length), name.id];
    name.label = choices.find((label) => !taken.has(label.toLowerCase())) ?? `./${name.id}`;
    taken.add(name.label.toLowerCase());
  }
}

function weightsByFolder(files: readonly FileVertex[]): Tally<string> {
  const weights = new Tally<string>();
  for (const file of files) {
    for (const folder of foldersOf(file.path)) weights.add(folder, weightOf(file));
  }
  return weights;
}

/** Tables of constants are long, but are seldom what a group is about. */
function weightOf({ definitions }: FileVertex): number {
  return 1 + sumOf(definitions, (vertex) => (isValue(vertex) ? 1 : 4));
}
