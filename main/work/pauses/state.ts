declare module '../../platform/events' {
  interface EventMap {
    session_paused: PauseEvent;
    /** A piece of work has come to an end, for now or for good. */
    task_completed: PauseEvent;
    /** A state was saved, resumed or deleted. */
    paused_work_changed: { repo_id?: string };
  }
}

interface PauseEvent extends Pick<WorkState, 'skill' | 'phase' | 'repo_id' | 'agent_id'> {
  path: string;
}

/** What a `STATE.md` holds. */
export interface WorkState extends Seen {
  skill: string;
  phase: string | number;
  phase_detail: string;
  timestamp: string;
  project_dir?: string;
  git_branch?: string;
  git_commit?: string;
  context: string;
  decisions: string[];
  open_questions: string[];
  next_step: string;
  artifacts: Artifact[];
}

/** What Cairn adds by itself. A file from another tool has none of it. */
export interface Seen {
  repo_id?: string;
  agent_id?: string;
  /** The plan that was under way. */
  plan_id?: string;
  /** The latest episode of the save history. */
  history_cursor?: number;
  worktrees?: string[];
  /** Each symbol that differed from `git_commit`, with a hash of its text, or `deleted`. */
  uncommitted_symbols?: Record<string, string>;
}

export interface Artifact {
  path: string;
  /** When the work was paused. */
  exists: boolean;
}

export interface SavedState extends WorkState {
  state_id: string;
  path: string;
}
