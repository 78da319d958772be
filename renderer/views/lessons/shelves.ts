import ListChecks from '@lucide/svelte/icons/list-checks';
import NotebookPen from '@lucide/svelte/icons/notebook-pen';
import Pause from '@lucide/svelte/icons/circle-pause';
import Sprout from '@lucide/svelte/icons/sprout';
import type { Category } from '../../../main/experience/patterns/pattern';
import type { PlanStatus } from '../../../main/experience/plans/plan';
import type { Confidence, Outcome } from '../../../main/experience/records/experience';
import type { Icon, Tone } from '../../components/appearance';
import { hrefOf } from '../../shell/route';

export type Shelf = 'patterns' | 'experiences' | 'plans' | 'paused';

/** What a list shows of anything on a shelf. */
export interface Row {
  id: string;
  title: string;
  about: string;
  time: string;
  tone?: Tone;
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
        'A pattern forms when three tasks of one type, with a tag in common, teach the same lesson. Agents add them with `record_experience`.',
    },
    experiences: {
      label: 'Experiences',
      icon: NotebookPen,
      empty: 'No experiences yet',
      advice:
        'Ask an agent to call `record_experience` when it finishes a task, or bring in a blackboard with `import_blackboard`.',
    },
    plans: {
      label: 'Plans',
      icon: ListChecks,
      empty: 'No plans yet',
      advice: 'A plan that an agent makes with `propose_plan` is followed here, step by step.',
    },
    paused: {
      label: 'Paused',
      icon: Pause,
      empty: 'No work is paused',
      advice: 'When an agent calls `pause_work`, all that the next session needs waits here.',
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

export function day(timestamp: string | number): string {
  return new Date(timestamp).toLocaleDateString(undefined, { month: 'short', day: 'numeric' });
}

export function optionsOf<Value extends string>(labels: Record<Value, string>) {
  return (Object.keys(labels) as Value[]).map((value) => ({ value, label: labels[value] }));
}
