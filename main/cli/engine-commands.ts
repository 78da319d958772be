import type { Command } from 'commander';
import { CairnError } from '../platform/errors';
import { locateHome } from '../platform/home';
import { parseJson } from '../platform/json';
import { findEngine } from '../server/client/connect';
import { LOOPBACK } from '../server/wire';
import {
  connect,
  examples,
  JSON_OPTION,
  printAnswer,
  printJson,
  printText,
  standardInput,
} from './terminal';
import type { OutputOptions } from './terminal';

/** The commands about the engine itself, and the way to any operation. */
export function addEngineCommands(program: Command): void {
  program
    .command('call')
    .description('Run any operation: JSON in, JSON out')
    .argument('<operation>', 'its name, as in docs/operations.md')
    .argument('[json]', 'its arguments as an object, or - to read them from standard input')
    .option('--text', 'print the compact form that agents read')
    .option('--json', 'print a failure as JSON too')
    .addHelpText(
      'after',
      examples(
        'cairn call list_indexed_repositories',
        `cairn call get_source_window '{"symbol": "Model.save"}' --text`,
      ),
    )
    .action(call);

  program
    .command('status')
    .description('Show the engine, its repositories and its jobs')
    .option('--no-start', 'fail if Cairn is not running, and leave it so')
    .option(...JSON_OPTION)
    .addHelpText('after', examples('cairn status', 'cairn status --no-start --json'))
    .action(status);

  program
    .command('stop')
    .description('Stop the engine, and wait until it has gone')
    .option(...JSON_OPTION)
    .action(stop);
}

async function call(operation: string, json = '', { text }: { text?: boolean }): Promise<void> {
  const input = parseJson(json === '-' ? await standardInput() : json);
  await printAnswer(await connect(), operation, input, { json: !text });
}

async function status({ start, json }: OutputOptions & { start: boolean }): Promise<void> {
  const home = locateHome();
  const wasRunning = (await findEngine(home)) !== undefined;
  if (!wasRunning && !start) {
    throw new CairnError(
      'unavailable',
      `Cairn is not running for ${home.root}.`,
      'Start it with `cairn serve`, or with any command that needs it.',
    );
  }

  const engine = await connect();
  const { port } = engine.info;
  if (json) return printJson({ ...(await engine.invoke('get_status', {})), port });
  if (!wasRunning) printText('Cairn was not running, and has been started.');
  await printAnswer(engine, 'get_status', {}, {});
  printText(`Listening on ${LOOPBACK}:${port}`);
}

async function stop({ json }: OutputOptions): Promise<void> {
  const engine = await findEngine(locateHome());
  await engine?.stop();
  if (json) printJson({ stopped: engine !== undefined, pid: engine?.info.pid });
  else printText(engine ? 'Cairn has stopped.' : 'Cairn is not running.');
}
