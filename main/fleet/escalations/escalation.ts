import type { Caller } from '../../platform/registry/operation';
import type { Relay } from '../../sessions';
import type { Severity } from '../claims/intent';
import type { Edit } from '../claims/edits';
import type { Target } from '../claims/targets';
import type { EscalationStatus, Vote } from './referee';

/** A class C, from when it is found until it is decided. */
export interface Escalation {
  serial: number;
  repoId: string;
  branch: string;
  status: EscalationStatus;
  /** Why it has that status. */
  reason: string;
  contested: Target[];
  parties: Party[];
  votes: Vote[];
  createdAt: number;
  decision: Decision | null;
}

/** One agent's side. It is a copy, as the intents and episodes behind it run out. */
export interface Party {
  agentId: string;
  assignment: string;
  intent: string;
  severity: Severity;
  root: string | null;
  /** When its work on the contested symbols began. */
  since: number;
  /** Whether it has recorded an episode on them. */
  recorded: boolean;
  edits: Edit[];
}

export interface Decision {
  resolution: string;
  /** Who proceeds. With none, all read the resolution. */
  winners: string[];
  transport: Caller['transport'] | 'referee';
  /** Set when a person's decision came through an agent. */
  relayed?: Relay;
  time: number;
  /** The latest work that the decision could take into account. */
  lastSerial: number;
}

export type Directive = 'wait' | 'proceed' | 'defer' | 'review';

const ID_PREFIX = 'esc-';

export function escalationId({ serial }: Pick<Escalation, 'serial'>): string {
  return ID_PREFIX + serial;
}

export function serialOf(id: string): number | undefined {
  const serial = Number(id.slice(ID_PREFIX.length));
  return Number.isSafeInteger(serial) && escalationId({ serial }) === id ? serial : undefined;
}

export function agentsOf({ parties }: Pick<Escalation, 'parties'>): string[] {
  return parties.map(({ agentId }) => agentId);
}

export function directiveFor(escalation: Escalation, agentId: string | undefined): Directive {
  const { decision } = escalation;
  if (!decision) return 'wait';
  if (agentId === undefined || !agentsOf(escalation).includes(agentId)) return 'review';
  if (decision.winners.length === 0) return 'review';
  return decision.winners.includes(agentId) ? 'proceed' : 'defer';
}
