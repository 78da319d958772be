import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { Command } from 'commander';
import { projectRoot } from './bundle.js';

const command = new Command('npm run soak --')
  .description('Tries to make Cairn fail or lose data. docs/architecture.md lists the parts.')
  .argument('[parts...]', 'all, or the names of some files in test/soak')
  .option('--short', 'small counts, as CI runs it')
  .option('--share <number>', 'this share of the full counts, such as 0.2', '1')
  .option('--seed <number>', 'another seed gives other inputs and other moments', '1')
  .option('--only <words>', 'only the checks with these words in their name')
  .parse();
const { short, share, seed, only } = command.opts();

if (process.platform !== 'linux') command.error('The soak reads /proc, so it needs Linux.');

const vitest = join(projectRoot, 'node_modules/vitest/vitest.mjs');
const filters = [...command.args.map((part) => `/${part}.soak`), ...(only ? ['-t', only] : [])];
const soak = spawnSync(
  process.execPath,
  [vitest, 'run', '--config', 'test/soak/vitest.config.ts', ...filters],
  {
    cwd: projectRoot,
    env: {
      ...process.env,
      CAIRN_SOAK: short ? 'short' : 'full',
      CAIRN_SOAK_SHARE: share,
      CAIRN_SOAK_SEED: seed,
    },
    stdio: 'inherit',
  },
);
process.exitCode = soak.status ?? 1;
