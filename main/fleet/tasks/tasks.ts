import { isoNow } from '../../platform/clock';
import { CairnError } from '../../platform/errors';
import type { Platform } from '../../platform/platform';
import { clipped } from '../../platform/wording';
import type { Pool } from '../pool';
import type { Journal } from '../store/journal';
import type { Claims } from '../claims/claims';
import { claimOf } from '../claims/locks';
import type { Work } from '../claims/work';
import { taskRecord, type Task } from '../store/records';
import type { Roster } from '../agents/roster';
import { Table } from '../store/table';
import { plainLine, someOf } from '../wording';

interface NewTask {
  title: string;
  task_id?: string;
  for?: string;
  after?: string;
}

/** The shared list and the agents' queues. A task is claimed for as long as its lock is held. */
export class Tasks {
  readonly table: Table<Task>;

  /** A new task must not get the id of one that an agent may still believe it holds. */
  private readonly deleted = new Set<string>();

  constructor(
    private readonly platform: Platform,
    private readonly roster: Roster,
    private readonly journal: Journal,
    private readonly claims: Claims,
  ) {
    this.table = new Table(platform.userDb, 'fleet_tasks');
    claims.listeners.push(this);
  }

  add(pool: Pool, given: NewTask): Task {
    const { repoId, branch } = pool;
    const task_id = given.task_id ?? this.freshId(repoId);
    if (this.table.find(repoId, { task_id })) {
      const fix = {
        agent: 'Give another "task_id", or leave it out to get a new one.',
        window: 'Choose another id.',
      };
      throw new CairnError('conflict', `There is a task ${task_id} already.`, fix);
    }
    if (given.after !== undefined) this.require(repoId, given.after);
    const updated_at = isoNow(this.platform.clock);
    const fresh = { task_id, branch, status: 'open', agent_id: null, updated_at };
    const task = taskRecord.parse({ ...given, ...fresh });
    this.table.put(repoId, task);
    if (task.for) this.tellOwner(pool, task, task.for);
    this.note(repoId, task, `${task_id} was added${task.for ? ` for ${task.for}` : ''}`);
    return task;
  }

  /** Moves a task to an agent's queue, or with null to the shared list. Its holder loses it. */
  assign(repoId: string, taskId: string, agentId: string | null): Task {
    this.requireUnfinished(repoId, taskId);
    const held = this.lockOn(repoId, taskId);
    if (agentId) this.roster.require(repoId, agentId);
    const owner = agentId ?? 'the shared list';
    if (held && held.agentId !== agentId) this.claims.revoke(held, `it went to ${owner}.`);
    const task = this.table.put(repoId, { ...this.require(repoId, taskId), for: agentId });
    if (agentId) this.tellOwner({ repoId, branch: task.branch }, task, agentId);
    this.note(repoId, task, `${taskId} went to ${owner}`);
    return task;
  }

  /** Gives a task another title, and tells the agent that holds it or has it in its queue. */
  retitle(repoId: string, taskId: string, title: string): Task {
    const task = this.table.put(repoId, { ...this.requireUnfinished(repoId, taskId), title });
    this.tell(repoId, task.agent_id ?? task.for, `${taskId} now reads: ${plainLine(title, 200)}`);
    this.note(repoId, task, `${taskId} was edited`);
    return task;
  }

  /** Tasks that came after it now come after what it came after. */
  delete(repoId: string, taskId: string): Task {
    const task = this.require(repoId, taskId);
    const held = this.lockOn(repoId, taskId);
    if (held) this.claims.revoke(held, 'the task was deleted. Stop work on it.');
    else if (task.status === 'open') this.tell(repoId, task.for, `${taskId} was deleted.`);
    for (const next of this.table.all(repoId, { after: taskId })) {
      this.table.put(repoId, { ...next, after: task.after });
    }
    this.table.delete(repoId, { task_id: taskId });
    this.deleted.add(`${repoId} ${taskId}`);
    this.note(repoId, task, `${taskId} was deleted`);
    return task;
  }

  lock(repoId: string, agent_id: string, { task_id, branch }: Task, lease_seconds?: number): Work {
    const lock = { kind: 'task', resource: task_id, branch, agent_id, lease_seconds } as const;
    return this.claims.take(claimOf(repoId, lock)).claim;
  }

  claim(repoId: string, agentId: string, taskId: string): Task {
    const task = this.requireUnfinished(repoId, taskId);
    this.requireOpenTo(repoId, task, agentId);
    this.lock(repoId, agentId, task);
    const agent = this.roster.require(repoId, agentId);
    const work = { task_id: taskId, progress: task.progress, blocked_on: null };
    this.roster.save(repoId, { ...agent, ...work, status: 'active' });
    if (task.agent_id === agentId) return task;
    this.note(repoId, task, `${agentId} claimed ${taskId}`);
    return this.move(repoId, task, { status: 'claimed', agent_id: agentId });
  }

  complete(repoId: string, agentId: string, taskId: string): Task {
    const found = this.require(repoId, taskId);
    this.roster.require(repoId, agentId);
    if (found.status === 'completed' && found.agent_id === agentId) return found;
    this.requireOpenTo(repoId, this.requireUnfinished(repoId, taskId), agentId);
    // Taking it refuses another agent's task, and lets one be completed that nobody claimed.
    this.claims.end([this.lock(repoId, agentId, found)]);
    const task = this.move(repoId, found, { status: 'completed', agent_id: agentId, progress: 1 });
    this.turnToOtherWork(repoId, agentId);
    this.note(repoId, task, `${agentId} completed ${taskId}`);
    for (const next of this.table.all(repoId, { after: taskId, status: 'open' })) {
      this.tell(repoId, next.for, `${taskId} is completed, so you can claim ${next.task_id}.`);
    }
    return task;
  }

  /** Saying the same figure again is no progress. */
  report(repoId: string, task: Task, progress: number): void {
    if (task.progress !== progress) this.move(repoId, task, { progress });
  }

  /** Puts a task whose lock has gone back on its list, with the progress that it had. */
  ended({ repoId, lock }: Work): void {
    if (lock?.kind !== 'task') return;
    const task = this.table.find(repoId, { task_id: lock.resource, status: 'claimed' });
    if (!task?.agent_id) return;
    this.move(repoId, task, { status: 'open', agent_id: null });
    const agent = this.roster.find(repoId, task.agent_id);
    if (agent?.task_id !== task.task_id) return;
    this.roster.save(repoId, { ...agent, task_id: null, progress: null });
  }

  /** The open tasks that an agent can claim now: its own queue first, then its pool's list. */
  readyFor({ repoId, branch }: Pool, agentId: string): Task[] {
    const own = this.table.all(repoId, { status: 'open', for: agentId });
    const shared = this.table.all(repoId, { status: 'open', for: null, branch });
    return [...own, ...shared].filter((task) => !this.isWaiting(repoId, task));
  }

  isWaiting(repoId: string, { after }: Task): boolean {
    return after !== null && !this.table.find(repoId, { task_id: after, status: 'completed' });
  }

  require(repoId: string, taskId: string): Task {
    const task = this.table.find(repoId, { task_id: taskId });
    if (task) return task;
    const unfinished = this.table.all(repoId).filter(({ status }) => status !== 'completed');
    const ids = someOf(unfinished.map(({ task_id }) => task_id));
    throw new CairnError('not_found', `There is no task "${clipped(taskId, 80)}".`, {
      agent: `Give a task's ID, or add it with fleet_add_task. Unfinished: ${ids}.`,
    });
  }

  private requireUnfinished(repoId: string, taskId: string): Task {
    const task = this.require(repoId, taskId);
    if (task.status !== 'completed') return task;
    throw refusal(`${taskId} was completed by ${task.agent_id}.`, { holder: task.agent_id });
  }

  private requireOpenTo(repoId: string, task: Task, agentId: string): void {
    if (task.for && task.for !== agentId) {
      throw refusal(`${task.task_id} is in the queue of ${task.for}.`, { holder: task.for });
    }
    if (this.isWaiting(repoId, task)) {
      const message = `${task.task_id} comes after ${task.after}, which is not completed.`;
      throw refusal(message, { after: task.after });
    }
  }

  private turnToOtherWork(repoId: string, agentId: string): void {
    const other = this.table.find(repoId, { agent_id: agentId, status: 'claimed' });
    this.roster.save(repoId, {
      ...this.roster.require(repoId, agentId),
      status: other ? 'active' : 'idle',
      task_id: other?.task_id ?? null,
      progress: other?.progress ?? null,
      blocked_on: null,
    });
  }

  private tellOwner(pool: Pool, { task_id, title }: Task, agentId: string): void {
    this.roster.expect(pool, agentId);
    this.tell(pool.repoId, agentId, `${task_id} is in your queue: ${plainLine(title, 200)}`);
  }

  private tell(repoId: string, agentId: string | null, text: string): void {
    if (agentId) this.platform.notices.post({ agentId, repoId, kind: 'task', text });
  }

  private lockOn(repoId: string, taskId: string): Work | undefined {
    return this.claims
      .all({ repoId })
      .find(({ lock }) => lock?.kind === 'task' && lock.resource === taskId);
  }

  private freshId(repoId: string): string {
    let id = this.table.freeId(repoId, 'task_id', 'T');
    while (this.deleted.has(`${repoId} ${id}`)) id = `T${BigInt(id.slice(1)) + 1n}`;
    return id;
  }

  private move(repoId: string, task: Task, change: Partial<Task>): Task {
    const updated_at = isoNow(this.platform.clock);
    return this.table.put(repoId, { ...task, ...change, updated_at, stalled_at: null });
  }

  private note(repoId: string, { branch, title }: Task, text: string): void {
    this.journal.note({ repoId, branch }, 'task', `${text}: ${title}`);
  }
}

function refusal(message: string, details: Record<string, unknown>): CairnError {
  const fix = {
    agent: 'Pick another task. fleet_briefing lists those that are open to you.',
    window: 'Pick another task.',
  };
  return new CairnError('conflict', message, fix, details);
}
