import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { canonical, pathInside } from '../../../../platform/paths';
import { decodeText, decodingWarning } from '../../../../platform/text';
import { Folders, namesIn, statOf } from '../../../files/folders';
import {
  ENTRY_TYPES,
  folderOf,
  frontMatterOf,
  hasConflictMarkers,
  readEntry,
  type Entry,
} from './entry';
import { INDEX_FILE, linesOf, readIndex, type IndexLine } from './index-file';

const FOLDERS = ENTRY_TYPES.map(folderOf);
const ROOT_FILES = [INDEX_FILE, 'README.md'];
const LITTER = /^\.|^(?:thumbs\.db|ehthumbs\.db|desktop\.ini|icon\r|__macosx)$/i;

/** A store at one moment: as it is on disk, or as it would be after a change. */
export class Snapshot {
  readonly entries: Entry[];
  readonly index: IndexLine[];
  /** Of the index, blank ones included. */
  readonly lineCount: number;

  constructor(
    /** The text of the index, the README and each entry, by path. */
    readonly texts: ReadonlyMap<string, string>,
    /** What stands at the root and does not belong there. */
    readonly strays: readonly string[] = [],
    /** What is wrong with a file's bytes or merge, by its path. */
    readonly damage: ReadonlyMap<string, string> = new Map(),
  ) {
    const indexText = texts.get(INDEX_FILE) ?? '';
    this.entries = [...texts].flatMap(([path, text]) => readEntry(path, text) ?? []);
    this.index = readIndex(indexText);
    this.lineCount = linesOf(indexText).length;
  }

  /** By its path, or by its name. */
  entry(given: string): Entry | undefined {
    return this.entries.find(({ path, name }) => [path, name, `${name}.md`].includes(given));
  }

  lineOf({ path }: Entry): IndexLine | undefined {
    return this.index.find(({ target }) => target === path);
  }
}

export function storeFolders(folder: string): Folders {
  return new Folders([folder], {
    followsLinks: true,
    mayHoldNotes: (path) => FOLDERS.includes(path),
    isNoteFile(path) {
      const [first = '', name = ''] = path.split('/');
      const isEntry = FOLDERS.includes(first) && name.endsWith('.md') && !LITTER.test(name);
      return isEntry || ROOT_FILES.includes(path);
    },
  });
}

export function readSnapshot(folder: string): Snapshot {
  const [texts, damage] = [new Map<string, string>(), new Map<string, string>()];
  const files = [...storeFolders(folder).list()];
  const placeOf = (path: string): number => FOLDERS.indexOf(path.split('/')[0]!);
  for (const [path, { absolute }] of files.sort(([a], [b]) => placeOf(a) - placeOf(b))) {
    // A link that a commit brought must not make Cairn read a file from elsewhere.
    if (!isInside(folder, path)) continue;
    const bytes = readFileSync(absolute);
    const text = decodeText(bytes);
    const conflict = hasConflictMarkers(text)
      ? `${path} holds conflict markers from a merge.`
      : undefined;
    const broken = ROOT_FILES.includes(path) ? undefined : frontMatterOf(text).warning;
    const warning = decodingWarning(bytes, path) ?? conflict ?? (broken && `${path}: ${broken}`);
    texts.set(path, text);
    if (warning) damage.set(path, warning);
  }
  return new Snapshot(texts, straysIn(folder), damage);
}

export function straysIn(folder: string): string[] {
  const belongs = [...ROOT_FILES, ...FOLDERS.map((name) => `${name}/`)];
  return namesIn(folder)
    .map((name) => (statOf(join(folder, name), statSync)?.isDirectory() ? `${name}/` : name))
    .filter((name) => !LITTER.test(name.replace(/\/$/, '')) && !belongs.includes(name));
}

export function isInside(folder: string, path: string): boolean {
  return pathInside(canonical(folder), canonical(join(folder, path))) !== undefined;
}
