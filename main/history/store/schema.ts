import type { Migration } from '../../platform/database/user-db';

export const HISTORY_MIGRATION: Migration = `
CREATE TABLE history_episodes (
  -- Rises as episodes are recorded. Past commits are recorded last, so it does not give their order.
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  repo_id TEXT NOT NULL,
  -- The checkout in which it happened. Null for a commit that was made elsewhere, or earlier.
  root TEXT,
  kind TEXT NOT NULL,
  -- Milliseconds since the epoch.
  time INTEGER NOT NULL,
  -- The order in which episodes happened: microseconds, moved as far as it takes to put a commit
  -- after its parents and after the saves that it holds.
  position INTEGER NOT NULL,
  branch TEXT,
  commit_id TEXT,
  -- Joined by spaces.
  parents TEXT,
  author TEXT,
  agent_id TEXT,
  message TEXT,
  -- Set for a commit that an amend, a rebase or a reset has taken off every branch.
  is_rewritten INTEGER NOT NULL DEFAULT 0,
  -- Set until the last slice of a very large episode is written.
  is_unfinished INTEGER NOT NULL DEFAULT 0,
  reason TEXT
);
CREATE INDEX history_episodes_in_order ON history_episodes (repo_id, position);
CREATE UNIQUE INDEX history_commits ON history_episodes (repo_id, commit_id) WHERE kind = 'commit';
CREATE INDEX history_unfinished ON history_episodes (repo_id) WHERE is_unfinished;

-- What an episode did to one symbol. A removal describes the version that was removed.
CREATE TABLE history_changes (
  id INTEGER PRIMARY KEY,
  episode_id INTEGER NOT NULL,
  repo_id TEXT NOT NULL,
  change TEXT NOT NULL,
  symbol_id TEXT NOT NULL,
  -- Its id before a rename or a move.
  previous_id TEXT,
  -- Shared by all the changes of one symbol, under whatever names.
  lineage TEXT NOT NULL,
  path TEXT NOT NULL,
  name TEXT NOT NULL,
  qualified_name TEXT NOT NULL,
  kind TEXT NOT NULL,
  start_line INTEGER NOT NULL,
  end_line INTEGER NOT NULL,
  signature TEXT NOT NULL,
  signature_changed INTEGER NOT NULL,
  -- 0 when only a symbol inside it changed, as a method does in a class.
  is_own INTEGER NOT NULL,
  ast_hash TEXT,
  previous_ast_hash TEXT,
  shape_hash TEXT NOT NULL,
  version INTEGER,
  previous_version INTEGER,
  reason TEXT,
  -- For a dead end with a reason, the episode that backed it out, as that may expire before it.
  backed_out_by INTEGER
);
CREATE INDEX history_changes_by_episode ON history_changes (episode_id);
CREATE INDEX history_changes_by_symbol ON history_changes (repo_id, symbol_id);
CREATE INDEX history_changes_by_lineage ON history_changes (repo_id, lineage);
CREATE INDEX history_changes_by_previous_id ON history_changes (repo_id, previous_id)
  WHERE previous_id IS NOT NULL;

-- The files that a save wrote, whether or not it changed a symbol.
CREATE TABLE history_saved_files (
  repo_id TEXT NOT NULL,
  path TEXT NOT NULL,
  episode_id INTEGER NOT NULL,
  PRIMARY KEY (repo_id, path, episode_id)
) WITHOUT ROWID;

-- The source of symbols, once for each content, deflated.
CREATE TABLE history_versions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  repo_id TEXT NOT NULL,
  digest TEXT NOT NULL,
  source BLOB NOT NULL,
  UNIQUE (repo_id, digest)
);

-- How far each checkout has been followed.
CREATE TABLE history_checkouts (
  root TEXT PRIMARY KEY,
  repo_id TEXT NOT NULL,
  commit_id TEXT,
  reflog_offset INTEGER NOT NULL,
  -- How many of the latest commits have been asked for, and read.
  commits_read INTEGER NOT NULL DEFAULT 0
);

-- Each file as history last saw it, which is what its next save is compared with.
CREATE TABLE history_files (
  root TEXT NOT NULL,
  path TEXT NOT NULL,
  -- As in the index's ledger.
  hash TEXT NOT NULL,
  -- Its id as a git blob.
  blob TEXT NOT NULL,
  -- Deflated. Null when git has it.
  text BLOB,
  -- Deflated symbols that stand in for the text, while that is half typed or once it is forgotten.
  outline BLOB,
  PRIMARY KEY (root, path)
);
CREATE INDEX history_files_held ON history_files (root) WHERE outline IS NOT NULL;
`;

export const HISTORY_DETAILS_MIGRATION: Migration = `
-- How many lines at the start of source are the comment above the symbol. Null where it was not kept.
ALTER TABLE history_versions ADD COLUMN doc_lines INTEGER;
-- For a removal: the symbols around it, as JSON.
ALTER TABLE history_changes ADD COLUMN surroundings TEXT;
-- Whether a commit was read without blobs that a partial clone lacked. Null where that is not known.
ALTER TABLE history_episodes ADD COLUMN is_partial INTEGER;

CREATE INDEX history_partial ON history_episodes (repo_id) WHERE kind = 'commit' AND is_partial IS NOT 0;
CREATE INDEX history_explained_episodes ON history_episodes (repo_id) WHERE reason IS NOT NULL;
CREATE INDEX history_explained_changes ON history_changes (repo_id) WHERE reason IS NOT NULL;
`;
