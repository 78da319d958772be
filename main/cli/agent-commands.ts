import { resolve } from 'node:path';
import { Argument, type Command } from 'commander';
import { AGENTS, checksText, configVariablesIn, HOOK_EVENTS, type Check } from '../agents/lite';
import { CairnError } from '../platform/errors';
import { locateHome } from '../platform/home';
import { connect, examples, JSON_OPTION, printJson, printText, ReportedFailure } from './terminal';
import type { OutputOptions } from './terminal';

interface ChangeOptions extends OutputOptions {
  project?: string;
  dryRun?: boolean;
  allowReads?: boolean;
}

const AGENT_IDS = AGENTS.map(({ id }) => id);

export function addAgentCommands(program: Command): void {
  const addChange = (name: 'connect' | 'disconnect', description: string, byDefault: string) =>
    program
      .command(name)
      .description(description)
      .addArgument(new Argument('[agent...]', `with none, ${byDefault}`).choices(AGENT_IDS))
      .option('--project <path>', "a project's config, and not your own")
      .option('--dry-run', 'show the changes, and write nothing')
      .option(...JSON_OPTION)
      .addHelpText('after', examples(`cairn ${name}`, `cairn ${name} claude codex --project .`))
      .action((agents: string[], options: ChangeOptions) => change(name, agents, options));
  addChange(
    'connect',
    "Add Cairn's server, hooks and skills to coding agents",
    'those found here',
  ).option('--allow-reads', 'let Claude Code call the tools that only read, without asking');
  addChange('disconnect', 'Remove what `cairn connect` wrote', 'all');

  program
    .command('doctor')
    .description("Check the engine, the model, git, the watches and each agent's config")
    .option(...JSON_OPTION)
    .action(doctor);

  // This is only its help. The entry runs a whole hook command before it loads any of this.
  program
    .command('hook')
    .description("What an agent's hooks run. It reads the agent's JSON on standard input")
    .addArgument(new Argument('<agent>', 'whose JSON it is').choices(AGENT_IDS))
    .addArgument(new Argument('<event>', 'what has happened').choices(HOOK_EVENTS))
    .addHelpText('after', examples(`echo '{"prompt": "Why cents?"}' | cairn hook claude prompt`));
}

async function change(name: 'connect' | 'disconnect', agents: string[], options: ChangeOptions) {
  const { connect, disconnect, outcomeText } = await import('../agents');
  const project = options.project === undefined ? undefined : resolve(options.project);
  const outcome = { connect, disconnect }[name](locateHome(), {
    agents,
    project,
    dry_run: options.dryRun ?? false,
    allow_reads: options.allowReads,
  });
  if (options.json) printJson(outcome);
  else printText(outcomeText(outcome));
  if (outcome.results.some(({ problems }) => problems.length > 0)) throw new ReportedFailure();
}

async function doctor({ json }: OutputOptions): Promise<void> {
  const report = await connect()
    .then((engine) => engine.invoke('run_doctor', { variables: configVariablesIn(process.env) }))
    .catch((thrown) => {
      const { message, fix } = CairnError.from(thrown);
      const check: Check = { name: 'Engine', status: 'failed', message, fix };
      return { ok: false, checks: [check] };
    });
  if (json) printJson(report);
  else printText(checksText(report.checks));
  if (!report.ok) throw new ReportedFailure();
}
