import {
  countStyles,
  topLevelOf,
  usesInto,
  type Analysis,
  type FileNode,
  type Graph,
  type LanguageCounts,
} from '../../../code';
import { groupBy, Tally } from '../../../platform/collections';
import { nameOf, parentOf } from '../../../platform/paths';
import { clipped, oneLine } from '../../../platform/wording';
import { SIDE_FOLDER } from './manifests';
import { entriesOf, linesOf, partsOf, type Sized } from './parts';

export interface Part extends Sized {
  files: number;
  summary: string;
  /** The names of the files and folders in it, the largest first. */
  entries: string[];
  /** The paths of the other parts that it uses, the most used first. */
  uses: string[];
}

export interface Landmark {
  /** A symbol's id, or a file's path. */
  id: string;
  summary: string;
  /** How many other source files use it. */
  users: number;
}

export interface Layout {
  languages: [language: string, files: number][];
  /** Of the source alone, as tests and examples have habits of their own. */
  styles: LanguageCounts[];
  parts: Part[];
  /** The outermost files that stand for their folders, such as `index.ts`. */
  fronts: string[];
  keyFiles: Landmark[];
  keySymbols: Landmark[];
  testPaths: string[];
}

interface Source extends Sized {
  row: number;
  summary: string;
  /** Those at the top of the file, the most used first. */
  definitions: (Landmark & { name: string })[];
  /** The file at the other end of each use of one of its symbols. */
  usedBy: number[];
}

const LANDMARKS = 12;
const NAMES_SHOWN = 4;
const FRONT_FILE = /^(__init__|index|mod|lib|doc|package-info)\.\w+$/;
const MINOR_KINDS = new Set(['variable', 'type', 'field', 'property']);
/** Private names and plain constants say little about what a file is for. */
const MINOR_NAME = /^_|^[A-Z\d_]+$/;

/** The project by its folders, which is how a newcomer meets it. Only sure edges count. */
export const projectLayout: Analysis<Layout> = {
  name: 'project-layout',
  run(graph) {
    const all = graph.files();
    const notTests = all.filter(({ isTest }) => !isTest);
    const central = notTests.filter(({ path }) => !SIDE_FOLDER.test(path));
    const chosen = central.length > 0 ? central : notTests;
    const rows = new Set(chosen.map(({ row }) => row));
    const sources = chosen.map((file) => sourceOf(graph, file, rows));

    const languages = new Tally<string>();
    for (const { language } of all) languages.add(language);
    const files = sources.map((source) => {
      return {
        id: source.path,
        summary: describe(source, [source]),
        users: new Set(source.usedBy).size,
      };
    });
    return {
      languages: languages.ranked(),
      styles: countStyles(graph, chosen),
      parts: describeParts(partsOf(sources)),
      fronts: outermost(sources.map(({ path }) => path)).filter(isFront),
      keyFiles: mostUsed(files),
      keySymbols: mostUsed(sources.flatMap(({ definitions }) => definitions)),
      testPaths: all.filter(({ isTest }) => isTest).map(({ path }) => path),
    };
  },
};

function sourceOf(graph: Graph, file: FileNode, sourceRows: Set<number>): Source {
  const { row, path } = file;
  const inward = usesInto(graph, file).filter(([, user]) => user !== row && sourceRows.has(user));
  const users = groupBy(inward, ([target]) => target);

  const [module, ...symbols] = topLevelOf(graph, file);
  const definitions = symbols
    .filter(([, , name, kind]) => !MINOR_KINDS.has(kind) && !MINOR_NAME.test(name))
    .map(([symbol, key, name, , doc]) => {
      return {
        id: `${path}:${key}`,
        name,
        summary: firstSentence(doc),
        users: users.get(symbol)?.length ?? 0,
      };
    })
    .sort(byUsers);
  const [, , , , doc = '', lines = 0] = module ?? [];
  const usedBy = inward.map(([, user]) => user);
  return { row, path, lines, summary: firstSentence(doc), definitions, usedBy };
}

function describeParts(groups: Map<string, Source[]>): Part[] {
  const homes = new Map([...groups].flatMap(([path, own]) => own.map(({ row }) => [row, path])));
  const uses = new Map([...groups.keys()].map((path) => [path, new Tally<string>()]));
  for (const [path, own] of groups) {
    for (const home of own.flatMap(({ usedBy }) => usedBy.map((user) => homes.get(user)!))) {
      if (home !== path) uses.get(home)!.add(path);
    }
  }
  return [...groups].map(([path, own]) => {
    const folder = path.replace(/\/?\*?$/, '');
    const front = own.find((file) => {
      return file.path === path || (parentOf(file.path) === folder && isFront(file.path));
    });
    return {
      path,
      files: own.length,
      lines: linesOf(own),
      summary: describe(front, own),
      entries: entriesOf(path, own).filter((name) => !isFront(name)),
      uses: uses
        .get(path)!
        .ranked()
        .map(([used]) => used),
    };
  });
}

/** In the words of its own comment, or else by its most used definitions. */
function describe(front: Source | undefined, files: readonly Source[]): string {
  const ranked = files.flatMap(({ definitions }) => definitions).sort(byUsers);
  const names = [...new Set(ranked.map(({ name }) => name))].slice(0, NAMES_SHOWN);
  return front?.summary || (names.length > 0 ? `Defines ${names.join(', ')}.` : '');
}

function outermost(paths: readonly string[]): string[] {
  const byDepth = groupBy(paths, (path) => path.split('/').length);
  return byDepth.get(Math.min(...byDepth.keys())) ?? [];
}

function isFront(path: string): boolean {
  return FRONT_FILE.test(nameOf(path));
}

function byUsers(a: Landmark, b: Landmark): number {
  return b.users - a.users;
}

function mostUsed(all: readonly Landmark[]): Landmark[] {
  return all
    .filter(({ users }) => users > 0)
    .sort(byUsers)
    .slice(0, LANDMARKS);
}

function firstSentence(doc: string): string {
  const [sentence = ''] = oneLine(doc).split(/(?<=\.) |(?:^| )@\w/);
  return /copyright|licen[sc]e/i.test(sentence) ? '' : clipped(sentence, 140);
}
