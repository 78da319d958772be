import { z } from 'zod';
import { isoNow } from '../../platform/clock';
import { counted } from '../../platform/wording';
import type { Anchor } from '../anchors/anchor';
import { problemLines, type Problem } from '../note';
import { scopeInput } from '../sources/brain/memories/inputs';
import { patternLine, type Pattern } from '../sources/lessons/patterns/pattern';
import {
  COLD_START_COUNT,
  COMPLEXITIES,
  CONFIDENCES,
  OUTCOMES,
  tagsOf,
  TASK_TYPES,
  TRIGGERS,
  type Experience,
} from '../sources/lessons/records/experience';
import { requireFit } from '../sources/lessons/records/fitness';
import { missingField, splitReflection } from '../sources/lessons/records/reflection';
import { taskTypeOf } from '../sources/lessons/records/task-type';
import { defineLessonOperation } from '../sources/lessons/services';
import { checkoutIfAny } from '../optional-checkout';

export interface Recorded extends Experience {
  anchor_states: Anchor[];
  total_count: number;
  cold_start: boolean;
  advice?: string;
  /** Those that it made or reinforced. */
  patterns: Pattern[];
  problems: Problem[];
}

export const COLD_START_ADVICE = `Fewer than ${COLD_START_COUNT} experiences are stored, so confidence is low: record every task, however small.`;
const UNTAGGED_ADVICE = 'Give tags: only experiences that share one can form a pattern.';
const UNPLACED_ADVICE = 'No repository was named, so all see it. Give repo_id to keep it to one.';

const text = z.string().trim();
const list = z.array(text);

export const recordExperience = defineLessonOperation({
  name: 'record_experience',
  description:
    'Use after a task to keep what it taught. Needs task_type, description, outcome and concrete ' +
    'lessons. Tags let lessons form patterns.',
  effect: 'writes',
  prose: [
    'description',
    'approach',
    'lessons',
    'reflection',
    'capabilities_used',
    'tags',
    'anchors',
  ],
  idempotent: false,
  input: {
    trigger: z.enum(TRIGGERS).optional(),
    task_type: z.enum(TASK_TYPES).optional(),
    description: text.optional(),
    approach: text.optional(),
    outcome: z.enum(OUTCOMES).optional(),
    lessons: list.optional(),
    reflection: text.optional().describe('Or: "I failed at X because Y. Next time I should Z."'),
    complexity_estimated: z.enum(COMPLEXITIES).optional(),
    complexity_actual: z.enum(COMPLEXITIES).optional(),
    capabilities_used: list.optional(),
    tags: list.optional(),
    anchors: list.optional(),
    confidence: z.enum(CONFIDENCES).optional(),
    scope: scopeInput.default('repo'),
  },
  async run(input, services, caller): Promise<Recorded> {
    const { lessons, clock, checkouts } = services;
    const essentials = essentialsOf(input);
    requireFit(input, essentials.lessons);
    const checkout = checkoutIfAny(checkouts, input.repo_id, caller, input.scope === 'global');
    await lessons.store.refresh();

    const isEarly = lessons.store.all().length < COLD_START_COUNT;
    const experience = lessons.add({
      trigger: input.trigger ?? 'task_completed',
      ...essentials,
      reflection: input.reflection,
      complexity_estimated: input.complexity_estimated,
      complexity_actual: input.complexity_actual,
      capabilities_used: input.capabilities_used?.filter(Boolean) ?? [],
      tags: tagsOf(input.tags ?? []),
      anchors: input.anchors?.filter(Boolean) ?? [],
      confidence: isEarly ? 'low' : essentials.confidence,
      recorded_at: isoNow(clock),
      repo_id: checkout?.repoId,
      scope: input.scope === 'global' ? 'global' : undefined,
      agent_id: input.agent_id ?? caller.agentId,
      session_id: input.session_id,
    });

    const total_count = lessons.store.all().length;
    const cold_start = total_count < COLD_START_COUNT;
    const advice = [
      cold_start && COLD_START_ADVICE,
      experience.tags.length === 0 && UNTAGGED_ADVICE,
      !checkout && !experience.scope && checkouts.repositoryIds().length > 0 && UNPLACED_ADVICE,
    ];
    return {
      ...experience,
      anchor_states: await lessons.anchor(experience, checkout?.root),
      total_count,
      cold_start,
      advice: advice.filter(Boolean).join(' ') || undefined,
      patterns: lessons.patternsSeenFrom(checkout?.repoId, await lessons.learnFrom([experience])),
      problems: lessons.problems(),
    };
  },
  toText: (recorded) =>
    [
      `Recorded ${recorded.id} (${recorded.task_type}, ${recorded.outcome}, confidence ` +
        `${recorded.confidence}). ${counted(recorded.total_count, 'experience')} in all.`,
      ...recorded.anchor_states.map(({ symbol, state }) =>
        state === 'gone' ? `No one symbol or file is called ${symbol}.` : `Anchored to ${symbol}.`,
      ),
      ...recorded.patterns.map((pattern) => `Pattern: ${patternLine(pattern)}`),
      ...(recorded.advice ? [recorded.advice] : []),
      ...problemLines(recorded.problems),
    ].join('\n'),
});

type Essentials = Pick<
  Experience,
  'task_type' | 'description' | 'approach' | 'outcome' | 'lessons' | 'confidence'
>;

/** A field that is given wins over what the reflection says of it. */
function essentialsOf(input: Partial<Essentials> & { reflection?: string }): Essentials {
  const reflection = input.reflection ? splitReflection(input.reflection) : undefined;
  const required = <Value>(field: string, value: Value | undefined, values: string): Value => {
    if (value) return value;
    throw missingField(field, reflection !== undefined, values);
  };
  const description = input.description || reflection?.description;
  const type = input.task_type ?? (reflection && taskTypeOf(description ?? ''));
  const lessons = [...new Set([...(input.lessons ?? []), ...(reflection?.lessons ?? [])])].filter(
    Boolean,
  );
  return {
    task_type: required('task_type', type, `one of ${TASK_TYPES.join(', ')}`),
    description: required('description', description, 'a sentence on what the task was'),
    approach: input.approach || reflection?.cause,
    outcome: required(
      'outcome',
      input.outcome ?? reflection?.outcome,
      `one of ${OUTCOMES.join(', ')}`,
    ),
    lessons: required(
      'lessons',
      lessons.length > 0 ? lessons : undefined,
      'a list of things to do next time',
    ),
    confidence: input.confidence ?? reflection?.confidence ?? 'medium',
  };
}
