import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { writeAtomically } from '../platform/atomic-write';
import { CairnError, messageOf } from '../platform/errors';
import { repoIdFrom } from './query-commands';
import { connect, examples, JSON_OPTION, printAnswer, printText, REPO_OPTION } from './terminal';

/** Values stay text: the engine validates them, and its errors name what is allowed. */
type Options = Record<string, string | undefined> & { json?: boolean };

/** `cairn fleet …`. Each command is one operation, and its flags are that one's arguments. */
export function addFleetCommands(program: Command): void {
  const fleet = program
    .command('fleet')
    .description('Coordinate agents: heartbeats, tasks, locks and alerts')
    .addHelpText(
      'after',
      examples(
        'cairn fleet add "Round tax per line" --id tax',
        'cairn fleet claim ada tax',
        'cairn fleet lock ada "pay/**"',
        'cairn fleet briefing ada --brief',
      ),
    );
  addRosterCommands(fleet);
  addWorkCommands(fleet);
  for (const command of fleet.commands) command.option('--branch <label>', 'the fleet');
  addFileCommands(fleet);
  for (const command of fleet.commands) {
    command.option(...REPO_OPTION);
    command.option(...JSON_OPTION);
  }
}

function addRosterCommands(fleet: Command): void {
  fleet
    .command('status')
    .description('Show agents, intents, tasks, locks and alerts')
    .option('--limit <count>', 'how many of each')
    .action((options: Options) => ask('fleet_status', { limit: options.limit }, options));
  fleet
    .command('briefing <agent>')
    .description("Show an agent's queue, who does what, alerts and answers")
    .option('--brief', 'at most 1.5 KB')
    .action((agent_id: string, options: Options) =>
      ask('fleet_briefing', { agent_id, brief: options.brief }, options),
    );
  fleet
    .command('update <agent>')
    .description('Join the fleet, or report status and progress')
    .option('--status <status>', 'active, idle or blocked')
    .option('--task <id>', 'the task it works on')
    .option('--progress <share>', 'from 0 to 1')
    .option('--blocked-on <why>', 'what it waits for')
    .option('--wake-url <url>', 'on loopback; gets a POST if the agent stalls')
    .action((agent_id: string, options: Options) => {
      const { status, progress, task: task_id, blockedOn: blocked_on, wakeUrl: wake_url } = options;
      const input = { agent_id, status, task_id, progress, blocked_on, wake_url };
      return ask('fleet_update', input, options);
    });
  const messages = { alert: 'Tell a person about a problem', decide: 'Ask a person to decide' };
  for (const [name, description] of Object.entries(messages)) {
    fleet
      .command(`${name} <agent> <text...>`)
      .description(description)
      .action((agent_id: string, words: string[], options: Options) =>
        ask(`fleet_${name}`, { agent_id, text: words.join(' ') }, options),
      );
  }
  fleet
    .command('detect')
    .description('Report silent agents, tasks without progress and expired locks')
    .option('--auto-wake', 'also flag them, free the locks and wake the agents')
    .action((options: Options) =>
      ask('fleet_detect_stalls', { auto_wake: options.autoWake }, options),
    );
}

function addWorkCommands(fleet: Command): void {
  fleet
    .command('add <title...>')
    .description("Add a task to the shared list, or to an agent's queue")
    .option('--id <id>', 'its ID (default: T1, T2 and so on)')
    .option('--for <agent>', 'the only agent that may claim it')
    .option('--after <id>', 'a task that must be completed first')
    .action((words: string[], options: Options) => {
      const { id: task_id, for: owner, after } = options;
      return ask('fleet_add_task', { title: words.join(' '), task_id, for: owner, after }, options);
    });
  const steps = { claim: 'Claim and lock a task', complete: 'Complete and unlock a task' };
  for (const [name, description] of Object.entries(steps)) {
    fleet
      .command(`${name} <agent> <task>`)
      .description(description)
      .action((agent_id: string, task_id: string, options: Options) =>
        ask(`fleet_${name}`, { agent_id, task_id }, options),
      );
  }
  fleet
    .command('lock <agent> <id>')
    .description('Lock a task, a file or a glob')
    .option('--lease-seconds <count>', 'the silence that frees it (default: 2 hours)')
    .action((agent_id: string, id: string, options: Options) => {
      const lease_seconds = options.leaseSeconds;
      return ask(
        'fleet_lock',
        { agent_id, resource: resourceOf(id, options), lease_seconds },
        options,
      );
    });
  fleet
    .command('unlock <id>')
    .description('Free a lock, whoever holds it. The holder is told')
    .action((id: string, options: Options) =>
      ask('fleet_unlock', { resource: resourceOf(id, options) }, options),
    );
}

function addFileCommands(fleet: Command): void {
  fleet
    .command('export [file]')
    .description("Print the fleet's state as JSON, or write it to a file")
    .addHelpText('after', examples('cairn fleet export fleet-state.json'))
    .action(async (file: string | undefined, options: Options) => {
      if (file === undefined) return ask('fleet_export', {}, options);
      const input = { repo_id: repoIdFrom(options.repo) };
      const state = await (await connect()).call('fleet_export', input, 'text');
      withFile(file, 'written', () => writeAtomically(file, `${state}\n`));
      printText(options.json ? JSON.stringify({ path: resolve(file) }) : `Wrote ${resolve(file)}.`);
    });
  fleet
    .command('import <file>')
    .description("Replace the fleet's state with an export")
    .action(async (file: string, options: Options) => {
      // Every command loads this file, and only this one decodes text.
      const { decodeExactly } = await import('../platform/text');
      const read = (): unknown => JSON.parse(decodeExactly(readFileSync(file), 'it'));
      return ask('fleet_import', { state: withFile(file, 'read as JSON', read) }, options);
    });
}

async function ask(operation: string, input: object, options: Options): Promise<void> {
  const whole = { ...input, repo_id: repoIdFrom(options.repo), branch: options.branch };
  await printAnswer(await connect(), operation, whole, options);
}

/** A path that exists here means that file. A bare word may be a task's ID, and stays as it is. */
function resourceOf(id: string, { repo }: Options): string {
  return repo === undefined && /[./\\]/.test(id) && existsSync(id) ? resolve(id) : id;
}

function withFile<Result>(file: string, verb: string, use: () => Result): Result {
  try {
    return use();
  } catch (error) {
    throw new CairnError(
      'unreadable',
      `${file} cannot be ${verb}: ${messageOf(error).replace(/\.$/, '')}. Nothing has changed.`,
      'Check the path. The file is one JSON object: {version, agents, tasks, locks, alerts, decisions}.',
    );
  }
}
