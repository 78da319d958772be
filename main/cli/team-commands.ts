import { InvalidArgumentError, type Command } from 'commander';
import { examples, JSON_OPTION, ReportedFailure } from './terminal';

export function addTeamCommands(program: Command): void {
  program
    .command('team')
    .description('Work with the memory that a repository shares through git')
    .addHelpText('after', examples('cairn team lint'))
    .command('lint [store]')
    .description('Check .agents/memory. It needs no engine, and prints nothing when all is well')
    .option('--budget <lines>', 'for MEMORY.md (default: memory.indexBudget, or 150)', budgetOf)
    .option(...JSON_OPTION)
    .addHelpText(
      'after',
      examples('cairn team lint', 'cairn team lint ../.agents/memory --budget 100'),
    )
    .action(async (store: string | undefined, options: { budget?: number; json?: boolean }) => {
      const { lintStore } = await import('./team-lint');
      if (!lintStore(store, options)) throw new ReportedFailure();
    });
}

function budgetOf(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1) return Number(text);
  throw new InvalidArgumentError('A budget is a whole number from 1 up.');
}
