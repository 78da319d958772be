/** A freedesktop.org entry that runs `command`. */
export function autostartEntry(command: string[]): string {
  const exec = command.map(quoted).join(' ');
  return `[Desktop Entry]\nType=Application\nName=Cairn\nExec=${exec}\nTerminal=false\n`;
}

/** An argument is escaped for the command line, and then again as a value in the file. */
function quoted(argument: string): string {
  const escaped = argument.replace(/["`$\\]/g, '\\$&').replaceAll('%', '%%');
  return `"${escaped.replaceAll('\\', '\\\\').replaceAll('\n', '\\n')}"`;
}
