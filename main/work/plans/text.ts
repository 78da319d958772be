import { oneLine } from '../../platform/wording';
import { relayText } from '../../sessions';
import { isChanged, isFinished, type Plan, type Step } from './plan';

const MARKS: Record<Step['status'], string> = {
  todo: ' ',
  started: '>',
  done: 'x',
  failed: '!',
  skipped: '-',
};

/** A numbered checklist, and what to do next. */
export function planText(plan: Plan): string {
  const relayed = plan.answers.at(-1)?.relayed;
  return [
    `${plan.title} (${plan.plan_id}, ${plan.size}): ${plan.status}`,
    ...plan.steps.map((step) => `${step.number}. [${MARKS[step.status]}] ${stepText(step)}`),
    ...(plan.decisions.length > 0 && plan.status === 'completed'
      ? ['Decisions:', ...plan.decisions.map((decision) => `- ${decision}`)]
      : []),
    ...(relayed && !relayed.verified ? [`The last reply was ${relayText(relayed)}.`] : []),
    plan.question ?? nextMove(plan),
  ].join('\n');
}

/** On one line, so that no description can pass for another step. */
function stepText({ description, files, verify, replaces, note }: Step): string {
  const parts = [
    replaces ? `${description} (instead of: ${replaces})` : description,
    files.length > 0 && `files: ${files.join(', ')}`,
    verify && `verify: ${verify}`,
    note && `note: ${note}`,
  ];
  return oneLine(parts.filter(Boolean).join(' · '));
}

export function nextMove(plan: Plan): string {
  const { status, steps } = plan;
  if (isChanged(plan)) {
    return "Do not start. The plan was changed, so the user must approve it in Cairn's Inbox. Tell them so; get_plan then gives the outcome.";
  }
  const failed = steps.find((step) => step.status === 'failed');
  switch (status) {
    case 'pending':
      return "Do not start. Show this to the user and pass their own words to answer_plan, or wait for their answer in Cairn's Inbox.";
    case 'approved':
      return `Next is step ${steps.find((step) => !isFinished(step))?.number}. Call report_step after each one.`;
    case 'halted':
      return `Step ${failed?.number} failed. Ask the user to choose fix, skip or stop, and pass that to answer_plan.`;
    case 'denied':
      return 'Do none of this. Ask the user what they want instead.';
    case 'stopped':
      return 'Do no more of this. Call record_experience with what went wrong.';
    case 'completed':
      return 'Every step is finished. Call record_experience with what you learned.';
  }
}
