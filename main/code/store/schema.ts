/** The graph's tables in the derived database. Each checkout also has a search table. */
export const GRAPH_SCHEMA = `
CREATE TABLE checkouts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  repo_id TEXT NOT NULL,
  root TEXT NOT NULL UNIQUE
);

CREATE TABLE files (
  id INTEGER PRIMARY KEY,
  checkout_id INTEGER NOT NULL,
  path TEXT NOT NULL,
  language TEXT NOT NULL,
  is_test INTEGER NOT NULL,
  UNIQUE (checkout_id, path)
);

CREATE TABLE symbols (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  checkout_id INTEGER NOT NULL,
  file_id INTEGER NOT NULL,
  -- Unique in its file, and empty for the module.
  key TEXT NOT NULL,
  name TEXT NOT NULL,
  qualified_name TEXT NOT NULL,
  kind TEXT NOT NULL,
  parent_id INTEGER,
  start_line INTEGER NOT NULL,
  end_line INTEGER NOT NULL,
  signature TEXT NOT NULL,
  doc TEXT NOT NULL,
  exported INTEGER NOT NULL
);
CREATE INDEX symbols_by_file ON symbols (file_id);
CREATE INDEX symbols_by_name ON symbols (checkout_id, name COLLATE NOCASE);

-- One row for each site. "contains" is not stored: it is symbols.parent_id.
CREATE TABLE edges (
  -- The file that holds the site.
  file_id INTEGER NOT NULL,
  source_id INTEGER NOT NULL,
  target_id INTEGER NOT NULL,
  kind TEXT NOT NULL,
  line INTEGER NOT NULL,
  confirmed INTEGER NOT NULL
);
CREATE INDEX edges_by_file ON edges (file_id);
CREATE INDEX edges_by_source ON edges (source_id);
CREATE INDEX edges_by_target ON edges (target_id);

-- Calls whose target is unknown. Queries match them to symbols by name, as possible edges, so
-- that adding a method never means resolving every file that calls one of that name.
CREATE TABLE unresolved_calls (
  checkout_id INTEGER NOT NULL,
  file_id INTEGER NOT NULL,
  source_id INTEGER NOT NULL,
  name TEXT NOT NULL,
  line INTEGER NOT NULL,
  -- 1 for "receiver.name()", 0 for a bare "name()".
  has_receiver INTEGER NOT NULL
);
CREATE INDEX unresolved_calls_by_file ON unresolved_calls (file_id);
CREATE INDEX unresolved_calls_by_name ON unresolved_calls (checkout_id, name);
`;
