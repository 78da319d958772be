/** The tools of the core list that change nothing. `connect` loads no engine, so a test compares them. */
export const READING_TOOLS = [
  'find_code',
  'get_symbol_context',
  'get_impact',
  'get_source_window',
  'find_references',
  'get_diff_impact',
  'get_context',
  'recall',
  'read_memory',
];
