import { DAY_MS, isoTime } from '../../../../platform/clock';
import { clipped, counted, oneLine } from '../../../../platform/wording';
import { CONFIDENCES, rankOf, type Confidence, type Experience } from '../records/experience';

export const CATEGORIES = [
  'codebase_insights',
  'execution_patterns',
  'user_behavior',
  'recurring_issues',
] as const;
export type Category = (typeof CATEGORIES)[number];

export interface Evidence {
  experience_id: string;
  lesson: string;
}

/** A theme as it stood when it was last reinforced. Decay is never stored, so it cannot add up. */
export interface StoredPattern {
  id: string;
  category: Category;
  pattern: string;
  confidence: Confidence;
  occurrences: number;
  last_reinforced: string;
  /** Undefined for one that was imported. */
  task_type?: string;
  /** The repository that it belongs to. Without one, those of its evidence, or else all. */
  repo_id?: string;
  tags: string[];
  evidence: Evidence[];
  /** Set once a person has worded it. */
  corrected?: boolean;
  /** What else its entry in the file holds, such as an issue's symptoms and resolution. */
  details: Record<string, unknown>;
}

/** A pattern today. */
export interface Pattern extends StoredPattern {
  /** Its level before decay. */
  peak_confidence: Confidence;
  /** The occurrences that would raise it above that. */
  next_level_at?: number;
  /** When it loses its next level, unless it is reinforced. It never sinks below `low`. */
  weakens_at?: string;
}

export const OCCURRENCES_FOR = { low: 3, medium: 5, high: 8 } as const;
const DECAY_MS = 30 * DAY_MS;

const LINE_LENGTH = 300;
const ABOUT_THE_USER =
  /\b(?:the user|user|they|he|she) (?:prefers?|likes?|dislikes?|wants?|expects?|hates?|asked|insists?)\b/i;
const NAMES_CODE = /`[\w.:/]+(?:\(\))?`|\b\w+\/\w+\.\w+|\b[a-z]+_[a-z_]+\b|\w\(\)/;

export function confidenceFor(occurrences: number): Confidence | undefined {
  return CONFIDENCES.findLast((level) => occurrences >= OCCURRENCES_FOR[level]);
}

export function decayed(stored: StoredPattern, now: number): Pattern {
  const since = Date.parse(stored.last_reinforced);
  const periods = Math.max(0, Math.floor((now - since) / DECAY_MS));
  const confidence = CONFIDENCES[rankOf(stored.confidence) - periods] ?? 'low';
  const next = CONFIDENCES[rankOf(stored.confidence) + 1];
  return {
    ...stored,
    confidence,
    peak_confidence: stored.confidence,
    next_level_at: next && Math.max(OCCURRENCES_FOR[next], stored.occurrences + 1),
    weakens_at: confidence === 'low' ? undefined : isoTime(since + (periods + 1) * DECAY_MS),
  };
}

/** The evidence whose words it has, which in an older home may be one repository's among several. */
export function wordedBy({ pattern, evidence }: StoredPattern): Evidence[] {
  const same = evidence.filter(({ lesson }) => lesson === pattern);
  return same.length > 0 ? same : evidence;
}

/** By what most of the evidence is like. */
export function categoryOf(sources: { experience: Experience; lesson: string }[]): Category {
  const mostly = (holds: (experience: Experience, lesson: string) => boolean): boolean =>
    sources.filter(({ experience, lesson }) => holds(experience, lesson)).length * 2 >
    sources.length;
  if (
    mostly(({ trigger }, lesson) => trigger === 'user_correction' || ABOUT_THE_USER.test(lesson))
  ) {
    return 'user_behavior';
  }
  const isTrouble = ({ outcome, trigger, task_type }: Experience): boolean =>
    outcome === 'failure' || trigger === 'error_encountered' || task_type === 'bug';
  if (mostly(isTrouble)) return 'recurring_issues';
  const isAboutCode = mostly(
    ({ anchors }, lesson) => anchors.length > 0 || NAMES_CODE.test(lesson),
  );
  return isAboutCode ? 'codebase_insights' : 'execution_patterns';
}

export function strongestFirst(a: Pattern, b: Pattern): number {
  return (
    rankOf(b.confidence) - rankOf(a.confidence) ||
    b.occurrences - a.occurrences ||
    b.last_reinforced.localeCompare(a.last_reinforced)
  );
}

export function patternLine(pattern: Pattern): string {
  const text = clipped(oneLine(pattern.pattern + remedyOf(pattern)), LINE_LENGTH);
  return `${text} (${pattern.confidence}, ${counted(pattern.occurrences, 'time')})`;
}

/** An imported issue may come with its fix. */
export function remedyOf({ details }: Pattern): string {
  const fix = details.resolution ?? details.known_fix ?? details.fix;
  return typeof fix === 'string' ? `: ${fix}` : '';
}
