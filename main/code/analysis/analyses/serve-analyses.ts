import { parentPort, workerData } from 'node:worker_threads';
import { connect } from '../../../platform/database/connection';
import { serveCalls } from '../../../platform/workers/serve-calls';
import { cancelled, currentGraph } from '../../graph/reading/query';
import type { Analysis, AnalystCalls } from './analysis';

/** Runs these analyses on request, one at a time, on a connection that only reads. */
export function serveAnalyses(analyses: readonly Analysis<unknown, unknown>[]): void {
  if (!parentPort) throw new Error('The analyst runs as a worker thread.');
  const database = connect(workerData as string);
  database.pragma('query_only = ON');

  const analyse = database.transaction((request: AnalystCalls['analyse']['input']) => {
    const analysis = analyses.find(({ name }) => name === request.name);
    if (!analysis) throw new Error(`The analyst does not list "${request.name}".`);
    const graph = currentGraph(database, request.checkout);
    return { revision: graph.revision, result: analysis.run(graph, request.options) };
  });
  serveCalls<AnalystCalls>(parentPort, { analyse: (request) => analyse(request) }, cancelled);
}
