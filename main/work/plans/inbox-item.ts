import type { InboxAction, InboxBlock, InboxKind, InboxLink } from '../../platform/inbox/items';
import { counted } from '../../platform/wording';
import type { Plan } from './plan';
import type { Plans } from './plans';

export const PLAN_KIND = 'plan';

/** Each id but `reply` is also the word that a person would reply with. */
const WHILE_PENDING: InboxAction[] = [
  { id: 'approve', label: 'Approve', key: 'a' },
  {
    id: 'reply',
    label: 'Reply',
    key: 'r',
    prompt: { label: 'Your reply, such as "skip 2", "for step 3, …" or "add: … after 1"' },
  },
  { id: 'deny', label: 'Deny', key: 'd', danger: true },
];

const WHILE_HALTED: InboxAction[] = [
  { id: 'fix', label: 'Fix it', key: 'f' },
  { id: 'skip', label: 'Skip it', key: 's' },
  { id: 'stop', label: 'Stop the plan', key: 'x', danger: true },
];

export function planKind(plans: Plans): InboxKind {
  return {
    label: 'Plan',
    blocking: true,
    describe({ key }) {
      const plan = plans.require(key);
      const actions = plan.status === 'halted' ? WHILE_HALTED : WHILE_PENDING;
      return { blocks: blocksOf(plan), actions };
    },
    settle({ key }, { action, text, caller }) {
      const plan = plans.answer(key, action === 'reply' ? text : action, caller);
      return { message: outcomeOf(plan, action), staysOpen: plan.status === 'pending' };
    },
  };
}

function blocksOf({
  plan_id,
  repo_id,
  agent_id,
  size,
  status,
  steps,
  decisions,
}: Plan): InboxBlock[] {
  const agent = agent_id ?? 'An agent';
  const text =
    status === 'halted'
      ? `${agent} has halted, because a step failed.`
      : `${agent} waits for your approval of a ${size} change.`;
  const items = steps.map(({ description, status, files, verify, replaces, note }) =>
    [
      status === 'todo' ? description : `${description} (${status})`,
      files.map((file) => `\`${file}\``).join(', '),
      verify && `Check: ${verify}`,
      replaces && `Replaces: ${replaces}`,
      note,
    ]
      .filter(Boolean)
      .join('\n'),
  );
  const links: InboxLink[] = [
    { label: 'Follow the plan', view: 'lessons', params: { shelf: 'plans', id: plan_id } },
  ];
  if (agent_id)
    links.push({
      label: `Show ${agent_id}`,
      view: 'fleet',
      params: { repo: repo_id ?? '', agent: agent_id },
    });
  const blocks: InboxBlock[] = [
    { type: 'text', text },
    { type: 'list', heading: 'Steps', items, numbered: true },
  ];
  if (decisions.length > 0) blocks.push({ type: 'list', heading: 'Changes', items: decisions });
  return [...blocks, { type: 'links', links }];
}

function outcomeOf({ status, steps, question }: Plan, action: string): string {
  if (status === 'pending') return question ?? 'The plan is changed. Have a last look.';
  if (status === 'denied') return 'Denied.';
  const choice = WHILE_HALTED.find(({ id }) => id === action);
  return choice ? `Chosen: ${choice.label}.` : `Approved, with ${counted(steps.length, 'step')}.`;
}
