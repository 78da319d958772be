import { lessonPointerLine, lessonsFor, type LessonPointer, type Lessons } from '../../notes';
import type { ContextRequest, ContextSection } from './sections';

export async function lessonSection(
  lessons: Lessons,
  { prompt, checkout }: ContextRequest,
  waitMs?: number,
): Promise<ContextSection<LessonPointer>> {
  return {
    heading: 'Lessons from earlier tasks',
    entries: await lessonsFor(lessons, prompt, checkout?.repoId, waitMs),
    line: lessonPointerLine,
    key: ({ id, anchors }) => [id, ...anchors.map(({ state }) => state)].join(' '),
  };
}
