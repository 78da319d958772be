import { z } from 'zod';
import type { Checkouts } from '../../code';
import { CairnError } from '../../platform/errors';
import { operationsUsing } from '../../platform/registry/operation';
import { moreLines, pageInput, pageOf } from '../../platform/registry/paging';
import { checkoutIfAny } from '../../notes';
import { SIZES } from '../plans/approval';
import { CHOICES, type Choice, type Plan } from '../plans/plan';
import { MAX_REPLY_LENGTH } from '../plans/replies/reply';
import type { Plans } from '../plans/plans';
import { nextMove, planText } from '../plans/text';

export interface PlanReport extends Plan {
  /** The numbered checklist. */
  text: string;
  next: string;
  /** Set while a failed step halts the plan. */
  choices?: readonly Choice[];
}

const defineOperation = operationsUsing<{ plans: Plans; checkouts: Checkouts }>();

const words = z.string().trim().min(1);
const plan_id = words;
const toText = ({ text }: PlanReport): string => text;

const STEP_STATUSES = {
  started: 'started',
  in_progress: 'started',
  done: 'done',
  completed: 'done',
  failed: 'failed',
  skipped: 'skipped',
} as const;

const proposePlan = defineOperation({
  name: 'propose_plan',
  description:
    'Use before a change of several steps, and whenever orient says that approval is needed. ' +
    'While the status is pending, do not start: show the checklist to the user.',
  effect: 'writes',
  prose: ['title', 'steps'],
  idempotent: false,
  input: {
    title: words.max(300),
    size: z.enum(SIZES),
    steps: z
      .array(
        z.object({
          description: words,
          files: z.array(z.string()).default([]),
          verify: z.string().optional().describe('How to tell that it worked.'),
        }),
      )
      .refine(({ length }) => length >= 1 && length <= 200, 'Give from 1 to 200 steps.'),
    route: words.optional(),
  },
  run({ title, size, steps, route, repo_id, agent_id, session_id }, { plans, checkouts }, caller) {
    const checkout = checkoutIfAny(checkouts, repo_id, caller);
    const place = { repo_id: checkout?.repoId, root: checkout?.root };
    return reportOn(
      plans.propose({
        title,
        size,
        steps,
        route,
        agent_id: agent_id ?? caller.agentId,
        session_id,
        ...place,
      }),
    );
  },
  toText,
});

const answerPlan = defineOperation({
  name: 'answer_plan',
  description:
    "Use to pass on the user's reply to a waiting plan: their whole message, word for word. Never answer for them.",
  effect: 'writes',
  prose: ['reply'],
  idempotent: false,
  input: { plan_id, reply: z.string().max(MAX_REPLY_LENGTH).describe("The user's own words.") },
  run({ plan_id, reply, agent_id, session_id }, { plans }, caller) {
    const relayer = {
      agentId: agent_id ?? caller.agentId,
      sessionId: caller.sessionId ?? session_id,
    };
    return reportOn(
      plans.answer(plan_id, reply, caller, caller.transport === 'window' ? undefined : relayer),
    );
  },
  toText,
});

const reportStep = defineOperation({
  name: 'report_step',
  description: 'Use after each step of an approved plan. A failed step halts the plan.',
  effect: 'writes',
  prose: ['note', 'decisions'],
  input: {
    plan_id,
    step: z.int().min(1).optional().describe('Its number in the checklist.'),
    status: z.enum(Object.keys(STEP_STATUSES) as (keyof typeof STEP_STATUSES)[]).optional(),
    note: words.optional().describe('What happened, or why it failed.'),
    decisions: z.array(words).default([]).describe('Choices that you made on the way.'),
    choice: z.enum(CHOICES).optional().describe('Instead of a status, after a failed step.'),
  },
  run({ plan_id, step, status, note, decisions, choice }, { plans }) {
    const progress = step && status ? { step, status: STEP_STATUSES[status], note } : choice;
    if (progress) return reportOn(plans.report(plan_id, progress, decisions));
    const field = step ? 'status' : 'step';
    const fix = 'Give "step" and "status", or "choice" after a failed step.';
    throw new CairnError('invalid_params', `The argument "${field}" is missing.`, fix, { field });
  },
  toText,
});

const getPlan = defineOperation({
  name: 'get_plan',
  description: 'Use to see whether a plan was approved, and which of its steps remain.',
  effect: 'reads',
  quotes: ['work'],
  input: { plan_id },
  run: (input, { plans }) => reportOn(plans.require(input.plan_id)),
  toText,
});

const listPlans = defineOperation({
  name: 'list_plans',
  description: 'Lists plans, newest first.',
  audience: 'window',
  effect: 'reads',
  input: pageInput(100),
  run: ({ repo_id, ...page }, { plans }) => pageOf(plans.list(repo_id), page),
  toText: (page, { offset }) =>
    [
      ...page.results.map(({ plan_id, status, title }) => `${plan_id} ${status}: ${title}`),
      ...moreLines(page, offset),
    ].join('\n') || 'There are no plans.',
});

const deletePlan = defineOperation({
  name: 'delete_plan',
  description: 'Deletes a plan, and its item in the Inbox.',
  audience: 'window',
  effect: 'destroys',
  input: { plan_id },
  run(input, { plans }) {
    plans.remove(input.plan_id);
    return { plan_id: input.plan_id };
  },
  toText: (result) => `Deleted ${result.plan_id}.`,
});

export const planOperations = [proposePlan, answerPlan, reportStep, getPlan, listPlans, deletePlan];

function reportOn(plan: Plan): PlanReport {
  const choices = plan.status === 'halted' ? CHOICES : undefined;
  return { ...plan, text: planText(plan), next: nextMove(plan), choices };
}
