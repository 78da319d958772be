import { join } from 'node:path';
import { startEngine } from '../../../main/engine/engine';
import { locateHome } from '../../../main/platform/home';
import { loadSqlite } from '../../../native/sqlite';
import type { Trial } from '../trial';
import type { CallGraph } from './score';
import { isField } from '../../../main/code/model';

/** How to read each contender's calls, in the order of `CONTENDERS`. */
export const CALL_GRAPH_READERS = [cairnCalls, codegraphCalls];

async function cairnCalls({ sandbox }: Trial): Promise<CallGraph> {
  const engine = await startEngine(locateHome({ CAIRN_HOME: join(sandbox.home, 'cairn') }));
  try {
    const input = { path: sandbox.root, wait: true, watch: false, embed: false, history: false };
    await engine.invoke('index_directory', input);
    const { symbols, edges } = await engine.invoke('export_graph', {});
    return callGraphOf(
      symbols.filter((symbol) => symbol.kind !== 'module' && !isField(symbol)),
      edges.filter(({ kind, certainty }) => kind === 'calls' && certainty === 'confirmed'),
      new Map(symbols.map(({ id, file_path }) => [id, file_path])),
    );
  } finally {
    await engine.close();
  }
}

async function codegraphCalls(trial: Trial): Promise<CallGraph> {
  await trial.index();
  const database = new (loadSqlite())(join(trial.sandbox.root, '.codegraph/codegraph.db'));
  try {
    const nodes = database.prepare('SELECT * FROM nodes').all();
    const calls = `SELECT source AS "from", target AS "to", line FROM edges
      WHERE kind IN ('calls', 'instantiates')`;
    return callGraphOf(
      nodes.filter(({ kind }) => kind !== 'file' && kind !== 'import'),
      database.prepare(calls).all(),
      new Map(nodes.map(({ id, file_path }) => [id, file_path])),
    );
  } finally {
    database.close();
  }
}

function callGraphOf(symbols, edges, fileOf: Map<string, string>): CallGraph {
  const spans = new Map();
  for (const { id, name, file_path, start_line, end_line } of symbols) {
    spans.set(id, { name, file: file_path, start: start_line, end: end_line });
  }
  const calls = edges
    .filter(({ to }) => spans.has(to))
    .map(({ from, to, line }) => ({ file: fileOf.get(from), line, target: spans.get(to) }));
  return { symbols: [...spans.values()], calls };
}
