import { expect, onTestFinished, test, vi } from 'vitest';
import { extractFacts } from '../../../main/code/parsing/extract';
import { kernelInUse, ParserPool } from '../../../main/code/parsing/parser-pool';
import { decodeFacts } from '../../../main/code/store/fact-bytes';
import { systemClock } from '../../../main/platform/clock';
import { loadKernel } from '../../../native/kernel';
import { SAMPLES } from '../../native/samples';
import { recordingLog } from '../../support/log';

const FILES = {
  'cart.js': SAMPLES.javascript,
  'cart.py': SAMPLES.python,
  'cart.ts': SAMPLES.typescript,
  'cart.tsx': SAMPLES.tsx,
};

test.each(['native', 'wasm'])('a real parser process gives the facts, on %s', async (kernel) => {
  vi.stubEnv('CAIRN_KERNEL', kernel);
  onTestFinished(() => void vi.unstubAllEnvs());
  const pool = new ParserPool({ clock: systemClock, log: recordingLog(), timeoutMs: () => 50_000 });
  onTestFinished(() => pool.close());

  for (const [path, text] of Object.entries(FILES)) {
    const facts = await extractFacts(path, text, await loadKernel());
    expect(facts.symbols.map(({ name }) => name)).toContain('Cart');
    expect(decodeFacts((await pool.parse(path, text)).facts)).toEqual(facts);
  }
  expect(pool.kernel).toBe(kernelInUse());
});
