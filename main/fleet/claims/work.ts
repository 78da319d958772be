import type { Edit } from './edits';
import type { Gravity } from './intent';
import type { Target } from './targets';

export type ConflictClass = 'A' | 'B' | 'C';

export interface Call {
  from: Target;
  to: Target;
}

/** All that the class of a conflict depends on. */
export interface Footprint {
  gravity: Gravity;
  targets: Target[];
  /** The confirmed calls into the targets. Kept only for destructive work. */
  callers: Call[];
  /** What the targets are confirmed to call. */
  callees: Target[];
}

/** What an agent says that it will do, or has done. */
export interface Work extends Footprint {
  /** Rises with each, so the lower came first. */
  serial: number;
  source: 'intent' | 'episode';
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
}

export function idOf({ source, serial }: Work): string {
  return `${source}-${serial}`;
}
