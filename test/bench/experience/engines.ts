import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageRoot } from '../../../native/package-root';
import { startEngine, type Engine } from '../../../main/engine/engine';
import { locateHome } from '../../../main/platform/home';
import { DEFAULT_MODEL } from '../../../main/platform/settings/schema';

export const MODELS = { 'With the model': DEFAULT_MODEL, 'Without it': 'off' };

/** Gives `measure` an engine in a scratch home, with its model ready. Vectors last from run to run. */
export async function withEngine<Result>(
  model: string,
  measure: (engine: Engine) => Promise<Result>,
) {
  const cache = join(packageRoot, '.cache');
  const root = mkdtempSync(join(tmpdir(), 'cairn-bench-'));
  const home = locateHome({ CAIRN_HOME: root, CAIRN_MODELS: join(cache, 'models') });
  mkdirSync(join(cache, 'bench'), { recursive: true });
  home.vectorDatabase = join(cache, 'bench', 'vectors.db');
  writeFileSync(home.settings, JSON.stringify({ embedding_model: model }));
  const engine = await startEngine(home);
  try {
    if (model !== 'off') await untilSettled(engine);
    return await measure(engine);
  } finally {
    await engine.close();
    rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Until the model has stopped working through what `orient` gave it. */
async function untilSettled(engine: Engine) {
  for (let quick = 0; quick < 3;) {
    const began = performance.now();
    await engine.invoke('orient', { task: 'warm up' });
    const status = await engine.invoke('get_model_status', {});
    if (status.state === 'failed' || status.state === 'off')
      throw new Error(JSON.stringify(status));
    quick = status.state === 'ready' && performance.now() - began < 1000 ? quick + 1 : 0;
  }
}

/** The lines under each `# heading` of a labelled set. */
export function sectionsOf(name: string): [heading: string, lines: string[]][] {
  const text = readFileSync(join(packageRoot, 'test/bench/experience', name), 'utf8');
  return text
    .split(/^# /m)
    .slice(1)
    .map((section) => {
      const [heading, ...lines] = section.split(/\r?\n/).filter(Boolean);
      return [heading, lines];
    });
}
