import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageRoot } from '../../../native/package-root';
import { startEngine, type Engine } from '../../../main/engine/engine';
import { locateHome } from '../../../main/platform/home';

const CACHE = join(packageRoot, '.cache');

/** Gives `measure` an engine in a scratch home. Vectors last from run to run. */
export async function withEngine<Result>(
  useModel: boolean,
  measure: (engine: Engine) => Promise<Result>,
) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'cairn-bench-')));
  const home = locateHome({ CAIRN_HOME: scratch, CAIRN_MODELS: join(CACHE, 'models') });
  mkdirSync(join(CACHE, 'bench'), { recursive: true });
  home.vectorDatabase = join(CACHE, 'bench', 'brain-vectors.db');
  writeFileSync(home.settings, JSON.stringify(useModel ? {} : { embedding_model: 'off' }));
  const engine = await startEngine(home);
  try {
    return await measure(engine);
  } finally {
    await engine.close();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Resolves when the model is ready and every memory has its vector. */
export async function embedAll({ brains, invoke }: Engine) {
  const { global } = await brains.viewOf(undefined);
  await global.index.notes.vectors.fill();
  const status = await invoke('get_model_status', {});
  if (status.state === 'failed') throw new Error(status.message);
}
