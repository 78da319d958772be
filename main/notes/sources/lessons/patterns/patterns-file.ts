/** The format of `patterns.json`: a list for each category. */
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { isObject, type JsonObject } from '../../../../platform/json';
import { tagsOf } from '../records/experience';
import {
  confidenceOf,
  fieldsOf,
  listOf,
  textOf,
  timeOf,
  withoutSpellings,
} from '../records/spellings';
import {
  CATEGORIES,
  confidenceFor,
  type Category,
  type Evidence,
  type StoredPattern,
} from './pattern';

export interface PatternsContent {
  patterns: StoredPattern[];
  /** The evidence of patterns that a person deleted. It counts towards no other. */
  dismissed: Evidence[];
  /** Top-level keys of other programs. */
  rest: JsonObject;
}

/** What a blackboard calls a pattern's text in each category. */
const TEXT_KEYS: Record<Category, string> = {
  codebase_insights: 'insight',
  execution_patterns: 'pattern',
  user_behavior: 'behavior',
  recurring_issues: 'issue',
};
const OWN_KEYS = [
  'id',
  'confidence',
  'occurrences',
  'last_reinforced',
  'task_type',
  'repo_id',
  'tags',
  'evidence',
  'corrected',
];

/** Throws rather than leave an entry out, as the next write would then lose it. */
export function patternsFrom(json: JsonObject, path: string): PatternsContent {
  const fileTime = statSync(path).mtime.toISOString();
  const field = fieldsOf(json);
  const patterns = CATEGORIES.flatMap((category) => {
    const entries = field(category) ?? [];
    if (!Array.isArray(entries)) throw new Error(`"${category}" is not a list.`);
    return entries.map((entry: unknown) => patternFrom(entry, category, fileTime));
  });
  const rest = withoutSpellings(json, [...CATEGORIES, 'dismissed']);
  return { patterns, dismissed: evidenceFrom(json.dismissed), rest };
}

export function jsonOf({ patterns, dismissed, rest }: PatternsContent): JsonObject {
  const lists = CATEGORIES.map((name): [string, JsonObject[]] => [
    name,
    patterns
      .filter(({ category }) => category === name)
      .map(({ id, category, pattern, details, ...own }) => {
        return { id, [TEXT_KEYS[category]]: pattern, ...details, ...own };
      }),
  ]);
  return { ...rest, ...Object.fromEntries(lists), ...(dismissed.length > 0 && { dismissed }) };
}

export function patternId(...parts: string[]): string {
  return createHash('sha1').update(parts.join('\n')).digest('hex').slice(0, 10);
}

function patternFrom(entry: unknown, category: Category, fileTime: string): StoredPattern {
  const json = isObject(entry) ? entry : { pattern: entry };
  const field = fieldsOf(json);
  const pattern = textOf(field(TEXT_KEYS[category], 'pattern', 'text', 'description', 'name'));
  if (!pattern) throw new Error(`An entry of "${category}" has no "${TEXT_KEYS[category]}".`);
  const evidence = evidenceFrom(field('evidence'));
  const occurrences = Number(field('occurrences', 'count')) || evidence.length || 1;
  const details = withoutSpellings(json, [...OWN_KEYS, TEXT_KEYS[category], 'pattern']);
  if (evidence.length === 0 && listOf(field('evidence')).length > 0)
    details.sources = field('evidence');
  return {
    id: textOf(field('id')) ?? patternId(category, pattern),
    category,
    pattern,
    confidence: confidenceOf(field('confidence') ?? confidenceFor(occurrences)),
    occurrences,
    last_reinforced: timeOf(field('last_reinforced', 'last_seen')) ?? fileTime,
    task_type: textOf(field('task_type')),
    repo_id: textOf(field('repo_id')),
    tags: tagsOf(listOf(field('tags'), ',')),
    evidence,
    corrected: field('corrected') === true || undefined,
    details,
  };
}

function evidenceFrom(value: unknown): Evidence[] {
  return (Array.isArray(value) ? (value as unknown[]) : []).filter(isObject).flatMap((item) => {
    const [experience_id, lesson] = [textOf(item.experience_id), textOf(item.lesson)];
    return experience_id && lesson ? { experience_id, lesson } : [];
  });
}
