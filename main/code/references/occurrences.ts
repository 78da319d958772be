import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { statInPlace } from '../../platform/paths';
import type { Work } from '../../platform/slices';
import { decodeText } from '../../platform/text';
import { phrase, wordsOf } from '../../search';
import { REGION } from '../extraction/facts';
import { hashOf, NO_STAMP, readSourceText } from '../files/source-file';
import type { FileNode, Graph } from '../graph/reading/graph';
import { storedShortFacts } from '../graph/reading/stored-facts';
import { languageOf } from '../languages';
import type { ShortFacts } from '../store/fact-bytes';
import { Ledger } from '../store/ledger';
import { searchedSymbols, searchTableOf } from '../store/search-rows';
import { searchableSkips } from './unread';

/** One place that spells a name as a whole word. */
export interface Occurrence {
  line: number;
  /** In the file's text. */
  offset: number;
  lineStart: number;
  /** All of a file that was not parsed is `opaque`. */
  region: 'code' | keyof typeof REGION;
}

export interface FileText {
  path: string;
  /** Undefined for a skipped file. */
  file?: FileNode;
  text: string;
  /** For code, as long as it is still what was indexed. Most files are read without needing them. */
  readonly facts?: ShortFacts;
}

const WORD_END = /[\p{L}\p{N}_]$/u;
const WORD_START = /^[\p{L}\p{N}_]/u;
const MAX_KEPT_LENGTH = 32 * 1024 * 1024;
/** After this many names, listing the words of a skipped file is quicker than scanning it. */
const FEW_SEARCHES = 20;

/**
 * Finds a name in every file. The search index says which files hold its words, and as it keeps no
 * text, those are read from the disk. It remembers them, so it must not outlive its query.
 */
export class OccurrenceFinder {
  private readonly kept = new Map<FileNode, FileText>();
  private readonly skipped = new Map<string, { text: string; words?: Set<string> }>();
  private keptLength = 0;
  private searches = 0;

  constructor(readonly graph: Graph) {}

  /**
   * Tells of each file that holds the name, until `onFile` returns true. `family` is that of the
   * name's language, as a minified library names nothing in another. With `isLookup`, the name also
   * counts as a part of `owner__name__in`, as Django spells a path through fields.
   */
  *find(
    name: string,
    { family, isLookup }: { family?: string; isLookup?: boolean },
    onFile: (source: FileText, found: Occurrence[]) => boolean,
  ): Work<void> {
    const { graph } = this;
    const tell = (source: FileText): boolean => {
      const found = occurrencesIn(source, name, isLookup);
      return found.length > 0 && onFile(source, found);
    };
    for (const file of filesHolding(graph, name)) {
      if (tell(this.read(file))) return;
      yield;
    }
    this.searches++;
    for (const { path, reason } of graph.memo(searchableSkips, undefined)) {
      if (reason === 'minified' && (languageOf(path)?.family ?? family) !== family) continue;
      const skipped = this.skipped.get(path) ?? { text: readSkipped(graph, path) };
      this.skipped.set(path, skipped);
      if (this.searches > FEW_SEARCHES) skipped.words ??= new Set(skipped.text.match(/\w+/g));
      if (/^\w+$/.test(name) && skipped.words?.has(name) === false) continue;
      if (tell({ path, text: skipped.text })) return;
      yield;
    }
  }

  read(file: FileNode): FileText {
    let source = this.kept.get(file);
    if (source) return source;
    source = readIndexed(this.graph, file);
    if (this.keptLength < MAX_KEPT_LENGTH) this.kept.set(file, source);
    this.keptLength += source.text.length;
    return source;
  }
}

/** The files whose words, in this order, may be the name: code, other text, or by default both. */
export function filesHolding(graph: Graph, name: string, only?: 'code' | 'text'): FileNode[] {
  const { id } = graph.checkout;
  const words = wordsOf(name);
  if (words.length === 0) return [];
  return (only ? [only === 'text'] : [false, true]).flatMap((isText) => {
    const sql = `SELECT DISTINCT file_id FROM ${searchedSymbols(id, isText)}
      WHERE ${searchTableOf(id, isText)} MATCH ?`;
    return graph.column<number>(sql, `body: ${phrase(words)}`).map((row) => graph.file(row));
  });
}

export function occurrencesIn(source: FileText, name: string, isLookup = false): Occurrence[] {
  const { text } = source;
  const found: Occurrence[] = [];
  const [hasStart, hasEnd] = [WORD_START.test(name), WORD_END.test(name)];
  let [line, lineStart, lineEnd] = [1, 0, text.indexOf('\n')];
  let [next, start, end, kind] = [0, 0, 0, 0];
  for (let offset = text.indexOf(name); offset >= 0; offset = text.indexOf(name, offset + 1)) {
    const after = text.slice(offset + name.length, offset + name.length + 3);
    if (hasEnd && WORD_START.test(after) && !(isLookup && /^__[a-z]/.test(after))) continue;
    // In a string, `\n` before a name is no part of it.
    const before = text.slice(Math.max(0, offset - 3), offset);
    const isApart = /\\[nt]$/.test(before) || (isLookup && /[a-z\d]__/.test(before));
    if (hasStart && WORD_END.test(before) && !isApart) continue;

    for (; lineEnd >= 0 && lineEnd < offset; line++) {
      lineStart = lineEnd + 1;
      lineEnd = text.indexOf('\n', lineStart);
    }
    const regions = source.facts?.regions;
    for (; regions && end <= offset && next < regions.length; next += 2) {
      const packed = regions[next + 1] ?? 0;
      start = end + (regions[next] ?? 0);
      [end, kind] = [start + (packed >> 1), packed & 1];
    }
    const isCode = regions && (offset < start || offset >= end);
    const isComment = regions && kind === REGION.comment;
    found.push({
      line,
      offset,
      lineStart,
      region: isCode ? 'code' : isComment ? 'comment' : 'opaque',
    });
  }
  return found;
}

/** The text on either side of an occurrence, within its line and up to a length. */
export function around(
  { text }: FileText,
  { offset, lineStart }: Occurrence,
  name: string,
  length = 120,
): [before: string, after: string] {
  const end = offset + name.length;
  const [after = ''] = text.slice(end, end + length).split('\n', 1);
  return [text.slice(Math.max(lineStart, offset - length), offset), after];
}

function readIndexed(graph: Graph, file: FileNode): FileText {
  const { root, id } = graph.checkout;
  const { path } = file;
  const read = statInPlace(root, path) && readSourceText(root, path, MAX_KEPT_LENGTH * 2);
  if (!read || !('text' in read)) return { path, file, text: '' };
  if (file.isText) return { path, file, text: read.text };

  const entry = new Ledger(graph.database, id).get(path);
  const isSame =
    (read.stamp !== NO_STAMP && read.stamp === entry?.stamp) ||
    hashOf(path, read.bytes) === entry?.hash;
  let facts: ShortFacts | undefined;
  return {
    path,
    file,
    text: read.text,
    get facts() {
      return isSame ? (facts ??= storedShortFacts(graph, file)) : undefined;
    },
  };
}

function readSkipped({ checkout: { root } }: Graph, path: string): string {
  try {
    return statInPlace(root, path)?.isFile() ? decodeText(readFileSync(join(root, path))) : '';
  } catch {
    // It has been deleted since it was listed, and so mentions nothing.
    return '';
  }
}
