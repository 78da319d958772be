import { execFile, execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import { buildAddon } from '../../scripts/addon.js';
import { bundleForTest } from '../support/bundle';
import { scratchFolder } from '../support/scratch';
import { IS_SHORT, report, sized } from './support/plan';

const TEXTS_PER_GRAMMAR = sized(2000, 100);

// Compiling it alone takes much of the short form's time.
test.skipIf(IS_SHORT)('the addon parses any text cleanly under AddressSanitizer', async () => {
  const folder = scratchFolder();
  const runtime = execFileSync('gcc', ['-print-file-name=libasan.so'], { encoding: 'utf8' });
  // Node itself is not built with it, and leaves memory for the system to free at its end.
  vi.stubEnv('LD_PRELOAD', runtime.trim());
  vi.stubEnv('ASAN_OPTIONS', 'detect_leaks=0');
  try {
    expect(await buildAddon({ folder, compiler: 'gcc -g -fsanitize=address' })).toBe(true);
    const addon = readdirSync(folder).find((name) => name.endsWith('.node'));
    const fuzzer = bundleForTest(join(import.meta.dirname, 'support/addon-fuzzer.ts'));
    const args = [fuzzer, join(folder, addon), String(TEXTS_PER_GRAMMAR)];
    const { stdout, stderr } = await promisify(execFile)(process.execPath, args);
    report(stdout.trim());
    expect(stderr).toBe('');
    expect(parseInt(stdout)).toBeGreaterThan(TEXTS_PER_GRAMMAR);
  } finally {
    vi.unstubAllEnvs();
  }
});
