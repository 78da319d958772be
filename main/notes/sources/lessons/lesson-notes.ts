import { clipped, oneLine } from '../../../platform/wording';
import { measuresOf, type WholeNote } from '../../note';
import { remedyOf, type Pattern } from './patterns/pattern';
import { ownerOf, type Experience } from './records/experience';

const SUMMARY_LENGTH = 240;
const TASK_LENGTH = 120;

export function experienceNote(experience: Experience): WholeNote {
  const { id, description, approach, lessons, ...fields } = experience;
  const { tags, anchors, confidence, outcome, recorded_at } = fields;
  const parts = [lessons.join('\n'), description, approach];
  const text = parts.filter(Boolean).join('\n\n');
  const owner = ownerOf(experience);
  return {
    ...measuresOf(text, [...tags, ...anchors]),
    id,
    source: 'lesson',
    type: 'experience',
    tier: 'working',
    summary: clipped(oneLine(lessons.join(' | ') || description), SUMMARY_LENGTH),
    text,
    tags,
    indexedAt: Date.parse(recorded_at),
    fields,
    repoIds: owner === undefined ? undefined : [owner],
    details: { confidence, outcome, task: clipped(oneLine(description), TASK_LENGTH) },
  };
}

/** `isWhole` says whether an experience teaches nothing beside this pattern. */
export function patternNote(
  pattern: Pattern,
  repoIds: string[] | undefined,
  isWhole: (id: string) => boolean,
): WholeNote {
  const { id, category, confidence, occurrences, tags, last_reinforced, details } = pattern;
  const summary = clipped(oneLine(pattern.pattern + remedyOf(pattern)), SUMMARY_LENGTH);
  const said = Object.values(details).filter((value) => typeof value === 'string');
  const text = [pattern.pattern, ...said].join('\n\n');
  return {
    ...measuresOf(text, [...tags, ...pattern.evidence.slice(-8).map(({ lesson }) => lesson)]),
    id,
    source: 'pattern',
    type: 'pattern',
    tier: 'episodic',
    summary,
    text,
    tags,
    indexedAt: Date.parse(last_reinforced),
    fields: { category, confidence, occurrences, tags, last_reinforced },
    repoIds,
    covers: pattern.evidence.map(({ experience_id }) => experience_id).filter(isWhole),
    details: { confidence },
  };
}
