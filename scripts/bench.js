import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { build } from 'esbuild';
import { buildAddon } from './addon.js';
import { bundleWindow } from './bundle-window.js';
import { bundleMain, projectRoot } from './bundle.js';

const outfile = join(projectRoot, '.cache/bench/run.js');

await Promise.all([buildAddon(), bundleMain(), bundleWindow()]);
await build({
  absWorkingDir: projectRoot,
  entryPoints: ['test/bench/run.ts'],
  outfile,
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
});

const bench = spawnSync(process.execPath, [outfile, ...process.argv.slice(2)], {
  stdio: 'inherit',
});
process.exitCode = bench.status ?? 1;
