import type { QueryServices } from '../../../code';
import type { EventBus } from '../../../platform/events';
import { operationsUsing } from '../../../platform/registry/operation';
import type { Notes } from '../../notes';
import type { Lessons } from './lessons';

export interface LessonServices extends QueryServices {
  events: EventBus;
  lessons: Lessons;
  notes: Notes;
}

export const defineLessonOperation = operationsUsing<LessonServices>();
