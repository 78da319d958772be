import type { Anchor } from '../../anchors/anchor';
import { staleMark } from '../../anchors/text';
import { clipped, oneLine } from '../../../platform/wording';
import type { Experience } from './records/experience';

type Shown = Pick<Experience, 'description' | 'outcome' | 'lessons' | 'confidence' | 'recorded_at'>;

export function experienceLine(experience: Shown & { anchor_states?: Anchor[] }): string {
  const { description, outcome, lessons, confidence, recorded_at, anchor_states } = experience;
  const task = clipped(oneLine(description), 120);
  const taught = clipped(oneLine(lessons.join(' | ')), 400);
  return `[${outcome}, ${confidence}, ${recorded_at.slice(0, 10)}] ${task}: ${taught}${staleMark(anchor_states ?? [])}`;
}
