import { clipped, counted, percent, series } from '../platform/wording';
import type { Agent, Lock, Message, Task } from './store/records';

const NAMES_LISTED = 15;

/** `45 seconds`, `20 minutes`, `2 hours`. */
export function spanOf(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds < 120) return counted(seconds, 'second');
  if (seconds < 7170) return counted(Math.round(seconds / 60), 'minute');
  return counted(Math.round(seconds / 3600), 'hour');
}

export function someOf(names: readonly string[]): string {
  const short = names.map((name) => clipped(name, 80));
  return series(short, NAMES_LISTED) || 'none';
}

/** An agent's words must not pass for further lines of an answer. */
export function plainLine(text: string, length: number): string {
  return clipped(text.replace(/[\s\p{Cc}]+/gu, ' '), length);
}

export function agentLine({ agent_id, status, ...agent }: Agent): string {
  return joined(
    `${agent_id}: ${status}`,
    agent.stalled_at && '(stalled)',
    agent.task_id && `on ${agent.task_id}`,
    agent.progress !== null && percent(agent.progress),
    agent.blocked_on && `waits for: ${agent.blocked_on}`,
    labelOf(agent),
  );
}

export function taskLine(task: Task): string {
  const details = [
    task.agent_id ? `${task.status} by ${task.agent_id}` : task.for && `for ${task.for}`,
    task.status === 'claimed' && percent(task.progress),
    task.stalled_at && 'stalled',
    task.status === 'open' && task.after && `after ${task.after}`,
  ].filter(Boolean);
  const state = details.length > 0 && `(${details.join(', ')})`;
  return joined(task.task_id, state, task.title, labelOf(task));
}

export function lockLine(lock: Lock): string {
  return joined(`${lock.resource}: ${lock.agent_id}`, labelOf(lock));
}

export function messageLine({ id, agent_id, text }: Message): string {
  return `${id} from ${agent_id}: ${text}`;
}

function labelOf({ branch }: { branch: string }): string {
  return branch && `[${branch}]`;
}

function joined(...parts: (string | false | null)[]): string {
  return parts.filter(Boolean).join(' ');
}
