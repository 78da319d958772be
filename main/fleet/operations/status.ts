import { z } from 'zod';
import { fitting } from '../../platform/budget';
import { counted } from '../../platform/wording';
import type { Agent, Message, Task } from '../store/records';
import { defineOperation, type FleetServices } from './services';
import { agentLine, lockLine, messageLine, plainLine, taskLine } from '../wording';
import { escalationLine } from '../escalations/text';
import type { LiveSession } from '../agents/live-sessions';
import { assignmentText, workLine } from '../claims/text';
import { DEFAULT_POOL, poolInput } from '../pool';

const DEFAULT_LIMIT = 50;
/** For each list, unless the caller sets a limit. */
const LIST_CHARACTERS = 1800;
const DECISIONS_LISTED = 20;
const TASK_ORDER: Task['status'][] = ['claimed', 'open', 'completed'];

const status = defineOperation({
  name: 'fleet_status',
  description:
    'Use to see whether other agents are at work here: agents, sessions, live intents, open escalations, ' +
    'tasks, locks and alerts. Without branch, every fleet of the repository.',
  effect: 'reads',
  quotes: ['fleet'],
  input: { ...poolInput, limit: z.int().min(1).optional().describe('For each list.') },
  async run({ repo_id, branch, limit = DEFAULT_LIMIT }, services, caller) {
    const { repoId } = services.checkouts.refOf(repo_id, caller);
    const lists = await listsOf(services, repoId, branch);
    const intending = new Set(lists.intents.map(({ agent_id }) => agent_id));
    const isActive = (agent: Agent): boolean =>
      !agent.stalled_at &&
      (agent.status !== 'idle' || intending.has(agent.agent_id)) &&
      services.fleet.roster.silenceOf(agent.agent_id) <
        services.settings.current.fleet_agent_stall_ms;
    const entries = Object.entries<unknown[]>(lists);
    return {
      repo_id: repoId,
      live_intents: lists.intents.length,
      active_agents: new Set(
        [...lists.agents.filter(isActive), ...lists.sessions].map(({ agent_id }) => agent_id),
      ).size,
      pending_escalations: lists.escalations.length,
      mediator_mode: services.settings.current.fleet_mediation ? 'on' : 'off',
      ...(Object.fromEntries(entries.map(([name, all]) => [name, all.slice(0, limit)])) as Lists),
      totals: Object.fromEntries(entries.map(([name, all]) => [name, all.length])) as Totals,
    };
  },
  toText(result, { limit }) {
    const list = (title: string, name: keyof Lists, whole: string[]): string[] => {
      const total = result.totals[name];
      const lines = whole.map((line) => `- ${plainLine(line, 200)}`);
      const shown = limit ? lines : fitting(lines, LIST_CHARACTERS);
      const more = total > shown.length ? [`For all ${total}, pass that as limit.`] : [];
      return total === 0 ? [] : [`${title} (${total}):`, ...shown, ...more];
    };
    return [
      `${counted(result.active_agents, 'active agent')}, ` +
        `${counted(result.live_intents, 'live intent')}, ` +
        `${counted(result.pending_escalations, 'pending escalation')}. ` +
        `Mediation is ${result.mediator_mode}.`,
      ...list('Escalations', 'escalations', result.escalations.map(escalationLine)),
      ...list('Alerts', 'alerts', result.alerts.map(messageLine)),
      ...list('Questions', 'decisions', result.decisions.map(messageLine)),
      ...list('Agents', 'agents', result.agents.map(agentLine)),
      ...list('Sessions', 'sessions', result.sessions.map(sessionLine)),
      ...list('Intents', 'intents', result.intents.map(workLine)),
      ...list('Tasks', 'tasks', result.tasks.map(taskLine)),
      ...list('Locks', 'locks', result.locks.map(lockLine)),
    ].join('\n');
  },
});

const activity = defineOperation({
  name: 'get_fleet_activity',
  description:
    'Gives the symbols that agents contest, the latest decisions, and what happened in the fleet.',
  audience: 'window',
  effect: 'reads',
  input: {},
  run({ repo_id }, { checkouts, fleet, conflicts }, caller) {
    const { repoId } = checkouts.refOf(repo_id, caller);
    return {
      contested: conflicts.contestedSymbols(repoId),
      decided: conflicts.decidedEscalations(repoId, DECISIONS_LISTED),
      journal: fleet.journal.latest(repoId),
      joined: fleet.roster.all(repoId).map(({ agent_id }) => agent_id),
    };
  },
  toText: ({ contested, journal }) =>
    [
      ...contested.map(({ symbol, agents }) => `Contested: ${symbol} (${agents.join(', ')})`),
      ...journal.map(({ timestamp, text }) => `${timestamp} ${plainLine(text, 300)}`),
    ].join('\n'),
});

export const statusOperations = [status, activity];

type Lists = Awaited<ReturnType<typeof listsOf>>;
type Totals = Record<keyof Lists, number>;

/** In each list, what is under way comes first. */
async function listsOf(
  { fleet, conflicts }: FleetServices,
  repoId: string,
  branch: string | undefined,
) {
  const pool = branch === undefined ? {} : { branch };
  const waiting = (kind: Message['kind']): Message[] =>
    fleet.messages.table.all(repoId, { ...pool, kind, answered_at: null }).reverse();
  const tasksIn = (status: Task['status']): Task[] => {
    const tasks = fleet.tasks.table.all(repoId, { ...pool, status });
    if (status !== 'completed') return tasks;
    return tasks.sort((a, b) => b.updated_at.localeCompare(a.updated_at));
  };
  return {
    agents: fleet.busiestFirst(repoId, pool),
    sessions: (await fleet.sessions.in(repoId)).filter(
      ({ agent_id }) =>
        branch === undefined ||
        branch === (fleet.roster.find(repoId, agent_id)?.branch ?? DEFAULT_POOL),
    ),
    intents: conflicts.liveIntents(repoId, branch),
    escalations: conflicts.pendingEscalations(repoId, branch),
    tasks: TASK_ORDER.flatMap(tasksIn),
    locks: fleet.locksIn(repoId, pool).map((lock) => fleet.withExpiry(lock)),
    alerts: waiting('alert'),
    decisions: waiting('decision'),
  };
}

function sessionLine({ agent_id, root, branch, task }: LiveSession): string {
  return `${agent_id} in ${root}${branch ? ` on ${branch}` : ''}${assignmentText(task ?? '')}`;
}
