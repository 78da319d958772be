import { expect, test, vi } from 'vitest';
import { SAMPLES } from '../../native/samples';
import { indexedProject } from '../../support/engine';
import { reportOf } from '../../support/indexed';

const EXTENSIONS = {
  bash: 'sh',
  csharp: 'cs',
  javascript: 'js',
  kotlin: 'kt',
  python: 'py',
  ruby: 'rb',
  rust: 'rs',
  typescript: 'ts',
};

test('a repository that uses every grammar is indexed with WebAssembly', async () => {
  vi.stubEnv('CAIRN_KERNEL', 'wasm');
  // Swift's package ships no WebAssembly.
  const files = Object.entries(SAMPLES)
    .filter(([grammar]) => grammar !== 'swift')
    .map(([grammar, source]) => [`${grammar}/sample.${EXTENSIONS[grammar] ?? grammar}`, source]);
  const engine = await indexedProject(Object.fromEntries(files));
  expect(await engine.call('get_status')).toMatchObject({ kernel: 'wasm' });
  expect(await reportOf(engine)).toMatchObject({ files: files.length, skipped_total: 0 });
});
