/** What the grammar cannot parse, and a stand-in that leaves the rest of the line as it is. */
const REWRITES: [RegExp, string][] = [
  // It takes conditionals only between whole statements, and both branches are wanted anyway.
  [/^[ \t]*#(if|elseif|else|endif|error|warning)\b.*/gm, ''],
  [/#(un)?available\([^)\n]*\)/g, 'true'],
  [/#(?=\w+\(|(?:file\w*|function|line|column|isolation|Preview)\b)/g, '_'],
  [/(?<=: |-> )sending (?=[\w@([])/g, ''],
  [/\bnonisolated\(\w+\)/g, 'nonisolated'],
  [/(?<=\(|: |return )\(\)(?=[,)]|\r?$)/gm, 'Void'],
];

export function withoutNewerSyntax(source: string): string {
  return REWRITES.reduce((text, [pattern, standIn]) => text.replace(pattern, standIn), source);
}
