import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { testEngine } from '../../support/engine';
import { reportOf } from '../../support/indexed';
import { scratchFolder, scratchProject, writeFiles } from '../../support/scratch';

test('while no parser can start, status says so, and afterwards no file is left out', async () => {
  const folder = scratchFolder();
  writeFiles(folder, { 'preload.cjs': 'if (/parser.js$/.test(process.argv[1])) process.exit(1);' });
  vi.stubEnv('NODE_OPTIONS', `--require ${join(folder, 'preload.cjs')}`);
  const engine = await testEngine();
  const root = scratchProject({ 'a.py': 'def first(): pass\n' });

  await expect(engine.call('index_directory', { path: root, wait: true })).rejects.toThrow(
    'The parser cannot start',
  );
  expect(await reportOf(engine)).toMatchObject({ freshness: 'error', skipped_total: 0 });

  writeFiles(folder, { 'preload.cjs': '' });
  await expect.poll(() => reportOf(engine)).toMatchObject({ freshness: 'fresh', files: 1 });
});
