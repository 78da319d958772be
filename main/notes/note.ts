import { createHash } from 'node:crypto';
import type { Fields } from '../platform/front-matter';
import { oneLine } from '../platform/wording';
import { indexedStemsOf } from '../search';
import { summaryOf } from './outline';

export const NOTE_SOURCES = [
  'brain',
  'team',
  'lesson',
  'pattern',
  'dead_end',
  'document',
  'session',
] as const;
export const MEMORY_TYPES = ['decision', 'pattern', 'preference', 'gotcha', 'discovery'] as const;
export const NOTE_TYPES = [
  ...MEMORY_TYPES,
  'wiki',
  'chunk',
  'subsystem',
  'experience',
  'dead_end',
  'turn',
] as const;
export const TIERS = ['working', 'episodic', 'semantic'] as const;

export type SourceName = (typeof NOTE_SOURCES)[number];
export type MemoryType = (typeof MEMORY_TYPES)[number];
export type NoteType = (typeof NOTE_TYPES)[number];
export type Tier = (typeof TIERS)[number];

/** What the index knows of a note, whatever its source. */
export interface Note {
  /** Unique among all that one call sees. */
  id: string;
  source: SourceName;
  type: NoteType;
  tier: Tier;
  summary: string;
  /** In lower case. */
  tags: string[];
  /** When it was written, in milliseconds since the epoch. */
  indexedAt: number;
  /** Only its writer gives one. */
  ttlDays?: number;
  pinned?: boolean;
  /** Cairn took it from a session, and neither use nor a person has borne it out yet. */
  unconfirmed?: true;
  /** From 0 to 1. */
  confidence?: number;
  /** Its front matter, or the other fields of its record. */
  fields: Fields;
  /** What is wrong with its file. */
  warning?: string;
  /** For a source that serves all repositories: those that see it. By default all do. */
  repoIds?: string[];
  /** The ids of the notes that it stands for. */
  covers?: string[];
  /** What its source adds to a pointer. */
  details?: Partial<
    Record<
      | 'fact'
      | 'confidence'
      | 'outcome'
      | 'task'
      | 'symbol_id'
      | 'reason'
      | 'kind'
      | 'status'
      | 'session_id',
      string
    >
  >;
  /** Follows from the text alone, whatever its spacing, opening capital and full stop. */
  textHash: string;
  words: number;
  /** As `indexedStemsOf` gives them. */
  stems: string;
}

/** A note that is short enough to be kept whole in memory. */
export type WholeNote = Note & { text: string };

/** A file that cannot be used as it is. It stays on the disk. */
export interface Problem {
  path: string;
  message: string;
}

type Measures = Pick<Note, 'summary' | 'textHash' | 'words' | 'stems'>;

/** `labels` are searched too, but are no part of the text. */
export function measuresOf(text: string, labels: readonly string[]): Measures {
  return { summary: summaryOf(text), textHash: textHashOf(text), ...indexedStemsOf(text, labels) };
}

/** Chunks and articles state many things, where any other note states one. */
export function isReference({ type }: Note): boolean {
  return type === 'chunk' || type === 'wiki';
}

export function textHashOf(text: string): string {
  const sentence = oneLine(text.normalize());
  return hashOf(sentence.replace(/^./u, (first) => first.toLowerCase()).replace(/\.$/, ''));
}

export function hashOf(content: Buffer | string): string {
  return createHash('sha1').update(content).digest('hex').slice(0, 16);
}

export function problemLines(problems: readonly Problem[]): string[] {
  const shown = problems
    .slice(0, 5)
    .map(({ path, message }) => `Damaged, and kept: ${path}. ${message}`);
  const more = problems.length - shown.length;
  return more > 0 ? [...shown, `And ${more} more damaged files.`] : shown;
}
