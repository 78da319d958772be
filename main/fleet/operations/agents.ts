import { z } from 'zod';
import { CairnError } from '../../platform/errors';
import type { Fleet } from '../fleet';
import { agentInput, poolInput } from '../pool';
import { briefingOf } from '../tasks/briefing';
import { agentStatus, progress, prose, taskId, type Agent, type Message } from '../store/records';
import { defineOperation } from './services';
import type { StallReport, Waking } from '../tasks/stalls';
import { wakeUrl } from '../wake-url';
import { agentLine, lockLine, plainLine, spanOf, taskLine } from '../wording';

const BRIEF_BYTES = 1500;
/** The part of that which is left to notices, when some are waiting. */
const NOTICE_BYTES = 400;

const briefing = defineOperation({
  name: 'fleet_briefing',
  description:
    'Use when you start or resume work beside other agents: your queue, who does what, locks, ' +
    'alerts, and the answers to your questions.',
  effect: 'reads',
  quotes: ['fleet'],
  input: {
    ...agentInput,
    ...poolInput,
    brief: z.boolean().default(false).describe('At most 1.5 KB.'),
  },
  run(input, { fleet, checkouts, notices }, caller) {
    const { repoId } = checkouts.refOf(input.repo_id, caller);
    const agent = fleet.roster.require(repoId, input.agent_id);
    const situation = fleet.situationOf(repoId, { ...agent, branch: input.branch ?? agent.branch });
    if (!input.brief) return { briefing: briefingOf(situation, 'full'), ...situation };
    const spare = notices.areWaitingFor(agent.agent_id) ? NOTICE_BYTES : 0;
    return { briefing: briefingOf(situation, 'brief', spare) };
  },
  toText: (result) => result.briefing,
  maxBytes: ({ brief }) => (brief ? BRIEF_BYTES : undefined),
});

const update = defineOperation({
  name: 'fleet_update',
  description:
    'Use to join the fleet, and when your status or progress changes. Any call with your ' +
    'agent_id already counts as a sign of life.',
  effect: 'writes',
  prose: ['blocked_on', 'wake_url'],
  input: {
    ...agentInput,
    ...poolInput,
    status: agentStatus.optional(),
    task_id: taskId.optional(),
    progress: progress.optional(),
    blocked_on: prose.optional().describe('What you are waiting for.'),
    wake_url: wakeUrl.optional().describe('On loopback. Gets a POST if you stall; "" removes it.'),
  },
  run(input, { fleet, checkouts }, caller) {
    const { repoId } = checkouts.refOf(input.repo_id, caller);
    return fleet.atomically(() => {
      const agent = fleet.roster.join({ repoId, branch: input.branch }, input.agent_id);
      const status = input.status ?? (input.blocked_on ? 'blocked' : agent.status);
      return fleet.roster.save(repoId, {
        ...agent,
        ...workOf(fleet, repoId, { ...agent, status }, input),
        status,
        blocked_on: status === 'blocked' ? (input.blocked_on ?? agent.blocked_on) : null,
        wake_url: (input.wake_url ?? agent.wake_url) || null,
      });
    });
  },
  toText: agentLine,
});

const alert = defineOperation({
  name: 'fleet_alert',
  description: "Use to tell a person about a problem. It goes to Cairn's Inbox and tray.",
  effect: 'writes',
  prose: ['text'],
  input: { ...agentInput, ...poolInput, text: prose },
  run: (input, { fleet, checkouts }, caller) =>
    send(fleet, checkouts.refOf(input.repo_id, caller).repoId, 'alert', input),
  toText: ({ id }) => `${id} is in the Inbox. A reply comes as a notice on a later answer.`,
});

const decide = defineOperation({
  name: 'fleet_decide',
  description:
    "Use to ask a person for a decision that is not yours to make. It goes to Cairn's Inbox; " +
    'carry on with other work meanwhile.',
  effect: 'writes',
  prose: ['text'],
  input: { ...agentInput, ...poolInput, text: prose.describe('The question, with the options.') },
  run: (input, { fleet, checkouts }, caller) =>
    send(fleet, checkouts.refOf(input.repo_id, caller).repoId, 'decision', input),
  toText: ({ id }) => `${id} is in the Inbox. The answer comes as a notice, and in your briefing.`,
});

const detectStalls = defineOperation({
  name: 'fleet_detect_stalls',
  description: 'Use to find silent agents, tasks without progress, and locks past their lease.',
  effect: 'writes',
  input: {
    ...poolInput,
    auto_wake: z.boolean().default(false).describe('Also flag them, free the locks and wake.'),
  },
  async run(input, { fleet, checkouts }, caller) {
    const { repoId } = checkouts.refOf(input.repo_id, caller);
    const report = fleet.stalls.find(repoId, input.branch);
    return {
      ...report,
      woken: input.auto_wake ? await fleet.stalls.act(repoId, report, input.branch) : [],
    };
  },
  toText: (report, { auto_wake }) =>
    [...stallLines(report, auto_wake), ...report.woken.map(wakingLine)]
      .map((line) => plainLine(line, 300))
      .join('\n') || 'Nothing has stalled.',
});

const wake = defineOperation({
  name: 'fleet_wake',
  description: "Sends an agent's briefing to its wake URL now.",
  audience: 'window',
  effect: 'writes',
  idempotent: false,
  // Not `agent_id`, which would count as a sign of its life.
  input: { agent: agentInput.agent_id.describe('The agent to wake.') },
  run(input, { fleet, checkouts }, caller) {
    const { repoId } = checkouts.refOf(input.repo_id, caller);
    return fleet.stalls.wake(repoId, fleet.roster.require(repoId, input.agent));
  },
  toText: wakingLine,
});

export const agentOperations = [briefing, update, alert, decide, detectStalls, wake];

/** The task and progress that an update leaves an agent with. A claimed task follows along. */
function workOf(
  { tasks }: Fleet,
  repoId: string,
  agent: Agent,
  given: { task_id?: string; progress?: number },
): Pick<Agent, 'task_id' | 'progress'> {
  const task_id = given.task_id ?? (agent.status === 'idle' ? null : agent.task_id);
  if (task_id === null) {
    return {
      task_id,
      progress: given.progress ?? (agent.status === 'idle' ? null : agent.progress),
    };
  }
  const task = given.task_id
    ? tasks.require(repoId, task_id)
    : tasks.table.find(repoId, { task_id });
  const holder = task?.status === 'claimed' ? task.agent_id : null;
  if (holder && holder !== agent.agent_id) {
    if (!given.task_id) return { task_id: null, progress: null };
    const fix = { agent: 'Report only on a task of your own. fleet_briefing lists them.' };
    throw new CairnError('conflict', `${task_id} is held by ${holder}.`, fix, { holder });
  }
  if (task && holder && given.progress !== undefined) tasks.report(repoId, task, given.progress);
  const before = task_id === agent.task_id ? agent.progress : task?.progress;
  return { task_id, progress: given.progress ?? before ?? null };
}

function send(
  fleet: Fleet,
  repoId: string,
  kind: Message['kind'],
  { agent_id, branch, text }: { agent_id: string; branch?: string; text: string },
): Message {
  return fleet.atomically(() =>
    fleet.messages.send(repoId, fleet.roster.join({ repoId, branch }, agent_id), kind, text),
  );
}

function stallLines(report: StallReport, hasActed: boolean): string[] {
  return [
    ...report.stalled_agents.map(
      (agent) => `Silent for ${spanOf(agent.silent_seconds * 1000)}: ${agentLine(agent)}`,
    ),
    ...report.stalled_tasks.map((task) => `No progress: ${taskLine(task)}`),
    ...report.expired_locks.map((lock) => `${hasActed ? 'Freed' : 'Expired'}: ${lockLine(lock)}`),
  ];
}

function wakingLine({ agent_id, error }: Waking): string {
  return error ? `${agent_id} could not be woken: ${error}.` : `${agent_id} was woken.`;
}
