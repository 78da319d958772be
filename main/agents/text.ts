import { counted } from '../platform/wording';
import type { AgentOutcome, Outcome } from './connect';

export const ALLOW_READS_OFFER =
  "Unless you have allowed them, it asks before each of Cairn's tools, and refuses when unattended. `cairn connect --allow-reads` allows those that only read.";

export function outcomeText({ results, dry_run }: Outcome): string {
  if (results.length === 0) return 'No agent is connected there.';
  const closing = dry_run ? ['This was a dry run: nothing was written.'] : [];
  return [...results.flatMap(agentLines), ...closing].join('\n');
}

function agentLines({ title, changes, problems, ...outcome }: AgentOutcome): string[] {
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
    ...(outcome.next_step ? [outcome.next_step] : []),
    ...(outcome.can_allow_reads ? [ALLOW_READS_OFFER] : []),
  ];
  return [`${title}: ${summary}`, ...lines.map((line) => `  ${line}`)];
}
