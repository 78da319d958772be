import type { QueryServices } from '../code/graph/reading/query';
import type { EventBus } from '../platform/events';
import { operationsUsing } from '../platform/operations/operation';
import type { Lessons } from './lessons';
import type { Guide } from './orient/guide';

export interface LessonServices extends QueryServices {
  events: EventBus;
  lessons: Lessons;
  guide: Guide;
}

export const defineLessonOperation = operationsUsing<LessonServices>();
