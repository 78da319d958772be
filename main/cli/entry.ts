import { argv } from 'node:process';
import { crash } from '../platform/errors';

run(argv.slice(2)).catch(crash);

async function run(args: string[]): Promise<void> {
  const isHook = args[0] === 'hook';
  // An agent waits for each hook, so a hook loads nothing of the other commands.
  if (isHook && args.length === 3 && !args.includes('--help')) {
    await (await import('./hook')).runHook(args[1], args[2]);
  }
  // A reader such as `head` may leave early.
  process.stdout.on('error', () => process.exit());
  const code = await (await import('./program')).runCommandLine(args);
  // Agents take 2 from a hook as an order to block, so a mistyped hook fails with 1.
  process.exitCode = isHook ? Math.min(code, 1) : code;
}
