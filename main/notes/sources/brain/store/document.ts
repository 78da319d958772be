import { createHash } from 'node:crypto';
import { parseTime } from '../../../../platform/times';
import { DAY_MS } from '../../../../platform/clock';
import {
  fieldOf,
  readFrontMatter,
  stringsOf,
  type Fields,
} from '../../../../platform/front-matter';
import { decodeText, decodingWarning } from '../../../../platform/text';
import { oneLine } from '../../../../platform/wording';
import { wordsOf } from '../../../../search';
import { linksIn, type Link } from './links';
import { summaryOf } from './outline';

export const MEMORY_TYPES = ['decision', 'pattern', 'preference', 'gotcha', 'discovery'] as const;
export const TIERS = ['working', 'episodic', 'semantic'] as const;

export type MemoryType = (typeof MEMORY_TYPES)[number];
export type Tier = (typeof TIERS)[number];
export type DocumentKind = 'memory' | 'chunk' | 'wiki';

export const TYPE_DEFAULTS: Record<MemoryType, { importance: number; ttl_days: number | null }> = {
  decision: { importance: 7, ttl_days: null },
  pattern: { importance: 6, ttl_days: null },
  preference: { importance: 6, ttl_days: null },
  gotcha: { importance: 5, ttl_days: 30 },
  discovery: { importance: 4, ttl_days: 14 },
};
export const TIER_CONFIDENCE: Record<Tier, number> = { working: 0.5, episodic: 0.7, semantic: 0.9 };

/** The folders of a brain that hold documents. */
export const KIND_BY_FOLDER = new Map<string, DocumentKind>([
  ['memory', 'memory'],
  ['chunks', 'chunk'],
  ['wiki', 'wiki'],
]);

/** What the index knows of a file, with defaults for whatever its front matter leaves out. */
export interface Document {
  /** Its path, with `global:` in front in the global brain. */
  id: string;
  path: string;
  kind: DocumentKind;
  type: MemoryType | 'chunk' | 'wiki';
  tier: Tier;
  confidence: number;
  importance: number;
  ttlDays?: number;
  /** Milliseconds since the epoch: `indexed_at`, or else when the file was last written. */
  indexedAt: number;
  pinned: boolean;
  /** `contains`, in lower case. */
  tags: string[];
  /** As the front matter declares them. */
  anchors: string[];
  /** Whether its text has anything in backticks, which may be an anchor too. */
  namesCode: boolean;
  /** Those in the text, and one for each entry of `supersedes`. */
  links: Link[];
  summary: string;
  words: number;
  /** Follows from all of the file's bytes. */
  version: string;
  /** Follows from the body alone, whatever its spacing, opening capital and full stop. */
  textHash: string;
  fields: Fields;
  /** The front matter as it is written. */
  frontMatter: string;
  warning?: string;
}

export interface DocumentFile {
  id: string;
  path: string;
  bytes: Buffer;
  modifiedAt: number;
}

export function readDocument(file: DocumentFile): { document: Document; body: string } {
  const { id, path, bytes, modifiedAt } = file;
  const { fields, raw, body, warning } = readFrontMatter(decodeText(bytes));
  const field = (key: string): unknown => fieldOf(fields, key);
  const kind = KIND_BY_FOLDER.get(path.split('/', 1)[0]!) ?? 'chunk';
  const memoryType = oneOf(MEMORY_TYPES, field('type')) ?? 'discovery';
  const tier = oneOf(TIERS, field('tier')) ?? (kind === 'memory' ? 'working' : 'episodic');
  const writtenAt = field('indexed_at') ?? field('authored_at');
  const indexedAt = timeOf(writtenAt);
  const isMisdated = indexedAt === undefined && stringsOf(writtenAt).length > 0;

  const document: Document = {
    id,
    path,
    kind,
    type: kind === 'memory' ? memoryType : kind,
    tier,
    confidence: numberOf(field('confidence')) ?? TIER_CONFIDENCE[tier],
    importance: numberOf(field('importance')) ?? TYPE_DEFAULTS[memoryType].importance,
    ttlDays: numberOf(field('ttl_days')),
    indexedAt: indexedAt ?? Math.floor(modifiedAt),
    pinned: /^(true|yes|on|1)$/i.test(String(field('pinned'))),
    tags: [...new Set(stringsOf(field('contains') ?? field('tags')).map(lower))],
    anchors: stringsOf(field('anchors')),
    namesCode: body.includes('`'),
    links: linksIn(body, stringsOf(field('supersedes'))),
    summary: summaryOf(body) || (stringsOf(field('title'))[0] ?? path),
    words: wordsOf(body).length,
    version: hashOf(bytes),
    textHash: textHashOf(body),
    fields,
    frontMatter: raw,
    warning: decodingWarning(bytes) ?? warning ?? (isMisdated ? MISDATED : undefined),
  };
  return { document, body };
}

export function textHashOf(body: string): string {
  const sentence = oneLine(body.normalize());
  return hashOf(sentence.replace(/^./u, lower).replace(/\.$/, ''));
}

export function expiryOf({ indexedAt, ttlDays }: Document): number | undefined {
  return ttlDays === undefined ? undefined : indexedAt + ttlDays * DAY_MS;
}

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

function hashOf(content: Buffer | string): string {
  return createHash('sha1').update(content).digest('hex').slice(0, 16);
}
