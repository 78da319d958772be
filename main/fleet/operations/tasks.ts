import { z } from 'zod';
import { counted } from '../../platform/wording';
import { agentInput, DEFAULT_POOL, poolInput } from '../pool';
import { prose, taskId } from '../store/records';
import { defineOperation } from './services';
import { exportState, importState, readState } from '../tasks/state-file';
import { plainLine, someOf, taskLine } from '../wording';
import { lockOf } from '../claims/locks';
import { lockOperations } from './locks';

const addTask = defineOperation({
  name: 'fleet_add_task',
  description: "Use to split work: adds a task to the shared list, or to one agent's queue.",
  effect: 'writes',
  prose: ['title'],
  idempotent: false,
  input: {
    ...poolInput,
    title: prose,
    task_id: taskId.optional().describe('By default T1, T2 and so on.'),
    for: agentInput.agent_id.optional().describe('The only agent that may claim it.'),
    after: taskId.optional().describe('A task that must be completed first.'),
  },
  run(input, { fleet, checkouts }, caller) {
    const { repoId } = checkouts.refOf(input.repo_id, caller);
    const pool = { repoId, branch: input.branch ?? DEFAULT_POOL };
    return fleet.atomically(() => fleet.tasks.add(pool, input));
  },
  toText: (task) => `Added ${plainLine(taskLine(task), 300)}`,
});

const claim = defineOperation({
  name: 'fleet_claim',
  description: 'Use before you start a task. Exactly one agent gets it; the others learn who did.',
  effect: 'writes',
  quotes: ['fleet'],
  input: { ...agentInput, ...poolInput, task_id: taskId },
  run(input, { fleet, checkouts }, caller) {
    const { repoId } = checkouts.refOf(input.repo_id, caller);
    const { branch } = fleet.tasks.require(repoId, input.task_id);
    // One that loses the race has still joined, and can ask for a briefing.
    fleet.roster.join({ repoId, branch: input.branch ?? (branch || undefined) }, input.agent_id);
    return fleet.atomically(() => fleet.tasks.claim(repoId, input.agent_id, input.task_id));
  },
  toText: ({ task_id, agent_id, title }) => `${agent_id} claimed ${task_id}: ${title}`,
});

const complete = defineOperation({
  name: 'fleet_complete',
  description: 'Use when a task is done. Unlocks it, makes you idle, and names the next one.',
  effect: 'writes',
  input: { ...agentInput, ...poolInput, task_id: taskId },
  run(input, { fleet, checkouts }, caller) {
    const { agent_id, task_id } = input;
    const { repoId } = checkouts.refOf(input.repo_id, caller);
    const task = fleet.atomically(() => fleet.tasks.complete(repoId, agent_id, task_id));
    return {
      ...task,
      next_task: fleet.tasks.readyFor({ repoId, branch: task.branch }, agent_id)[0] ?? null,
      still_locked: fleet
        .locksIn(repoId, { agentId: agent_id })
        .map((lock) => lockOf(lock).resource),
    };
  },
  toText: ({ task_id, next_task, still_locked }) =>
    [
      `${task_id} is completed.`,
      ...(still_locked.length > 0 ? [`You still hold: ${someOf(still_locked)}.`] : []),
      ...(next_task ? [`Next: ${plainLine(taskLine(next_task), 300)}`] : []),
    ].join('\n'),
});

const assign = defineOperation({
  name: 'fleet_assign',
  description: "Moves a task to an agent's queue or to the shared list, taking it from its holder.",
  audience: 'window',
  effect: 'writes',
  input: {
    task_id: taskId,
    for: agentInput.agent_id.optional().describe('Without it, the shared list.'),
  },
  run(input, { fleet, checkouts }, caller) {
    const { repoId } = checkouts.refOf(input.repo_id, caller);
    return fleet.atomically(() => fleet.tasks.assign(repoId, input.task_id, input.for ?? null));
  },
  toText: taskLine,
});

const editTask = defineOperation({
  name: 'fleet_edit_task',
  description: 'Gives an unfinished task another title, and tells its agent.',
  audience: 'window',
  effect: 'writes',
  prose: ['title'],
  input: { task_id: taskId, title: prose },
  run(input, { fleet, checkouts }, caller) {
    const { repoId } = checkouts.refOf(input.repo_id, caller);
    return fleet.atomically(() => fleet.tasks.retitle(repoId, input.task_id, input.title));
  },
  toText: taskLine,
});

const deleteTask = defineOperation({
  name: 'fleet_delete_task',
  description: 'Deletes a task, taking it from its holder, who is told.',
  audience: 'window',
  effect: 'destroys',
  input: { task_id: taskId },
  run(input, { fleet, checkouts }, caller) {
    const { repoId } = checkouts.refOf(input.repo_id, caller);
    return fleet.atomically(() => fleet.tasks.delete(repoId, input.task_id));
  },
  toText: ({ task_id }) => `Deleted ${task_id}.`,
});

const signOff = defineOperation({
  name: 'fleet_sign_off',
  description: "Ends an agent's locks, claims and intents and makes it idle, as its session ends.",
  audience: 'window',
  effect: 'writes',
  // Not `agent_id`, which would hand its waiting notices to a session that is over.
  input: { agent: agentInput.agent_id.describe('The agent that is leaving.') },
  run: ({ repo_id, agent }, { fleet, checkouts }, caller) =>
    fleet.signOff(checkouts.refOf(repo_id, caller).repoId, agent),
  toText: ({ released, withdrawn }) =>
    `Released ${counted(released.length, 'lock')} and ${counted(withdrawn.length, 'intent')}.`,
});

const exportFleet = defineOperation({
  name: 'fleet_export',
  description: "Gives a repository's agents, tasks, locks, alerts and questions: fleet-state.json.",
  audience: 'window',
  effect: 'reads',
  input: {},
  run: (input, { fleet, checkouts }, caller) =>
    exportState(fleet, checkouts.refOf(input.repo_id, caller).repoId),
  toText: (state) => JSON.stringify(state, null, 2),
});

const importFleet = defineOperation({
  name: 'fleet_import',
  description: "Replaces a repository's agents, tasks, locks, alerts and questions with an export.",
  audience: 'window',
  effect: 'destroys',
  input: { state: z.unknown().describe('What fleet_export gave.') },
  run(input, services, caller) {
    const { repoId } = services.checkouts.refOf(input.repo_id, caller);
    const state = readState(input.state);
    const backup = importState(services, services.fleet, repoId, state);
    const { agents, tasks, locks } = state;
    return { agents: agents.length, tasks: tasks.length, locks: locks.length, backup };
  },
  toText: ({ agents, tasks, locks, backup }) =>
    `Imported ${counted(agents, 'agent')}, ${counted(tasks, 'task')} and ` +
    `${counted(locks, 'lock')}. The state before is in ${backup}.`,
});

export const workOperations = [
  addTask,
  claim,
  complete,
  assign,
  editTask,
  deleteTask,
  ...lockOperations,
  signOff,
  exportFleet,
  importFleet,
];
