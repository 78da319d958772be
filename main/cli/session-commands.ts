import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { showProgress } from './progress';
import { repoIdFrom } from './query-commands';
import { connect, examples, JSON_OPTION, printAnswer, REPO_OPTION } from './terminal';

/** Values stay text: the engine validates them, and its errors name what is allowed. */
type Options = Record<string, string | undefined> & { json?: boolean };

/** `cairn sessions …`. Each command is one operation, and its flags are that one's arguments. */
export function addSessionCommands(program: Command): void {
  const sessions = program
    .command('sessions')
    .description("List, review, undo, import and forget agents' sessions")
    .addHelpText('after', examples('cairn sessions --since yesterday', 'cairn sessions import'));
  sessions
    .command('list', { isDefault: true })
    .description('List the sessions, the latest first')
    .option('--agent <kind>', 'such as claude or codex')
    .option('--branch <name>', 'the branch that it worked on last')
    .option('--since <time>', 'such as yesterday, 7d or a date')
    .option('--until <time>', 'in the same forms')
    .option('--query <text>', 'part of a prompt or an answer')
    .option('--limit <count>', 'how many (default: 20)')
    .option('--offset <count>', 'how many to skip')
    .option(...REPO_OPTION)
    .allowExcessArguments(false)
    .action(async ({ json, repo, ...filters }: Options) => {
      const input = { ...filters, repo_id: repoIdFrom(repo) };
      await printAnswer(await connect(), 'list_sessions', input, { json });
    });
  sessions
    .command('show <session>')
    .alias('get')
    .description('Show its turns, its net change, what it left broken, and its tests')
    .option('--turn <number>', 'only this turn, from 1')
    .action(async (session_id: string, { json, turn }: Options) =>
      printAnswer(await connect(), 'get_session', { session_id, turn }, { json }),
    );
  sessions
    .command('undo <session>')
    .description('Show the patch that takes a session back, or an earlier undo')
    .option('--turn <number>', 'only this turn, from 1')
    .option('--except <path...>', 'files to leave as they are')
    .option('--apply', 'write it')
    .option('--patch-hash <hash>', 'with --apply: refuse any other patch than this one')
    .action(undoSession);
  sessions
    .command('import [path]')
    .description("Read the agents' earlier transcripts, or those at a path")
    .option('--agent <kind>', 'only this one')
    .option('--repo <id or path>', 'only this repository (default: all that are indexed)')
    .action(importSessions);
  sessions
    .command('forget <session>')
    .description('Erase a session for good, with all that was learned from it')
    .action(async (session_id: string, options: Options) =>
      printAnswer(await connect(), 'forget_session', { session_id }, options),
    );
  for (const command of sessions.commands) command.option(...JSON_OPTION);
}

async function undoSession(
  session_id: string,
  options: { json?: boolean; turn?: string; except?: string[]; apply?: true; patchHash?: string },
): Promise<void> {
  const { turn, apply, patchHash: patch_hash } = options;
  // Any other path is taken as relative to the repository, as answers give it.
  const except = options.except?.map((path) => (existsSync(path) ? resolve(path) : path));
  const input = { session_id, turn, except, apply, patch_hash };
  await printAnswer(await connect(), 'undo_session', input, options);
}

async function importSessions(path: string | undefined, options: Options): Promise<void> {
  const engine = await connect();
  const input = {
    path: path && resolve(path),
    agent: options.agent,
    repo_id: repoIdFrom(options.repo),
  };
  if (!process.stderr.isTTY) return printAnswer(engine, 'import_sessions', input, options);
  // A call that waits names its job only at the end, so start the job first, then join it.
  const { job_id } = await engine.invoke('import_sessions', { ...input, wait: false });
  const onSettled = showProgress(() => engine.invoke('check_job_status', { job_id }));
  await printAnswer(engine, 'import_sessions', { job_id }, { ...options, onSettled });
}
