import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageRoot } from '../../../native/package-root';
import { startEngine, type Engine } from '../../../main/engine/engine';
import { locateHome } from '../../../main/platform/home';
import { Lifetime } from '../../../main/platform/lifetime';

export interface Indexed extends Engine {
  /** A copy of the folder. */
  root: string;
  /** Indexes the copy as it is now, and waits for its vectors unless told not to make any. */
  index(embed?: boolean, history?: boolean): Promise<void>;
  symbols(): IndexedSymbol[];
}

export interface IndexedSymbol {
  row: number;
  id: string;
  name: string;
  kind: string;
  path: string;
  isTest: number;
  doc: string;
  docLine: number;
  startLine: number;
  endLine: number;
}

const CACHE = join(packageRoot, '.cache');

/** Gives `measure` an engine and a copy of a folder. Vectors last from run to run. */
export async function withIndexed<Result>(
  folder: string,
  measure: (indexed: Indexed) => Promise<Result>,
) {
  const lifetime = new Lifetime();
  try {
    const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'cairn-bench-')));
    lifetime.defer(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
    const root = join(scratch, 'project');
    cpSync(folder, root, { recursive: true, verbatimSymlinks: true });

    const home = locateHome({
      CAIRN_HOME: join(scratch, 'home'),
      CAIRN_MODELS: join(CACHE, 'models'),
    });
    mkdirSync(home.root);
    home.vectorDatabase = join(CACHE, 'bench', 'vectors.db');
    const engine = lifetime.own(await startEngine(home));
    // On a busy machine a query would otherwise go on without the model.
    await engine.invoke('update_settings', { settings: { query_timeout_ms: 120_000 } });
    const index = (embed = true, history = false) => indexWholly(engine, root, embed, history);
    return await measure({ ...engine, root, index, symbols: () => symbolsIn(engine) });
  } finally {
    await lifetime.close();
  }
}

async function indexWholly({ invoke }: Engine, path: string, embed: boolean, history: boolean) {
  const { job_id } = await invoke('index_directory', { path, embed, history, watch: false });
  while (!(await invoke('check_job_status', { job_id })).finished_at) await sleep(50);
  const { repositories, model } = await invoke('get_status', {});
  if (embed && repositories[0].embedding_coverage < 1) {
    throw new Error(`Not every word was embedded: ${JSON.stringify(model)}`);
  }
}

function symbolsIn({ platform }: Engine) {
  const sql = `SELECT symbols.id AS row, path || ':' || key AS id, name, kind, path, is_test AS isTest,
      doc, doc_line AS docLine, start_line AS startLine, end_line AS endLine
    FROM symbols JOIN files ON files.id = file_id WHERE key != '' AND NOT is_text
    ORDER BY path, position`;
  return platform.indexDb.prepare(sql).all() as IndexedSymbol[];
}
