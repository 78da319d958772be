import { counted } from '../platform/wording';
import type { AgentOutcome, Outcome } from './connect';

export function outcomeText({ results, dry_run }: Outcome): string {
  if (results.length === 0) return 'No agent is connected there.';
  const closing = dry_run ? ['This was a dry run: nothing was written.'] : [];
  return [...results.flatMap(agentLines), ...closing].join('\n');
}

function agentLines({ title, changes, problems, next_step }: AgentOutcome): string[] {
  const summary = changes.length > 0 ? counted(changes.length, 'file') : 'nothing to change';
  const lines = [
    ...changes.flatMap(({ file, change, diff = '' }) => [
      `${change} ${file}`,
      ...diff
        .split('\n')
        .filter((line) => /^[+-]/.test(line))
        .map((line) => `  ${line}`),
    ]),
    ...problems.map(({ message, fix }) => `${message} ${fix}`),
    ...(next_step ? [next_step] : []),
  ];
  return [`${title}: ${summary}`, ...lines.map((line) => `  ${line}`)];
}
