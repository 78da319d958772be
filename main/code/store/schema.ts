/** The graph's tables in the index database. Each checkout also has two search tables. */
export const GRAPH_SCHEMA = `
CREATE TABLE checkouts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  repo_id TEXT NOT NULL,
  root TEXT NOT NULL UNIQUE,
  -- 0 until a run has covered every file, and again while a large one is under way.
  complete INTEGER NOT NULL DEFAULT 0,
  -- Rises with each transaction that changes the graph, so that a cache can be keyed by it.
  revision INTEGER NOT NULL DEFAULT 0,
  branch TEXT,
  indexed_commit TEXT,
  indexed_at TEXT
);

-- Skipped files are in the ledger alone.
CREATE TABLE files (
  id INTEGER PRIMARY KEY,
  checkout_id INTEGER NOT NULL,
  path TEXT NOT NULL,
  language TEXT NOT NULL,
  is_test INTEGER NOT NULL,
  -- 1 for a file that is not code. Its symbols are its headings or keys, and have no edges.
  is_text INTEGER NOT NULL,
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
  -- Where its doc comment starts, or else its start_line.
  doc_line INTEGER NOT NULL,
  start_line INTEGER NOT NULL,
  end_line INTEGER NOT NULL,
  signature TEXT NOT NULL,
  doc TEXT NOT NULL,
  exported INTEGER NOT NULL,
  -- 1 for a method that is used like a field.
  is_property INTEGER NOT NULL,
  -- 1 for what the source marks as a test, as Rust's #[cfg(test)] does, whatever its file is.
  in_test INTEGER NOT NULL,
  -- Its index among the symbols in the file's facts.
  position INTEGER NOT NULL,
  -- Of its own lines, without those of the symbols in it.
  text_hash INTEGER NOT NULL,
  -- A search table cannot be renumbered, so a symbol in a copied graph keeps the original's row there.
  copied_from INTEGER,
  search_row INTEGER AS (coalesce(copied_from, id))
);
CREATE INDEX symbols_by_search_row ON symbols (checkout_id, search_row, file_id);
CREATE INDEX symbols_by_file ON symbols (file_id, parent_id);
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

-- The same for "receiver.name" where nothing is called, which queries match to fields.
CREATE TABLE unresolved_accesses (
  checkout_id INTEGER NOT NULL,
  file_id INTEGER NOT NULL,
  source_id INTEGER NOT NULL,
  name TEXT NOT NULL,
  line INTEGER NOT NULL,
  -- "reads" or "writes".
  kind TEXT NOT NULL,
  -- What the receiver is called, or empty.
  receiver TEXT NOT NULL
);
CREATE INDEX unresolved_accesses_by_file ON unresolved_accesses (file_id);
CREATE INDEX unresolved_accesses_by_name ON unresolved_accesses (checkout_id, name);

-- Endpoints, outbound calls and the routers between them. Full paths are put together on reading.
CREATE TABLE http_sites (
  checkout_id INTEGER NOT NULL,
  file_id INTEGER NOT NULL,
  source_id INTEGER NOT NULL,
  line INTEGER NOT NULL,
  role TEXT NOT NULL,
  framework TEXT NOT NULL,
  method TEXT NOT NULL,
  path TEXT NOT NULL,
  -- These two are empty where there is none.
  router TEXT NOT NULL,
  target TEXT NOT NULL
);
CREATE INDEX http_sites_by_file ON http_sites (file_id);
CREATE INDEX http_sites_by_role ON http_sites (checkout_id, role);

-- Each path that the indexer has looked at, and what came of it.
CREATE TABLE ledger (
  checkout_id INTEGER NOT NULL,
  path TEXT NOT NULL,
  stamp TEXT NOT NULL,
  hash TEXT NOT NULL,
  -- Of its facts in parses: the hash, and any language that the settings give the file.
  parse_key TEXT NOT NULL,
  -- Null for a skipped file.
  file_id INTEGER,
  symbol_count INTEGER NOT NULL,
  -- These two are JSON, from the file's facts. The first is null unless the resolver reads the file.
  provides TEXT,
  problems TEXT NOT NULL,
  skip_reason TEXT,
  skip_message TEXT,
  PRIMARY KEY (checkout_id, path)
) WITHOUT ROWID;
CREATE INDEX ledger_skipped ON ledger (checkout_id, path) WHERE skip_reason IS NOT NULL;
CREATE INDEX ledger_by_parse ON ledger (parse_key);

-- A file without a row here is waiting to be resolved.
CREATE TABLE resolutions (
  file_id INTEGER PRIMARY KEY,
  edge_count INTEGER NOT NULL,
  -- The keys that resolving it looked up, as sorted 32-bit numbers.
  reads BLOB NOT NULL
);

-- What files were before recent saves, while something that those saves broke is still broken.
CREATE TABLE baselines (
  checkout_id INTEGER NOT NULL,
  step INTEGER NOT NULL,
  path TEXT NOT NULL,
  facts BLOB,
  UNIQUE (checkout_id, step, path)
);

-- Encoded facts, by the hash of path and content. Worktrees and branches share them.
CREATE TABLE parses (
  parse_key TEXT NOT NULL UNIQUE,
  facts BLOB NOT NULL
);
`;
