import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { stampFrom } from '../../../../platform/file-stamp';
import { canonical, pathInside } from '../../../../platform/paths';
import { decodeText, decodingWarning } from '../../../../platform/text';
import { ENTRY_TYPES, folderOf, readEntry, type Entry } from './entry';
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
    /** Differs whenever the files do. */
    readonly stamp = '',
    /** One for each file that did not decode exactly. */
    readonly warnings: readonly string[] = [],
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

/** Gives `known` again if no file has changed, which costs one `stat` for each. */
export function readSnapshot(folder: string, known?: Snapshot): Snapshot {
  const kindOf = (path: string) => statSync(join(folder, path), { throwIfNoEntry: false });
  const namesIn = (path: string): string[] =>
    kindOf(path)?.isDirectory()
      ? readdirSync(join(folder, path))
          .filter((name) => !LITTER.test(name))
          .sort()
      : [];

  const atRoot = namesIn('').map((name) => (kindOf(name)?.isDirectory() ? `${name}/` : name));
  const belongs = [...ROOT_FILES, ...FOLDERS.map((name) => `${name}/`)];
  const strays = atRoot.filter((name) => !belongs.includes(name));
  const paths = [
    ...atRoot.filter((name) => ROOT_FILES.includes(name)),
    ...FOLDERS.flatMap((type) => namesIn(type).map((name) => `${type}/${name}`)),
  ];
  const files = paths.flatMap((path) => {
    const file = path.endsWith('.md') ? kindOf(path) : undefined;
    return file?.isFile() ? { path, stamp: stampFrom(file) } : [];
  });
  const stamp = JSON.stringify([strays, files]);
  if (known?.stamp === stamp) return known;

  // A link that a commit brought must not make Cairn read a file from elsewhere.
  const inside = files.filter(({ path }) => isInside(folder, path));
  const read = inside.map(({ path }) => ({ path, bytes: readFileSync(join(folder, path)) }));
  const texts = new Map(read.map(({ path, bytes }) => [path, decodeText(bytes)]));
  const warnings = read.flatMap(({ path, bytes }) => decodingWarning(bytes, path) ?? []);
  return new Snapshot(texts, strays, stamp, warnings);
}

export function isInside(folder: string, path: string): boolean {
  return pathInside(canonical(folder), canonical(join(folder, path))) !== undefined;
}
