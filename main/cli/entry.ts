import { argv } from 'node:process';
import { crash } from '../platform/errors';

// A reader such as `head` may leave early.
process.stdout.on('error', () => process.exit());

run(argv.slice(2)).catch(crash);

async function run(args: string[]): Promise<void> {
  // An agent waits for each hook, so a hook loads nothing of the other commands.
  if (args[0] === 'hook' && args.length === 3 && !args.includes('--help')) {
    await (await import('./hook')).runHook(args[1], args[2]);
  }
  process.exitCode = await (await import('./program')).runCommandLine(args);
}
