import type { Migration } from '../../platform/database/user-db';

/** `records.ts` describes the rows. Their times are ISO 8601, as in answers and exports. */
export const FLEET_MIGRATION: Migration = `
CREATE TABLE fleet_agents (
  repo_id TEXT NOT NULL,
  agent_id TEXT NOT NULL,
  branch TEXT NOT NULL,
  status TEXT NOT NULL,
  task_id TEXT,
  progress REAL,
  blocked_on TEXT,
  wake_url TEXT,
  last_call_at TEXT,
  stalled_at TEXT,
  wake_attempts INTEGER NOT NULL,
  woken_at TEXT,
  PRIMARY KEY (repo_id, agent_id)
);

CREATE TABLE fleet_tasks (
  repo_id TEXT NOT NULL,
  task_id TEXT NOT NULL,
  branch TEXT NOT NULL,
  title TEXT NOT NULL,
  status TEXT NOT NULL,
  agent_id TEXT,
  "for" TEXT,
  "after" TEXT,
  progress REAL NOT NULL,
  updated_at TEXT NOT NULL,
  stalled_at TEXT,
  PRIMARY KEY (repo_id, task_id)
);

CREATE TABLE fleet_locks (
  repo_id TEXT NOT NULL,
  branch TEXT NOT NULL,
  kind TEXT NOT NULL,
  resource TEXT NOT NULL,
  agent_id TEXT NOT NULL,
  acquired_at TEXT NOT NULL,
  lease_seconds REAL,
  PRIMARY KEY (repo_id, branch, kind, resource)
);

CREATE TABLE fleet_messages (
  repo_id TEXT NOT NULL,
  id TEXT NOT NULL,
  kind TEXT NOT NULL,
  branch TEXT NOT NULL,
  agent_id TEXT NOT NULL,
  text TEXT NOT NULL,
  created_at TEXT NOT NULL,
  answer TEXT,
  answered_at TEXT,
  PRIMARY KEY (repo_id, id)
);

CREATE TABLE fleet_journal (
  repo_id TEXT NOT NULL,
  id INTEGER NOT NULL,
  branch TEXT NOT NULL,
  kind TEXT NOT NULL,
  text TEXT NOT NULL,
  timestamp TEXT NOT NULL,
  PRIMARY KEY (repo_id, id)
);

-- When Cairn was running and the machine awake, in milliseconds since the epoch.
CREATE TABLE fleet_uptime (
  began INTEGER PRIMARY KEY,
  ended INTEGER NOT NULL
);
`;
