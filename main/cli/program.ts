import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { CairnError, type ErrorCode } from '../platform/errors';
import { locateHome } from '../platform/home';
import { VERSION } from '../platform/installation';
import { errorText } from '../platform/error-text';
import { TOOL_SETS, type ToolSet } from '../server/wire';
import { addAgentCommands } from './agent-commands';
import { addBackupCommands } from './backup-commands';
import { addCheckCommand } from './check';
import { addCompletionCommands } from './completions';
import { addEngineCommands } from './engine-commands';
import { addFleetCommands } from './fleet-commands';
import { addMemoryCommands } from './memory-commands';
import { addQueryCommands } from './query-commands';
import { addSessionCommands } from './session-commands';
import { addTeamCommands } from './team-commands';
import { examples, printable, printJson, ReportedFailure } from './terminal';

const EXIT = { done: 0, failed: 1, usage: 2 };
const USAGE_ERRORS: ErrorCode[] = ['invalid_params', 'invalid_json', 'unknown_operation'];

/** Runs one `cairn` command, and returns its exit code. */
export async function runCommandLine(args: string[]): Promise<number> {
  let wantsJson = false;
  const program = createProgram().hook('preAction', (_program, command) => {
    wantsJson = command.opts().json === true;
  });
  try {
    await program.parseAsync(args, { from: 'user' });
    return EXIT.done;
  } catch (thrown) {
    // Commander has already printed the help, the version or its complaint.
    if (thrown instanceof CommanderError) return thrown.exitCode === 0 ? EXIT.done : EXIT.usage;
    if (thrown instanceof ReportedFailure) return EXIT.failed;
    if (!(thrown instanceof CairnError)) throw thrown;
    if (wantsJson) printJson({ error: thrown.toBody() });
    console.error(printable(`cairn: ${errorText(thrown.toBody())}`));
    return USAGE_ERRORS.includes(thrown.code) ? EXIT.usage : EXIT.failed;
  }
}

function createProgram(): Command {
  const program = new Command('cairn')
    .description('A shared memory for coding agents, on your own machine.')
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError('Add --help to see the options and examples.')
    .addHelpText(
      'after',
      examples(
        'cairn demo',
        'cairn index .',
        'cairn connect',
        'cairn find "retry with backoff"',
        'cairn callers Model.save',
        'cairn impact src/tax.ts:rate --json',
      ),
    )
    .addHelpText('after', '\nCommands start Cairn if needed. CAIRN_HOME names its data folder.');

  addQueryCommands(program);
  addCheckCommand(program);
  addMemoryCommands(program);
  addFleetCommands(program);
  addSessionCommands(program);
  addTeamCommands(program);
  addAgentCommands(program);
  addEngineCommands(program);
  addBackupCommands(program);
  addCompletionCommands(program);

  // These load their code only when they run: the engine is most of the program.
  program
    .command('serve')
    .description('Run the engine without a window, until it is stopped')
    .option('--port <number>', 'exactly this port, or 0 for any (default: 7457 if free)', portOf)
    .addHelpText('after', examples('cairn serve', 'cairn serve --port 0'))
    .action(async ({ port }: { port?: number }) => {
      const { serve } = await import('./serve');
      await serve(locateHome(), port);
    });

  program
    .command('mcp')
    .description('Connect an agent: MCP on standard input and output')
    .addOption(new Option('--tools <list>', 'the tools to list').choices(TOOL_SETS).default('all'))
    .option('--folder <path>', "the project's absolute path, if the agent starts this elsewhere")
    .addHelpText('after', examples('cairn mcp', 'cairn mcp --tools core'))
    .action(async ({ tools, folder }: { tools: ToolSet; folder?: string }) => {
      const { bridge } = await import('./bridge');
      await bridge(locateHome(), tools, folder);
    });

  program
    .command('demo')
    .description('Watch scripted agents work on a made-up shop, apart from your own data')
    .option('--browser', 'print a link, and open no window')
    .addHelpText('after', examples('cairn demo', 'cairn demo --browser'))
    .action(async (options: { browser?: boolean }) => {
      const { runDemo } = await import('./demo/run-demo');
      await runDemo(options);
    });

  return program;
}

function portOf(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a whole number from 0 to 65535.');
}
