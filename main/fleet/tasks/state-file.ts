import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { writeAtomically } from '../../platform/atomic-write';
import { CairnError } from '../../platform/errors';
import type { Platform } from '../../platform/platform';
import { clipped } from '../../platform/wording';
import type { Fleet } from '../fleet';
import { DEFAULT_POOL } from '../pool';
import { claimOf, collide, lockOf } from '../claims/locks';
import { agentRecord, lockRecord, messageRecord, taskRecord } from '../store/records';
import type { Lock, Message, Task } from '../store/records';

const VERSION = 1;

const stateSchema = z.object({
  version: z.literal(VERSION),
  agents: z.array(agentRecord),
  tasks: z.array(taskRecord),
  locks: z.array(lockRecord),
  alerts: z.array(messageRecord),
  decisions: z.array(messageRecord),
});

/** The content of `fleet-state.json`. */
export type FleetState = z.output<typeof stateSchema>;

export function exportState(fleet: Fleet, repoId: string): FleetState {
  const { roster, tasks, messages } = fleet;
  const sent = (kind: Message['kind']) =>
    messages.table.all(repoId, { kind }).map(({ kind, ...message }) => message);
  return {
    version: VERSION,
    agents: roster.all(repoId),
    tasks: tasks.table.all(repoId),
    locks: fleet.locksIn(repoId).map(lockOf),
    alerts: sent('alert'),
    decisions: sent('decision'),
  };
}

/** Replaces a repository's state, all or nothing. Gives the path of a copy of what it replaced. */
export function importState(
  { home }: Pick<Platform, 'home'>,
  fleet: Fleet,
  repoId: string,
  state: FleetState,
): string {
  const { roster, tasks, claims, work, messages, journal } = fleet;
  const before = exportState(fleet, repoId);
  const backup = backupPathOf(home, repoId);
  mkdirSync(home.backups, { recursive: true });
  writeAtomically(backup, JSON.stringify(before, null, 2));

  const kept = new Set(state.locks.map(grantOf));
  fleet.atomically(() => {
    for (const lock of fleet.locksIn(repoId)) {
      if (!kept.has(grantOf(lockOf(lock)))) claims.revoke(lock, "the fleet's state was replaced.");
    }
    fleet.clear(repoId);
    for (const agent of state.agents) roster.save(repoId, agent);
    for (const task of state.tasks) tasks.table.put(repoId, task);
    for (const lock of state.locks) {
      work.put({
        ...claimOf(repoId, lock),
        source: 'lock',
        createdAt: Date.parse(lock.acquired_at),
      });
    }
    for (const alert of state.alerts) messages.add(repoId, { ...alert, kind: 'alert' });
    for (const asked of state.decisions) messages.add(repoId, { ...asked, kind: 'decision' });
    journal.note({ repoId, branch: DEFAULT_POOL }, 'import', "The fleet's state was imported");
  });
  return backup;
}

export function backupPathOf(home: Platform['home'], repoId: string): string {
  return join(home.backups, `fleet-state-${encodeURIComponent(repoId)}.json`);
}

export function readState(given: unknown): FleetState {
  const { data, error } = stateSchema.safeParse(given);
  const issue = error?.issues[0];
  const fault = data
    ? contradictionsIn(data).next().value
    : `${z.core.toDotPath(issue?.path ?? [])}: ${issue?.message}`;
  if (data && !fault) return data;
  throw new CairnError(
    'invalid_params',
    `The fleet's state is damaged, so nothing was imported. ${clipped(fault ?? '', 300)}`,
    `Give what \`cairn fleet export\` wrote: {version: ${VERSION}, agents, tasks, locks, alerts, decisions}.`,
    { field: 'state' },
  );
}

function* contradictionsIn(state: FleetState): Generator<string, undefined> {
  const { agents, tasks, locks, alerts, decisions } = state;
  const agentIds = agents.map(({ agent_id }) => agent_id);
  const taskIds = tasks.map(({ task_id }) => task_id);
  const messageIds = [...alerts, ...decisions].map(({ id }) => id);
  for (const ids of [agentIds, taskIds, messageIds]) {
    const seen = new Set<string>();
    for (const id of ids) {
      if (seen.has(id)) yield `${id} is listed twice.`;
      seen.add(id);
    }
  }

  const byId = new Map(tasks.map((task) => [task.task_id, task]));
  const grants = new Set(locks.map(grantOf));
  for (const task of tasks) {
    const { task_id, branch, agent_id, after } = task;
    const isLocked = grants.has(grantOf({ kind: 'task', resource: task_id, branch, agent_id }));
    if (after && !byId.has(after)) yield `${task_id} comes after ${after}, which is not listed.`;
    if (waitsForEver(task, byId)) yield `${task_id} waits for tasks that wait for each other.`;
    if (task.status === 'claimed' && !isLocked) yield `${task_id} is claimed without its lock.`;
  }

  for (const [index, lock] of locks.entries()) {
    const { resource, agent_id } = lock;
    if (!agentIds.includes(agent_id))
      yield `${resource} is held by ${agent_id}, who is not listed.`;
    if (lock.kind === 'task' && !byId.has(resource)) yield `The task ${resource} is not listed.`;
    const isRival = (other: Lock): boolean => collide(claimOf('', other), claimOf('', lock));
    if (locks.slice(0, index).some(isRival)) yield `Two agents hold ${resource}.`;
  }
}

function waitsForEver(first: Task, tasks: ReadonlyMap<string, Task>): boolean {
  let task: Task | undefined = first;
  for (let steps = 0; task && steps <= tasks.size; steps++) task = tasks.get(task.after ?? '');
  return task !== undefined;
}

function grantOf(
  lock: Pick<Lock, 'kind' | 'resource' | 'branch'> & Pick<Task, 'agent_id'>,
): string {
  return JSON.stringify([lock.kind, lock.resource, lock.branch, lock.agent_id]);
}
