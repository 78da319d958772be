/** Reads experiences in the spellings that agents and people really write. */
import { isoTime } from '../../../../platform/clock';
import { isObject, type JsonObject } from '../../../../platform/json';
import {
  COMPLEXITIES,
  CONFIDENCES,
  OUTCOMES,
  tagsOf,
  TASK_TYPES,
  TRIGGERS,
  type Confidence,
  type Experience,
} from './experience';

const OTHER_WORDS: Record<string, string> = {
  failed: 'failure',
  fail: 'failure',
  error: 'failure',
  succeeded: 'success',
  successful: 'success',
  completed: 'success',
  complete: 'success',
  done: 'success',
  resolved: 'success',
  fixed: 'success',
  partial_success: 'partial',
  partially_succeeded: 'partial',
  mixed: 'partial',
  bugfix: 'bug',
  bug_fix: 'bug',
  fix: 'bug',
  debug: 'bug',
  debugging: 'bug',
  refactoring: 'refactor',
  research: 'investigation',
  config: 'configuration',
  docs: 'documentation',
  testing: 'test',
  tests: 'test',
  deployment: 'deploy',
  micro: 'trivial',
  small: 'low',
  large: 'high',
};

/** The keys that mean one field, the present one first. */
export const SPELLINGS = {
  description: ['description', 'task_description', 'task', 'summary', 'title'],
  lessons: ['lessons', 'lessons_learned', 'lesson', 'learnings'],
  recorded_at: ['recorded_at', 'timestamp', 'created_at', 'date'],
};

/** Throws for what is no experience. `fileTime` dates one that gives no time of its own. */
export function experienceFrom(json: JsonObject, id: string, fileTime: () => number): Experience {
  const field = fieldsOf(json);
  const description = textOf(field(...SPELLINGS.description));
  if (!description) throw new Error('It has no description.');
  const outcome = choiceOf(field('outcome', 'result', 'status'), OUTCOMES);
  if (!outcome) throw new Error(`Its outcome is not one of ${OUTCOMES.join(', ')}.`);

  const type = field('task_type', 'type');
  const time = timeOf(field(...SPELLINGS.recorded_at)) ?? timeOf(/^\d{4}-\d\d-\d\d/.exec(id)?.[0]);
  return {
    id,
    trigger: choiceOf(field('trigger'), TRIGGERS),
    task_type: choiceOf(type, TASK_TYPES) ?? textOf(type)?.toLowerCase() ?? 'unknown',
    description,
    approach: listOf(field('approach')).join('\n') || undefined,
    outcome,
    lessons: listOf(field(...SPELLINGS.lessons)),
    reflection: textOf(field('reflection')),
    complexity_estimated: choiceOf(field('complexity_estimated'), COMPLEXITIES),
    complexity_actual: choiceOf(field('complexity_actual'), COMPLEXITIES),
    capabilities_used: listOf(field('capabilities_used'), ','),
    tags: tagsOf(listOf(field('tags'), ',')),
    anchors: listOf(field('anchors')),
    confidence: confidenceOf(field('confidence')),
    recorded_at: time ?? isoTime(fileTime()),
    repo_id: textOf(field('repo_id')),
    scope: choiceOf(field('scope'), ['global']),
    agent_id: textOf(field('agent_id')),
    session_id: textOf(field('session_id')),
  };
}

/** Gives the first of some keys that has a value, whatever its case and separators. */
export function fieldsOf(json: JsonObject): (...keys: string[]) => unknown {
  const values = new Map(Object.entries(json).map(([key, value]) => [folded(key), value]));
  return (...keys) =>
    keys.map((key) => values.get(folded(key))).find((value) => (value ?? '') !== '');
}

/** `json` without the keys that are other spellings of a field. */
export function withoutSpellings(json: JsonObject, keys: readonly string[]): JsonObject {
  const dropped = new Set(keys.map(folded));
  return Object.fromEntries(Object.entries(json).filter(([key]) => !dropped.has(folded(key))));
}

export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value.trim() || undefined : undefined;
}

export function listOf(value: unknown, separator?: string): string[] {
  const single = typeof value === 'string' && separator ? value.split(separator) : [value];
  return (Array.isArray(value) ? (value as unknown[]) : single).flatMap((item) => {
    const text = isObject(item) ? fieldsOf(item)('lesson', 'text', 'description', 'symbol') : item;
    return textOf(text) ?? [];
  });
}

/** A word, or a share from 0 to 1. */
export function confidenceOf(value: unknown): Confidence {
  const number = typeof value === 'string' ? parseFloat(value.replace(',', '.')) : value;
  if (typeof number !== 'number' || Number.isNaN(number))
    return choiceOf(value, CONFIDENCES) ?? 'low';
  const share = number > 1 ? number / 100 : number;
  if (share >= 0.8) return 'high';
  return share >= 0.5 ? 'medium' : 'low';
}

/** ISO 8601, in UTC where no zone is given, or seconds or milliseconds since the epoch. */
export function timeOf(value: unknown): string | undefined {
  const text = textOf(value)?.replace(' ', 'T') ?? '';
  const zoned = /T[\d:.]+$/.test(text) ? `${text}Z` : text;
  const written = /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(zoned) : NaN;
  const date = new Date(typeof value === 'number' ? value * (value < 1e11 ? 1000 : 1) : written);
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString();
}

function choiceOf<Choice extends string>(
  value: unknown,
  choices: readonly Choice[],
): Choice | undefined {
  const word =
    textOf(value)
      ?.toLowerCase()
      .replace(/[\s-]+/g, '_') ?? '';
  const first = /^[a-z]*/.exec(word)![0];
  const readings = [word, OTHER_WORDS[word], first, OTHER_WORDS[first]];
  return readings.find((reading): reading is Choice => choices.includes(reading as Choice));
}

function folded(key: string): string {
  return key.toLowerCase().replace(/[\s_-]/g, '');
}
