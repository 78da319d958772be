declare module '../../../../platform/events' {
  interface EventMap {
    /** An experience or a pattern was added, changed or removed. */
    lessons_changed: { id?: string };
  }
}

export const TRIGGERS = [
  'task_completed',
  'bug_fixed',
  'error_encountered',
  'code_committed',
  'plan_generated',
  'user_correction',
] as const;
export const TASK_TYPES = [
  'bug',
  'feature',
  'refactor',
  'investigation',
  'configuration',
  'documentation',
  'test',
  'deploy',
] as const;
export const OUTCOMES = ['success', 'partial', 'failure'] as const;
export const COMPLEXITIES = ['trivial', 'low', 'medium', 'high', 'very_high'] as const;
/** From the least. */
export const CONFIDENCES = ['low', 'medium', 'high'] as const;

export type TaskType = (typeof TASK_TYPES)[number];
export type Outcome = (typeof OUTCOMES)[number];
export type Complexity = (typeof COMPLEXITIES)[number];
export type Confidence = (typeof CONFIDENCES)[number];

/** What one task taught. */
export interface Experience {
  /** Its file's name, without `.json`. */
  id: string;
  trigger?: (typeof TRIGGERS)[number];
  /** One of TASK_TYPES, unless it was imported. */
  task_type: string;
  description: string;
  approach?: string;
  outcome: Outcome;
  lessons: string[];
  reflection?: string;
  complexity_estimated?: Complexity;
  complexity_actual?: Complexity;
  capabilities_used: string[];
  tags: string[];
  anchors: string[];
  confidence: Confidence;
  recorded_at: string;
  repo_id?: string;
  /** Set for one that was recorded in a repository, but is for all. */
  scope?: 'global';
  agent_id?: string;
  session_id?: string;
}

/** While there are fewer than this, no experience has others to be checked against. */
export const COLD_START_COUNT = 10;

/** The one repository that sees it. Undefined where all do. */
export function ownerOf({ repo_id, scope }: Experience): string | undefined {
  return scope === 'global' ? undefined : repo_id;
}

export function newestFirst(a: Experience, b: Experience): number {
  if (a.recorded_at !== b.recorded_at) return a.recorded_at < b.recorded_at ? 1 : -1;
  return a.id < b.id ? 1 : -1;
}

export function rankOf(confidence: Confidence): number {
  return CONFIDENCES.indexOf(confidence);
}

export function tagsOf(given: readonly string[]): string[] {
  return [...new Set(given.map((tag) => tag.trim().toLowerCase()).filter(Boolean))];
}
