import type { InboxAction, InboxBlock, InboxKind, InboxLink } from '../../platform/inbox/items';
import { counted, oneLine } from '../../platform/wording';
import { relayText } from '../../sessions';
import type { Plan } from './plan';
import type { Plans } from './plans';

export const PLAN_KIND = 'plan';

/** Each id but `reply` and `revert` is also the word that a person would reply with. */
const WHILE_PENDING: InboxAction[] = [
  { id: 'approve', label: 'Approve', key: 'a', final: 'The agent starts at once.' },
  {
    id: 'reply',
    label: 'Reply',
    key: 'r',
    prompt: { label: 'Your reply, such as "skip 2", "for step 3, …" or "add: … after 1"' },
    final: 'A yes or a no is final. Changes are shown to you first.',
  },
  { id: 'deny', label: 'Deny', key: 'd', danger: true },
];

const REVERT: InboxAction = {
  id: 'revert',
  label: 'Back to the proposal',
  key: 'b',
  final: 'Your changes are dropped.',
};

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
      return {
        blocks: blocksOf(plan),
        actions: plan.proposed_steps ? [...actions, REVERT] : actions,
      };
    },
    settle({ key }, { action, text, caller, relayer }) {
      if (action === REVERT.id) {
        plans.revert(key, caller);
        return { message: 'The plan is as it was proposed.', staysOpen: true };
      }
      const plan = plans.answer(key, action === 'reply' ? text : action, caller, relayer);
      return { message: outcomeOf(plan, action), staysOpen: plan.status === 'pending' };
    },
  };
}

function blocksOf(plan: Plan): InboxBlock[] {
  const { plan_id, repo_id, agent_id, size, status, steps, decisions, answers } = plan;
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
  const relays = answers.flatMap(({ reply, relayed }) =>
    relayed ? `${oneLine(reply)}\n${relayText(relayed)}` : [],
  );
  if (relays.length > 0) blocks.push({ type: 'list', heading: 'Replies', items: relays });
  return [...blocks, { type: 'links', links }];
}

function outcomeOf({ status, steps, question }: Plan, action: string): string {
  if (status === 'pending') return question ?? 'The plan is changed. Read it, then approve it.';
  if (status === 'denied') return 'Denied.';
  const choice = WHILE_HALTED.find(({ id }) => id === action);
  return choice ? `Chosen: ${choice.label}.` : `Approved, with ${counted(steps.length, 'step')}.`;
}
