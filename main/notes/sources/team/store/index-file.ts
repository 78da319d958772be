import { lineEndOf } from '../../../../platform/text';
import { ENTRY_TYPES, folderOf, type Entry, type EntryType } from './entry';

export const INDEX_FILE = 'MEMORY.md';

export interface IndexLine {
  /** From 1. */
  line: number;
  title: string;
  /** The path that it links to. */
  target: string;
  hook: string;
}

/** A change to the index, as a function of its lines, so that it fits any version of the file. */
export type IndexEdit = (lines: string[]) => string[];

const LINK = /^\s*[-*+]\s+\[(.+?)\]\(<?(?:\.\/)?([^)>#]+)[^)]*\)\s*[—–:-]*\s*(.*)$/;
const MONTH = /\s*\(\d{4}-\d\d\)\s*$/;

export function readIndex(text: string): IndexLine[] {
  // An example in a comment is not a line of the index.
  const shown = text.replace(/<!--[^]*?-->/g, (comment) => comment.replace(/.+/g, ''));
  return linesOf(shown).flatMap((content, index) => {
    const [, title = '', target, hook = ''] = LINK.exec(content) ?? [];
    if (!target || /^[a-z]+:\/\//.test(target)) return [];
    return { line: index + 1, title, target: target.trim(), hook: hook.replace(MONTH, '') };
  });
}

export function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
}

/** Keeps the file's line ends and BOM. An index that is absent or blank starts with its headings. */
export function editIndex(text: string, edits: readonly IndexEdit[]): string {
  const bom = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const lineEnd = lineEndOf(text);
  const blank = ['# Team memory', ...ENTRY_TYPES.flatMap((type) => ['', headingOf(type)])];
  const start = text.trim() === '' ? blank : linesOf(text.slice(bom.length));
  return bom + edits.reduce((lines, edit) => edit(lines), start).join(lineEnd) + lineEnd;
}

/** Replaces an entry's line where it stands, or else adds it under its heading. */
export function settingLine(
  entry: Entry & { date: string },
  title: string,
  hook: string,
): IndexEdit {
  const plainTitle = title.replace(/[[\]]/g, '');
  const line = `- [${plainTitle}](${entry.path}) — ${hook} (${entry.date.slice(0, 7)})`;
  return (lines) => {
    const [present] = placesOf(lines, entry.path);
    if (present !== undefined) return lines.with(present, line);
    const heading = headingOf(entry.type);
    const start = lines.findIndex((each) => each.trim().toLowerCase() === heading.toLowerCase());
    if (start < 0) return [...lines, '', heading, line];
    const next = lines.findIndex((each, index) => index > start && /^#{1,2} /.test(each));
    const last = lines.slice(0, next < 0 ? undefined : next).findLastIndex((each) => each.trim());
    return lines.toSpliced(last + 1, 0, line);
  };
}

export function removingLine(path: string): IndexEdit {
  return (lines) => {
    const places = placesOf(lines, path);
    return lines.filter((_line, index) => !places.includes(index));
  };
}

export function titleFrom(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll('-', ' ');
}

function placesOf(lines: string[], path: string): number[] {
  return readIndex(lines.join('\n')).flatMap(({ target, line }) =>
    target === path ? line - 1 : [],
  );
}

function headingOf(type: EntryType): string {
  return `## ${titleFrom(folderOf(type))}`;
}
