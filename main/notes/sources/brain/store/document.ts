import { definedIn } from '../../../../platform/collections';
import {
  fieldOf,
  readFrontMatter,
  stringsOf,
  type Fields,
} from '../../../../platform/front-matter';
import { maskSecrets } from '../../../../platform/secrets';
import { decodeText, decodingWarning } from '../../../../platform/text';
import { parseTime } from '../../../../platform/times';
import { clipped, oneLine } from '../../../../platform/wording';
import {
  hashOf,
  measuresOf,
  MEMORY_TYPES,
  TIERS,
  type MemoryType,
  type Note,
  type Tier,
} from '../../../note';
import { linksIn, type Link } from './links';

export type DocumentKind = 'memory' | 'chunk' | 'wiki';

export const TYPE_IMPORTANCE: Record<MemoryType, number> = {
  decision: 7,
  pattern: 6,
  preference: 6,
  gotcha: 5,
  discovery: 4,
};
export const TIER_CONFIDENCE: Record<Tier, number> = { working: 0.5, episodic: 0.7, semantic: 0.9 };

/** The folders of a brain that hold documents. */
export const KIND_BY_FOLDER = new Map<string, DocumentKind>([
  ['memory', 'memory'],
  ['chunks', 'chunk'],
  ['wiki', 'wiki'],
]);

/** What the index knows of a file, with defaults for whatever its front matter leaves out. */
export interface Document extends Note {
  /** Its id is this, with `global:` in front in the global brain. */
  path: string;
  kind: DocumentKind;
  type: MemoryType | 'chunk' | 'wiki';
  confidence: number;
  importance: number;
  pinned: boolean;
  /** As the front matter declares them. */
  anchors: string[];
  /** Whether its text has anything in backticks, which may be an anchor too. */
  namesCode: boolean;
  /** Those in the text, and one for each entry of `supersedes`. */
  links: Link[];
  /** Follows from all of the file's bytes. */
  version: string;
  /** The front matter as it is written. */
  frontMatter: string;
}

export function isDocument(note: Note): note is Document {
  return note.source === 'brain';
}

export function supersededBy({ links }: Document): string[] {
  return links.flatMap(({ type, target }) => (type === 'supersedes' ? target : []));
}

/** The lists of its front matter that grow when it takes these in too. */
export function joinedLists(
  document: Document,
  added: { tags?: string[]; anchors: string[]; supersedes: string[] },
): Fields {
  const joined = (had: string[], given: string[] = []): string[] | undefined =>
    given.every((each) => had.includes(each)) ? undefined : [...new Set([...had, ...given])];
  return definedIn({
    contains: joined(document.tags, added.tags),
    anchors: joined(document.anchors, added.anchors),
    supersedes: joined(supersededBy(document), added.supersedes),
  });
}

interface DocumentFile {
  id: string;
  path: string;
  bytes: Buffer;
  modifiedAt: number;
}

export function readDocument(file: DocumentFile): { document: Document; body: string } {
  const { id, path, bytes, modifiedAt } = file;
  const { fields, raw, body, warning } = readFrontMatter(maskSecrets(decodeText(bytes)));
  const field = (key: string): unknown => fieldOf(fields, key);
  const kind = KIND_BY_FOLDER.get(path.split('/', 1)[0]!) ?? 'chunk';
  const memoryType = oneOf(MEMORY_TYPES, field('type')) ?? 'discovery';
  const tier = oneOf(TIERS, field('tier')) ?? (kind === 'memory' ? 'working' : 'episodic');
  const writtenAt = field('indexed_at') ?? field('authored_at');
  const indexedAt = timeOf(writtenAt);
  const isMisdated = indexedAt === undefined && stringsOf(writtenAt).length > 0;

  const tags = [...new Set(stringsOf(field('contains') ?? field('tags')).map(lower))];
  const anchors = stringsOf(field('anchors'));
  const named = stringsOf([field('title'), Object.values(field('entities') ?? {})]);
  // What broken front matter holds is in no field, so it is searched as text.
  const measures = measuresOf(body, [...tags, ...anchors, ...named, warning ? raw : '']);

  const pinned = /^(true|yes|on|1)$/i.test(String(field('pinned')));
  // A quotation that is cut short may lose its point.
  if (field('learned_from')) measures.summary = clipped(oneLine(body), LONGEST_QUOTATION);

  const document: Document = {
    ...measures,
    id,
    source: 'brain',
    path,
    kind,
    type: kind === 'memory' ? memoryType : kind,
    tier,
    confidence: numberOf(field('confidence')) ?? TIER_CONFIDENCE[tier],
    importance: numberOf(field('importance')) ?? TYPE_IMPORTANCE[memoryType],
    ttlDays: numberOf(field('ttl_days')),
    indexedAt: indexedAt ?? Math.floor(modifiedAt),
    pinned,
    unconfirmed: (field('unconfirmed') === true && tier === 'working' && !pinned) || undefined,
    tags,
    anchors,
    namesCode: body.includes('`'),
    links: linksIn(body, stringsOf(field('supersedes'))),
    summary: measures.summary || (stringsOf(field('title'))[0] ?? path),
    version: hashOf(bytes),
    fields,
    frontMatter: raw,
    warning: decodingWarning(bytes) ?? warning ?? (isMisdated ? MISDATED : undefined),
  };
  return { document, body };
}

const LONGEST_QUOTATION = 430;
const MISDATED = "indexed_at is not an ISO date such as 2031-04-09, so the file's time is used.";
/** A smaller count since the epoch is one of seconds. */
const LEAST_MILLISECONDS = 1e11;

function timeOf(value: unknown): number | undefined {
  if (typeof value === 'number') {
    const at = value < LEAST_MILLISECONDS ? value * 1000 : value;
    return Number.isNaN(new Date(at).getTime()) ? undefined : at;
  }
  if (typeof value !== 'string' || !/^\s*\d{4}[-/]/.test(value)) return undefined;
  const text = value.trim().replaceAll('/', '-');
  // As in YAML, a time without a zone is UTC, so a file means the same on every machine.
  const time = /\d:\d\d/.test(text) ? text : `${text}T00:00`;
  return parseTime(`${time}Z`, 0) ?? parseTime(time, 0);
}

function numberOf(value: unknown): number | undefined {
  const number = Number.parseFloat(String(value).replace(',', '.'));
  return Number.isFinite(number) && number >= 0 ? number : undefined;
}

function oneOf<Name extends string>(names: readonly Name[], value: unknown): Name | undefined {
  return names.find((name) => name === lower(String(value).trim()));
}

function lower(text: string): string {
  return text.toLowerCase();
}
