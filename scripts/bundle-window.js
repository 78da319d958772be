import { join } from 'node:path';
import { build as esbuild } from 'esbuild';
import { build as vite } from 'vite';
import { projectRoot } from './bundle.js';

/** Builds the page, for the desktop and for browsers alike, and the desktop's preload script. */
export async function bundleWindow() {
  await Promise.all([
    vite({ configFile: join(projectRoot, 'vite.config.ts') }),
    esbuild({
      absWorkingDir: projectRoot,
      entryPoints: ['preload/bridge.ts'],
      // A sandboxed preload is one CommonJS file, which can require nothing but Electron.
      outfile: 'dist/preload.cjs',
      format: 'cjs',
      bundle: true,
      external: ['electron'],
    }),
  ]);
}
