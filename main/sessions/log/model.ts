import type { Migration } from '../../platform/database/user-db';

export const SESSIONS_MIGRATION: Migration = `
CREATE TABLE sessions (
  -- The client's own.
  session_id TEXT PRIMARY KEY,
  agent TEXT NOT NULL,
  repo_id TEXT NOT NULL,
  -- The worktree and the branch in which it worked last.
  root TEXT NOT NULL,
  branch TEXT,
  title TEXT NOT NULL DEFAULT '',
  started_at INTEGER NOT NULL,
  active_at INTEGER NOT NULL,
  has_ended INTEGER NOT NULL,
  -- Retention counts from here, so that an old session is not dropped as it is imported.
  recorded_at INTEGER NOT NULL,
  is_imported INTEGER NOT NULL,
  warning TEXT
);
CREATE INDEX sessions_by_activity ON sessions (repo_id, active_at);

CREATE TABLE session_turns (
  id INTEGER PRIMARY KEY,
  session_id TEXT NOT NULL,
  turn INTEGER NOT NULL,
  -- Stands for its prompt in a transcript, and is the same in the copy that a fork has.
  origin TEXT UNIQUE,
  started_at INTEGER NOT NULL,
  ended_at INTEGER,
  -- Of the prompt, the answer and what failed, for search.
  stems TEXT NOT NULL,
  prompt TEXT NOT NULL,
  answer TEXT NOT NULL,
  -- JSON: its commands, subagents and commits.
  activity TEXT NOT NULL,
  UNIQUE (session_id, turn)
);

-- What must not be taken from a transcript, as it was forgotten or recording was off. The digest
-- is of a session's id or a turn's origin.
CREATE TABLE session_exclusions (digest TEXT PRIMARY KEY, until INTEGER NOT NULL) WITHOUT ROWID;
`;

/** Times are in ISO 8601. */
export interface SessionRecord {
  session_id: string;
  /** The kind of agent, such as `claude`. */
  agent: string;
  repo_id: string;
  root: string;
  branch: string | null;
  /** The start of its first prompt. */
  title: string;
  started_at: string;
  /** Null while it runs. One that has long been silent is taken to have ended then. */
  ended_at: string | null;
  last_active_at: string;
  turn_count: number;
  /** Set when no hook saw it, so that history does not know its saves. */
  imported?: true;
  /** What was wrong with its transcript. */
  warning?: string;
}

export interface TurnRecord {
  /** From 1. */
  turn: number;
  /** Empty where the client does not tell, as may be the answer. */
  prompt: string;
  answer: string;
  started_at: string;
  /** Null until the agent has answered, or the next prompt has come. */
  ended_at: string | null;
  commands: CommandRecord[];
  subagents: { id: string; type?: string; task?: string }[];
  commits: { commit: string; subject: string }[];
}

export interface CommandRecord {
  /** The client's id for the call. */
  id?: string;
  command: string;
  outcome: 'succeeded' | 'failed' | 'unknown';
  exit_code?: number;
  is_test: boolean;
  /** The few lines of its output that say why it failed. */
  failure?: string;
  /** When it ended. */
  at: string;
  /** Set when a file was edited since the command before it. */
  after_edit?: true;
  subagent_id?: string;
}

declare module '../../platform/events' {
  interface EventMap {
    /** A session's record has grown, or is gone. Without an id, many have. */
    session_changed: { repo_id: string; session_id?: string };
  }
}
