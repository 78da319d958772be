import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { onTestFinished } from 'vitest';
import { packageRoot } from '../../native/package-root';

/** Makes a TypeScript file runnable by Node, from a place where it finds Cairn's packages. */
export function bundleForTest(source: string) {
  const cache = join(packageRoot, '.cache');
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(join(cache, 'test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const outfile = join(folder, 'script.js');
  const options = { bundle: true, format: 'esm', platform: 'node', packages: 'external' } as const;
  buildSync({ entryPoints: [source], outfile, ...options });
  return outfile;
}
