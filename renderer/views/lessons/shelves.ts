import Pause from '@lucide/svelte/icons/circle-pause';
import ListChecks from '@lucide/svelte/icons/list-checks';
import NotebookPen from '@lucide/svelte/icons/notebook-pen';
import Sprout from '@lucide/svelte/icons/sprout';
import type { Category, Confidence, Outcome } from '../../../main/notes';
import type { PlanStatus } from '../../../main/work';
import type { Icon, Row, Tone } from '../../components/appearance';
import { hrefOf } from '../../shell/route';

export type Shelf = 'patterns' | 'experiences' | 'plans' | 'paused';

export interface LessonRow extends Row {
  id: string;
  confidence?: Confidence;
}

export const MOST_LISTED = 100_000;

export const SHELVES: Record<Shelf, { label: string; icon: Icon; empty: string; advice: string }> =
  {
    patterns: {
      label: 'Patterns',
      icon: Sprout,
      empty: 'No patterns yet',
      advice:
        'A pattern forms when three tasks of one type, with a tag in common, teach the same lesson. Agents record those as they finish.',
    },
    experiences: {
      label: 'Experiences',
      icon: NotebookPen,
      empty: 'No experiences yet',
      advice:
        'When an agent finishes a task, it records how it went and what to do next time. Ask yours to record its last one.',
    },
    plans: {
      label: 'Plans',
      icon: ListChecks,
      empty: 'No plans yet',
      advice:
        'Ask an agent to propose a plan before a large change. You approve it in the Inbox, and follow its steps here.',
    },
    paused: {
      label: 'Paused',
      icon: Pause,
      empty: 'No work is paused',
      advice: 'Ask an agent to pause its work, and all that the next session needs waits here.',
    },
  };

export const CATEGORY_LABELS: Record<Category, string> = {
  codebase_insights: 'Codebase insight',
  execution_patterns: 'Way of working',
  user_behavior: 'Your preference',
  recurring_issues: 'Recurring issue',
};

export const OUTCOME_TONES: Record<Outcome, Tone> = {
  success: 'good',
  partial: 'warning',
  failure: 'danger',
};

export const PLAN_TONES: Record<PlanStatus, Tone> = {
  pending: 'warning',
  approved: 'accent',
  denied: 'neutral',
  halted: 'danger',
  stopped: 'neutral',
  completed: 'good',
};

export const LEVELS: readonly Confidence[] = ['low', 'medium', 'high'];

export function lessonHref(shelf: Shelf, id?: string): string {
  return hrefOf('lessons', { shelf, id });
}

export function optionsOf<Value extends string>(labels: Record<Value, string>) {
  return (Object.keys(labels) as Value[]).map((value) => ({ value, label: labels[value] }));
}
