/** The tools of the core list that change nothing. `connect` loads no engine, so a test compares them. */
export const READING_TOOLS = [
  'find_code',
  'get_symbol_context',
  'find_symbol',
  'get_impact',
  'get_source_window',
  'analyze_relationships',
  'get_diff_impact',
  'get_file_outline',
  'get_episode_replay',
  'get_context',
  'recall',
  'read_memory',
  'orient',
  'list_indexed_repositories',
];
