import { isAbsolute } from 'node:path';
import type { Command } from 'commander';
import { CairnError } from '../platform/errors';
import { gitLocationAt } from '../platform/git/location';
import { upwardsFrom } from '../platform/paths';
import { counted, series } from '../platform/wording';
import { repoIdFrom } from './query-commands';
import {
  connect,
  examples,
  JSON_OPTION,
  printable,
  printJson,
  printText,
  REPO_OPTION,
  ReportedFailure,
  workingFolder,
  type OutputOptions,
} from './terminal';

interface CheckOptions extends OutputOptions {
  base?: string;
  with?: string;
  repo?: string;
}

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('List the uses that your work has broken, and exit with 1 if one is confirmed')
    .option('--base <revision>', 'all work since this revision (default: uncommitted work)')
    .option('--with <branch>', 'also what merging this branch, or its worktree, would break')
    .option(...REPO_OPTION)
    .option(...JSON_OPTION)
    .addHelpText(
      'after',
      examples('cairn check', 'cairn check --base origin/main', 'cairn check --with other-branch'),
    )
    .action(check);
}

async function check({ base, with: other, repo, json }: CheckOptions): Promise<void> {
  const engine = await connect();
  // Named outright, since the only indexed repository must not answer for another folder.
  const repo_id = repoIdFrom(repo) ?? workingFolder();
  const ask = () => engine.invoke('check_changes', { repo_id, base, with: other });
  const result = await ask().catch(async (error: unknown) => {
    // In CI nothing has been indexed yet.
    const isNew = error instanceof CairnError && /^not_(indexed|found)$/.test(error.code);
    const path = repo_id && gitRootOf(repo_id);
    if (!isNew || !path) throw error;
    await engine.invoke('index_directory', { path, wait: true });
    return ask();
  });

  const {
    lines,
    on_merge: [merge],
  } = result;
  const broken = [...result.broken, ...(merge?.broken ?? [])];
  const unchecked = [...new Set([...result.unchecked, ...(merge?.unchecked ?? [])])];
  const conflicts = merge?.overlaps.filter(({ conflict }) => conflict) ?? [];
  const compared = result.compared + (merge && !merge.skipped ? `, and on merging ${other}` : '');
  const confirmed = broken.filter(({ certainty }) => certainty === 'confirmed').length;
  if (json) printJson(result);
  else {
    for (const line of lines) printText(line);
    if (merge?.skipped) console.error(printable(`No forecast for ${other}. ${merge.skipped}`));
    if (conflicts.length > 0) {
      const places = conflicts.map(({ symbol_id }) => symbol_id);
      console.error(printable(`Git will report conflicts in ${series(places, 10)}`));
    }
    if (unchecked.length > 0) {
      console.error(
        printable(
          `Not checked, since they do not parse${merge ? ' or merge' : ''}: ${series(unchecked, 10)}`,
        ),
      );
    }
    const counts = `${counted(confirmed, 'broken use')} and ${broken.length - confirmed} possible`;
    console.error(printable(`${counts} in ${compared}. Types are not checked.`));
  }
  if (confirmed > 0) throw new ReportedFailure();
}

function gitRootOf(folder: string): string | undefined {
  return isAbsolute(folder) ? [...upwardsFrom(folder)].find(gitLocationAt) : undefined;
}
