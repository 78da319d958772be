import type { Caller } from '../../platform/registry/operation';
import type { Relay } from '../../sessions';
import type { Size } from './approval';

declare module '../../platform/events' {
  interface EventMap {
    plan_changed: { plan_id: string; repo_id?: string; status: PlanStatus | 'deleted' };
  }
}

export type PlanStatus = 'pending' | 'approved' | 'denied' | 'halted' | 'stopped' | 'completed';

export interface Step {
  number: number;
  description: string;
  files: string[];
  verify?: string;
  status: 'todo' | 'started' | 'done' | 'failed' | 'skipped';
  /** The description that a reply replaced. */
  replaces?: string;
  note?: string;
}

export interface Answer {
  reply: string;
  door: Caller['transport'];
  /** Set when it came through an agent. */
  relayed?: Relay;
  timestamp: string;
  /** The plan's status after it. */
  status: PlanStatus;
}

export interface Plan {
  plan_id: string;
  title: string;
  size: Size;
  route?: string;
  status: PlanStatus;
  steps: Step[];
  /** Kept from the first reply that changes them until the plan is approved. */
  proposed_steps?: Step[];
  answers: Answer[];
  /** What the person changed, and what the agent decided on the way. */
  decisions: string[];
  /** Set while the last reply was not understood. */
  question?: string;
  repo_id?: string;
  /** The checkout that it was proposed in. */
  root?: string;
  agent_id?: string;
  session_id?: string;
  created_at: string;
  updated_at: string;
}

export const CHOICES = ['fix', 'skip', 'stop'] as const;
export type Choice = (typeof CHOICES)[number];

export const OPEN_STATUSES: readonly PlanStatus[] = ['pending', 'approved', 'halted'];

export function isFinished({ status }: Step): boolean {
  return status === 'done' || status === 'skipped';
}

/** Whether a reply has changed its steps, and nobody has approved the result yet. */
export function isChanged({ status, decisions }: Plan): boolean {
  return status === 'pending' && decisions.length > 0;
}
