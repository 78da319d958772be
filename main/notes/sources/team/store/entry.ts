import {
  readFrontMatter,
  writeFrontMatter,
  type FrontMatter,
} from '../../../../platform/front-matter';
import { withoutCodeBlocks } from '../../../../platform/markdown';
import { oneLine } from '../../../../platform/wording';

export const ENTRY_TYPES = ['gotcha', 'decision', 'subsystem'] as const;
export type EntryType = (typeof ENTRY_TYPES)[number];

/** One fact. Its name and type follow from its path, whatever its front matter says. */
export interface Entry {
  /** In the store, such as `gotchas/name.md`. */
  path: string;
  name: string;
  type: EntryType;
  description: string;
  /** `YYYY-MM-DD`, unless the file has no real day. */
  date?: string;
  body: string;
}

export function folderOf(type: EntryType): string {
  return `${type}s`;
}

export function pathOf({ type, name }: Pick<Entry, 'type' | 'name'>): string {
  return `${folderOf(type)}/${name}.md`;
}

/** Undefined for a path that is not an entry's. */
export function readEntry(path: string, text: string): Entry | undefined {
  const [, folder, name] = /^([^/]+)\/([^/]+)\.md$/.exec(path) ?? [];
  const type = ENTRY_TYPES.find((each) => folderOf(each) === folder);
  if (!type || !name) return undefined;
  const { fields, body } = frontMatterOf(text);
  const description = typeof fields.description === 'string' ? oneLine(fields.description) : '';
  const date = isRealDay(fields.date) ? fields.date : undefined;
  return { path, name, type, description: description || name, date, body: body.trim() };
}

export function entryMarkdown({ name, description, type, date, body }: Entry): string {
  return writeFrontMatter({ name, description, metadata: { type }, date }, body);
}

/** Other tools read each value to the end of its line, so `description: Note: see #4` is valid. */
export function frontMatterOf(text: string): FrontMatter {
  const strict = readFrontMatter(text);
  const isQuoted = (value: string): boolean => /^(["']).*\1$|^[|>][+-]?$/.test(value);
  const quoted = strict.raw.replace(
    /^(name|description|date):[^\S\n]+(\S.*?) *$/gm,
    (line, key, value: string) => (isQuoted(value) ? line : `${key}: ${JSON.stringify(value)}`),
  );
  if (quoted === strict.raw) return strict;
  const lenient = readFrontMatter(`---\n${quoted}\n---\n`);
  return lenient.warning ? strict : { ...lenient, raw: strict.raw, body: strict.body };
}

export function isRealDay(value: unknown): value is string {
  if (typeof value !== 'string' || !/^\d{4}-\d\d-\d\d$/.test(value)) return false;
  return new Date(value).toJSON()?.startsWith(value) ?? false;
}

/** The same for two names that differ only in case, punctuation or a final `s`. */
export function nameKeyOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/s$/, '');
}

export function hasConflictMarkers(text = ''): boolean {
  return /^(?:<{7}|>{7})(?: |$)/m.test(withoutCodeBlocks(text));
}
