/** These would lead a test out of its scratch home, to this machine's own agent config. */
export function forgetAgentFolders() {
  const names = ['CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'COPILOT_HOME', 'GEMINI_CLI_HOME'];
  for (const name of [...names, 'XDG_CONFIG_HOME']) delete process.env[name];
}
