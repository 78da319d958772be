import type { Analysis } from '../../code/architecture/analyses/analysis';
import { Tally } from '../../code/architecture/analyses/tally';
import { nameOf, parentOf } from '../../code/files/paths';
import { groupBy, type FileNode, type Graph } from '../../code/graph/reading/graph';
import { clipped } from '../../platform/wording';
import { SIDE_FOLDER } from './manifests';

/** A folder of source files or, in a small or flat project, one file. */
export interface Part {
  /** Ends in `/` for a folder with all below it, and in `/*` for a folder's own files. */
  path: string;
  files: number;
  lines: number;
  summary: string;
  /** Its most used definitions. */
  offers: string[];
  /** Other parts, each with how many of this one's files use it. The most used first. */
  uses: [path: string, files: number][];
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
  parts: Part[];
  keyFiles: Landmark[];
  keySymbols: Landmark[];
  testPaths: string[];
}

type SymbolRow = [row: number, file: number, key: string, kind: string, doc: string, end: number];

const MAX_PARTS = 32;
/** A folder with more than this share of the source is shown by what it holds. */
const SPLIT_SHARE = 0.2;
const LANDMARKS = 14;
const FRONT_FILE = /^(__init__|index|mod|lib|doc|package-info)\.\w+$/;
const MINOR_KINDS = new Set(['variable', 'type', 'field', 'property']);

/** The project by its folders, which is how a newcomer meets it. Only sure edges count. */
export const projectLayout: Analysis<Layout> = {
  name: 'project-layout',
  run(graph) {
    const all = graph.files();
    const notTests = all.filter(({ isTest }) => !isTest);
    const central = notTests.filter(({ path }) => !SIDE_FOLDER.test(path));
    const sources = new Map(
      (central.length > 0 ? central : notTests).map((file) => [file.row, file]),
    );
    const { modules, definitions, fileUsers } = usageOf(graph, sources);

    const groups = partsOf([...sources.values()]);
    const homes = new Map([...groups].flatMap(([path, own]) => own.map(({ row }) => [row, path])));
    const uses = new Map([...groups.keys()].map((path) => [path, new Tally<string>()]));
    for (const [path, own] of groups) {
      for (const user of new Set(own.flatMap(({ row }) => [...fileUsers.get(row)!]))) {
        if (homes.get(user) !== path) uses.get(homes.get(user)!)!.add(path);
      }
    }

    const offered = groupBy(definitions, ({ file }) => homes.get(file));
    const parts = [...groups].map(([path, own]) => ({
      path,
      files: own.length,
      lines: own.reduce((sum, { row }) => sum + (modules.get(row)?.lines ?? 0), 0),
      summary: modules.get(frontFileOf(path, own)?.row ?? -1)?.summary ?? '',
      offers: [...new Set(offered.get(path)?.map(({ name }) => name))].slice(0, 4),
      uses: uses.get(path)!.ranked(),
    }));
    const files = [...sources.values()].map(({ row, path }) => {
      return {
        id: path,
        summary: modules.get(row)?.summary ?? '',
        users: fileUsers.get(row)!.size,
      };
    });
    const languages = new Tally<string>();
    for (const { language } of all) languages.add(language);
    return {
      languages: languages.ranked(),
      parts,
      keyFiles: mostUsed(files),
      keySymbols: mostUsed(definitions),
      testPaths: all.filter(({ isTest }) => isTest).map(({ path }) => path),
    };
  },
};

interface Usage {
  modules: Map<number, { summary: string; lines: number }>;
  /** Those at the top of a file, the most used first. */
  definitions: (Landmark & { file: number; name: string })[];
  fileUsers: Map<number, Set<number>>;
}

function usageOf(graph: Graph, sources: Map<number, FileNode>): Usage {
  const usage: Usage = { modules: new Map(), definitions: [], fileUsers: new Map() };
  const symbols = `SELECT id, file_id, key, kind, doc, end_line FROM symbols WHERE file_id = ?
    AND (key = '' OR parent_id IN (SELECT id FROM symbols WHERE file_id = ? AND key = ''))`;
  const edges = `SELECT DISTINCT target_id, edges.file_id FROM symbols
    JOIN edges ON target_id = symbols.id WHERE symbols.file_id = ? AND confirmed`;
  for (const { row: file, path } of sources.values()) {
    const inward = graph
      .rows<[target: number, user: number]>(edges, file)
      .filter(([, user]) => user !== file && sources.has(user));
    usage.fileUsers.set(file, new Set(inward.map(([, user]) => user)));
    const users = groupBy(inward, ([target]) => target);
    for (const [row, , key, kind, doc, lines] of graph.rows<SymbolRow>(symbols, file, file)) {
      const summary = firstSentence(doc);
      if (key === '') usage.modules.set(file, { summary, lines });
      else if (!MINOR_KINDS.has(kind) && !key.startsWith('_')) {
        const count = users.get(row)?.length ?? 0;
        usage.definitions.push({ id: `${path}:${key}`, name: key, file, summary, users: count });
      }
    }
  }
  usage.definitions.sort((a, b) => b.users - a.users);
  return usage;
}

/** Opens the largest folder again and again, while the parts still fit on a page. */
function partsOf(files: FileNode[]): Map<string, FileNode[]> {
  if (files.length <= MAX_PARTS) return groupBy(files, ({ path }) => path);
  const parts = contentsOf('', files);
  const tried = new Set<string>();
  for (;;) {
    const [folder, own] =
      [...parts]
        .filter(([path]) => path.endsWith('/') && !tried.has(path))
        .sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
    if (!folder || !own || own.length < files.length * SPLIT_SHARE) break;
    tried.add(folder);
    const inner = contentsOf(folder, own);
    if (parts.size + inner.size > MAX_PARTS && own.length < files.length * 0.9) continue;
    parts.delete(folder);
    for (const [path, inside] of inner) parts.set(path, inside);
  }
  return parts;
}

function contentsOf(folder: string, files: FileNode[]): Map<string, FileNode[]> {
  return groupBy(files, ({ path }) => {
    const end = path.indexOf('/', folder.length);
    return end < 0 ? `${folder}*` : path.slice(0, end + 1);
  });
}

/** The file whose comment speaks for the part. */
function frontFileOf(part: string, files: FileNode[]): FileNode | undefined {
  const folder = part.replace(/\/?\*?$/, '');
  return files.find(({ path }) => {
    return path === part || (parentOf(path) === folder && FRONT_FILE.test(nameOf(path)));
  });
}

function mostUsed(all: Landmark[]): Landmark[] {
  const used = all.filter(({ users }) => users > 0).sort((a, b) => b.users - a.users);
  return used.slice(0, LANDMARKS).map(({ id, summary, users }) => ({ id, summary, users }));
}

function firstSentence(doc: string): string {
  const [sentence = ''] = doc
    .replace(/\s+/g, ' ')
    .trim()
    .split(/(?<=\.) |(?:^| )@\w/);
  return /copyright|licen[sc]e/i.test(sentence) ? '' : clipped(sentence, 140);
}
