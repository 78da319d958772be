import { z } from 'zod';
import { DEFAULT_POOL } from '../pool';
import { wakeUrl } from '../wake-url';

// One description serves the tables, the answers and `fleet-state.json`.

const name = z.string().min(1).max(200);
const time = z.iso.datetime({ error: 'Give a time in UTC, such as 2030-01-31T12:00:00Z.' });
const branch = z.string().max(200).default(DEFAULT_POOL);

export const MAX_PROSE_LENGTH = 10_000;

export const taskId = z.string().trim().min(1).max(200);
export const resource = z.string().trim().min(1).max(1000);
export const prose = z.string().trim().min(1).max(MAX_PROSE_LENGTH);
export const progress = z.number().min(0).max(1);
export const agentStatus = z.enum(['active', 'idle', 'blocked']);
export const leaseSeconds = z.number().min(1).max(604_800);

function orNull<Value extends z.ZodType>(value: Value): z.ZodDefault<z.ZodNullable<Value>> {
  return value.nullable().default(null);
}

export const agentRecord = z.object({
  agent_id: z.string().min(1),
  /** The pool that it named last. */
  branch,
  status: agentStatus,
  task_id: orNull(taskId),
  progress: orNull(progress),
  blocked_on: orNull(prose),
  wake_url: orNull(wakeUrl),
  /** Null for an agent that was given a task and has yet to call. */
  last_call_at: orNull(time),
  stalled_at: orNull(time),
  /** Since it stalled. */
  wake_attempts: z.int().min(0).default(0),
  woken_at: orNull(time),
});

export const taskRecord = z.object({
  task_id: taskId,
  branch,
  title: prose,
  status: z.enum(['open', 'claimed', 'completed']),
  /** Who holds it, or completed it. */
  agent_id: orNull(name),
  /** Whose queue it is in. Null is the shared list. */
  for: orNull(name),
  after: orNull(taskId),
  progress: progress.default(0),
  /** When its status or progress last moved. */
  updated_at: time,
  stalled_at: orNull(time),
});

export const lockRecord = z.object({
  resource,
  kind: z.enum(['task', 'path', 'symbol']),
  branch,
  agent_id: name,
  acquired_at: time,
  /** Null follows the setting. */
  lease_seconds: orNull(leaseSeconds),
});

export const messageRecord = z.object({
  id: name,
  branch,
  agent_id: name,
  text: prose,
  created_at: time,
  answer: orNull(prose),
  /** Set without an answer when a person dismissed it. */
  answered_at: orNull(time),
});

export type Agent = z.output<typeof agentRecord>;
export type Task = z.output<typeof taskRecord>;
export type Lock = z.output<typeof lockRecord>;
export type Message = z.output<typeof messageRecord> & { kind: 'alert' | 'decision' };
