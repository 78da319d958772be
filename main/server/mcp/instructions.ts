/** What a client shows its model about this server. Some cut it off at 2 KB. */
export const INSTRUCTIONS = `Cairn keeps a live graph of the code on this machine: symbols, calls, imports and types. It follows every save, so answers include the edit you just made. One call often replaces many rounds of grep and reading files.

Workflow
1. Locate: find_symbol when you know a name; find_code for a description, a literal or an error message.
2. Understand: get_symbol_context gives a symbol's callers, callees, types and tests at once. analyze_relationships follows one relation further.
3. Read: get_source_window returns just that symbol's current source.
4. Before you change a symbol: get_impact lists what depends on it and which tests to run.
5. Before you commit: get_diff_impact does the same for your uncommitted work.

If a repository is not indexed, call index_directory once, with its absolute path and wait: true.

Arguments
- Name a symbol by its id from an earlier answer, or as save, Model.save or path/file.py:save. An ambiguous name returns candidates: call again with one of their ids.
- repo_id can usually be left out. If you are asked for it, or you work in a git worktree, pass your working folder's absolute path.
- Lists give their true total. Pass offset or limit for more.

Trust
- A confirmed edge follows from scopes, imports and types. A possible one is a match by name: check its line before you rely on it.
- If code seems to be missing, explain_file says why.`;

export const CORE_INSTRUCTIONS = `${INSTRUCTIONS}

A tool that is not in your list is reached through more_tools.`;
