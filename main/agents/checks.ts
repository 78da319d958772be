/** One line of `cairn doctor`. A `note` is no failure. */
export interface Check {
  name: string;
  status: 'ok' | 'note' | 'failed';
  message: string;
  fix?: string;
}

export function checksText(checks: Check[]): string {
  const lines = checks.flatMap(({ name, status, message, fix }) => [
    `${status.padEnd(7)}${name}: ${message}`,
    ...(fix ? [`${' '.repeat(7)}${fix}`] : []),
  ]);
  return lines.join('\n');
}
