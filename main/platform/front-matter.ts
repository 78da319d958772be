import { isDeepStrictEqual } from 'node:util';
import { Document, isMap, isNode, isScalar, isSeq, parseDocument, visit } from 'yaml';
import { CairnError } from './errors';
import { lineEndOf, rewriteText, withLineFeeds } from './text';

export type Fields = Record<string, unknown>;

export interface FrontMatter {
  /** As YAML reads them, so a date is a string. Of broken YAML, the keys that can be read alone. */
  fields: Fields;
  /** The text between the fences. */
  raw: string;
  body: string;
  /** Why the front matter cannot be read whole. */
  warning?: string;
}

export interface MarkdownEdit {
  /** A key whose value is undefined is removed. */
  fields?: Fields;
  body?: string;
  /** Goes on a line of its own, after the body. */
  append?: string;
}

const FENCED =
  /^(\uFEFF?(?:[ \t]*\r?\n)*---[ \t]*\r?\n)((?:[^\n]*\n)*?)((?:---|\.\.\.)[ \t]*(?:\r?\n|$))/;
const KEY_LINE = /^[\w-]+:(\s|$)/;
/** The time to parse broken YAML grows faster than its length. */
const MAX_YAML_LENGTH = 32 * 1024;
const STYLE = { lineWidth: 0, flowCollectionPadding: false };

/** Never fails: what cannot be read gives a warning. Line ends become `\n`. */
export function readFrontMatter(markdown: string): FrontMatter {
  const text = withLineFeeds(markdown.replace(/^\uFEFF/, ''));
  const { opening, yaml, rest } = split(text);
  if (!opening) {
    const warning = isUnclosed(text) ? 'The front matter has no closing --- line.' : undefined;
    return { fields: {}, raw: '', body: text, ...(warning && { warning }) };
  }
  const parts = { raw: yaml.replace(/\n$/, ''), body: rest.replace(/^\n+/, '') };
  if (yaml.length > MAX_YAML_LENGTH) {
    return { fields: {}, ...parts, warning: 'The front matter is too long to read (over 32 KB).' };
  }
  const read = parseFields(yaml);
  if (typeof read !== 'string') return { fields: read, ...parts };
  return { fields: salvage(yaml), ...parts, warning: `The front matter is broken: ${read}` };
}

/** A new file. Keys whose value is undefined are left out. */
export function writeFrontMatter(fields: Fields, body: string): string {
  return `---\n${toYaml(fields)}---\n\n${body.trimEnd()}\n`;
}

/** Changes only what `edit` names. Other keys, comments, line ends and a BOM stay as they are. */
export function editMarkdown(text: string, edit: MarkdownEdit): string {
  if (text.includes('\r') && !text.includes('\n')) {
    return editMarkdown(text.replaceAll('\r', '\n'), edit).replaceAll('\n', '\r');
  }
  const lineEnd = lineEndOf(text);
  const inStyle = (added: string): string => added.replace(/\r?\n/g, lineEnd);
  let { opening, yaml, closing, rest } = split(text);
  const bom = !opening && text.startsWith('\uFEFF') ? '\uFEFF' : '';
  rest = rest.slice(bom.length);

  const changes = Object.entries(edit.fields ?? {});
  if (changes.length > 0) {
    requireEditable(text, yaml);
    for (const [key, value] of changes) yaml = withField(yaml, key, value, inStyle);
    if (!opening) [opening, closing] = [inStyle('---\n'), inStyle('---\n\n')];
  }
  if (edit.body !== undefined) {
    rest = /^(?:\r?\n)*/.exec(rest)![0] + inStyle(`${edit.body.trimEnd()}\n`);
  }
  if (edit.append !== undefined) {
    rest += inStyle(`${/[^\n]$/.test(rest) ? '\n' : ''}${edit.append.trimEnd()}\n`);
  }
  if (closing && rest && !closing.endsWith('\n')) closing += lineEnd;
  return bom + opening + yaml + closing + rest;
}

/** As `editMarkdown`, for a file's bytes, whose encoding stays too. */
export function editMarkdownBytes(bytes: Buffer, edit: MarkdownEdit, name?: string): Buffer {
  return rewriteText(bytes, (text) => editMarkdown(text, edit), name);
}

/** A key's value, in whatever letter case the key is written. */
export function fieldOf(fields: Fields, key: string): unknown {
  return fields[key] ?? Object.entries(fields).find(([name]) => name.toLowerCase() === key)?.[1];
}

/** A list of strings, from a list or from one string with commas. */
export function stringsOf(value: unknown): string[] {
  const items: unknown[] = typeof value === 'string' ? value.split(',') : [value].flat(Infinity);
  return items
    .filter((item) => typeof item === 'string' || typeof item === 'number')
    .map((item) => String(item).trim())
    .filter(Boolean);
}

function requireEditable(text: string, yaml: string): void {
  const { warning, raw } = readFrontMatter(text);
  // A lone CR ends a line for the reader, but not for an edit, which must keep every byte.
  const isMixed = /\r(?!\n)/.test(yaml) || raw !== withLineFeeds(yaml).replace(/\n$/, '');
  const cause = warning ?? (isMixed ? 'The front matter mixes kinds of line end.' : undefined);
  if (cause) throw new CairnError('unreadable', cause, 'Repair it by hand, then try again.');
}

function split(text: string): Record<'opening' | 'yaml' | 'closing' | 'rest', string> {
  const [whole = '', opening = '', yaml = '', closing = ''] = FENCED.exec(text) ?? [];
  return { opening, yaml, closing, rest: text.slice(whole.length) };
}

/** A rule at the top of a page is not front matter, unless a key follows it. */
function isUnclosed(text: string): boolean {
  const [first, second = ''] = text.trimStart().split('\n', 2);
  return first?.trimEnd() === '---' && KEY_LINE.test(second);
}

/** The fields, or what is wrong with them. */
function parseFields(yaml: string): Fields | string {
  const document = parseDocument(yaml, { logLevel: 'silent', prettyErrors: false });
  const [error] = document.errors;
  if (error) {
    const line = yaml.slice(0, error.pos[0]).trimEnd().split('\n').length + 1;
    return `${error.message} (near line ${line}).`;
  }
  if (document.contents === null) return {};
  if (!isMap(document.contents)) return 'it is not a list of keys and values.';
  try {
    // The copy refuses aliases that refer to themselves, which no caller could send on.
    return JSON.parse(JSON.stringify(document.toJS())) as Fields;
  } catch {
    return 'its aliases cannot be resolved.';
  }
}

function salvage(yaml: string): Fields {
  const blocks = yaml.split(/^(?=[\w-]+:)/m).map(parseFields);
  return Object.assign({}, ...blocks.filter((block) => typeof block !== 'string')) as Fields;
}

/** Splices the text, because printing the whole document again would restyle it. */
function withField(
  yaml: string,
  key: string,
  value: unknown,
  inStyle: (text: string) => string,
): string {
  const document = parseDocument(yaml, { logLevel: 'silent' });
  const map = isMap(document.contents) ? document.contents : undefined;
  const pair = map?.items.find(
    (item) => isScalar(item.key) && String(item.key.value).toLowerCase() === key.toLowerCase(),
  );
  const name = isScalar(pair?.key) ? String(pair.key.value) : key;
  const fields = (document.toJS() ?? {}) as Fields;
  if (isDeepStrictEqual(fields[name], value)) return yaml;
  if (map?.flow) return inStyle(toYaml({ ...fields, [name]: value }));

  const indent = /^ *(?=[^\s#])/m.exec(yaml)?.[0] ?? '';
  const written = value === undefined ? '' : toYaml({ [name]: value });
  const lines = inStyle(written.replace(/^(?=.)/gm, indent));
  if (!pair || !isNode(pair.key)) return yaml + lines;

  const [start, keyEnd] = pair.key.range;
  const valueEnd = isNode(pair.value) ? pair.value.range[1] : keyEnd;
  const end = start + yaml.slice(start, valueEnd).trimEnd().length;
  const before = yaml.slice(0, yaml.lastIndexOf('\n', start) + 1);
  const lineEnd = yaml.indexOf('\n', end) + 1;
  const isOneLine = written.indexOf('\n') === written.length - 1 && written !== '';
  // What follows a value on its line is a comment, which stays.
  return before + (isOneLine ? lines.trimEnd() + yaml.slice(end) : lines + yaml.slice(lineEnd));
}

function toYaml(fields: Fields): string {
  const document = new Document(fields, { aliasDuplicateObjects: false });
  visit(document, (_key, node) => {
    if (isSeq(node) && node.items.every(isScalar)) node.flow = true;
  });
  return document.toString(STYLE);
}
