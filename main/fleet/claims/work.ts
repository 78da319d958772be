import type { Lock } from '../store/records';
import type { Edit } from './edits';
import type { Severity } from './intent';
import type { Target } from './targets';

export type ConflictClass = 'A' | 'B' | 'C';

export interface Call {
  from: Target;
  to: Target;
}

/** All that the class of a conflict depends on. */
export interface Footprint {
  severity: Severity;
  targets: Target[];
  /** The confirmed calls into the targets. Kept only for destructive work. */
  callers: Call[];
  /** What the targets are confirmed to call. */
  callees: Target[];
}

/** What an agent claims, by an intent or a lock, or has done. */
export interface Work extends Footprint {
  /** Rises with each, so the lower came first. */
  serial: number;
  source: 'intent' | 'lock' | 'episode';
  repoId: string;
  branch: string;
  agentId: string;
  /** As `readIntent` spells it. */
  intent: string;
  assignment: string;
  /** The worktree that the agent's call pointed to, if it pointed to one. */
  root: string | null;
  createdAt: number;
  /** For an episode: the saves that it accounts for, and the class that it was given. */
  edits: Edit[];
  conflictClass?: ConflictClass;
  /** Set for an episode that nobody recorded: the session whose saves it stands for. */
  session?: string;
  /** A lock on a task has no targets. Without `leaseSeconds`, a lock follows the setting. */
  lock?: Pick<Lock, 'kind' | 'resource'> & { leaseSeconds?: number };
}

export type Declaration = Omit<Work, 'serial' | 'source' | 'createdAt'>;

export function idOf({ source, serial }: Work): string {
  return `${source}-${serial}`;
}
