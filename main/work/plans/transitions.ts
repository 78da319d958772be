import { CairnError, type Fix } from '../../platform/errors';
import { counted } from '../../platform/wording';
import { isChanged, isFinished, type Choice, type Plan, type Step } from './plan';
import { decisionsOf, edited, objectionTo } from './replies/edits';
import { readChoice, readReply } from './replies/reply';

export interface StepReport {
  step: number;
  status: Exclude<Step['status'], 'todo'>;
  note?: string;
}

const HOW_TO_REPLY =
  'Reply with approve, deny, "skip 2,4", "only 1,3", "for step 2, …" or "add: … after 2".';

/**
 * The plan after a person's reply. One that is unclear only sets `question`. Words can be misread,
 * so a plan that they change waits until the person approves it with its new steps in view.
 */
export function answered(plan: Plan, typed: string, isInView: boolean): Plan {
  if (plan.status === 'halted') {
    const choice = readChoice(typed);
    const question = 'Nothing has changed. A step has failed: reply with fix, skip or stop.';
    return choice ? chosen(plan, choice) : { ...plan, question };
  }
  if (plan.status !== 'pending') {
    throw refusal(plan, { agent: 'For other work, call propose_plan again.' });
  }
  const ask = (why: string): Plan => ({
    ...plan,
    question: `${why} Nothing has changed. ${HOW_TO_REPLY}`,
  });
  const reply = readReply(typed, plan.steps.length);
  if (reply.verdict === 'unclear') return ask(reply.reason);
  if (reply.verdict === 'deny') return { ...plan, status: 'denied', question: undefined };
  if (reply.verdict === 'approve') {
    if (isChanged(plan) && !isInView) return { ...plan, question: undefined };
    return { ...plan, status: 'approved', proposed_steps: undefined, question: undefined };
  }
  const objection = objectionTo(reply.edits, plan.steps);
  if (objection) return ask(objection);
  return {
    ...plan,
    proposed_steps: plan.proposed_steps ?? plan.steps,
    steps: edited(plan.steps, reply.edits),
    decisions: [...plan.decisions, ...decisionsOf(reply.edits, plan.steps)],
    question: undefined,
  };
}

/** The plan after an agent's report. While it is halted, only the failed step can be reported. */
export function reported(plan: Plan, { step: number, status, note }: StepReport): Plan {
  const step = plan.steps[number - 1];
  if (!step) {
    const message = `There is no step ${number}: the plan has ${counted(plan.steps.length, 'step')}.`;
    throw new CairnError(
      'invalid_params',
      message,
      { agent: 'get_plan lists them.' },
      { field: 'step' },
    );
  }
  if (plan.status === 'halted' && step.status !== 'failed') {
    throw refusal(plan, 'Settle the failed step first, with the choice fix, skip or stop.');
  }
  if (plan.status !== 'halted' && plan.status !== 'approved') {
    throw refusal(plan, 'Steps can be reported only once a plan is approved, and until it ends.');
  }
  const steps = plan.steps.with(number - 1, { ...step, status, note: note ?? step.note });
  const onward = steps.every(isFinished) ? 'completed' : 'approved';
  return { ...plan, steps, status: status === 'failed' ? 'halted' : onward, question: undefined };
}

/** The plan after one of the three choices that a failed step leaves. Any time is right to stop. */
export function chosen(plan: Plan, choice: Choice, whose = 'the'): Plan {
  if (choice === 'stop' && plan.status === 'approved') return { ...plan, status: 'stopped' };
  const failed = plan.steps.find(({ status }) => status === 'failed');
  if (!failed || plan.status !== 'halted') throw refusal(plan, 'No failed step awaits a choice.');
  const decisions = [
    ...plan.decisions,
    `"${failed.description}" failed, and ${whose} choice was: ${choice}`,
  ];
  if (choice === 'stop') return { ...plan, status: 'stopped', decisions, question: undefined };
  const status = choice === 'fix' ? 'started' : 'skipped';
  return reported({ ...plan, decisions }, { step: failed.number, status });
}

function refusal({ plan_id, status }: Plan, fix: Fix): CairnError {
  return new CairnError('conflict', `The plan ${plan_id} is ${status}.`, fix, { status });
}
