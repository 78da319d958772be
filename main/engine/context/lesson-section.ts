import type { Lessons } from '../../notes/sources/lessons/lessons';
import {
  lessonPointerLine,
  lessonsFor,
  type LessonPointer,
} from '../../notes/sources/lessons/prompt-lessons';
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
