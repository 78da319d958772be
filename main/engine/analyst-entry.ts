import { projectLayout } from '../notes';
import {
  centrality,
  communities,
  complexFunctions,
  graphProblems,
  httpSurface,
  rankedProcesses,
  ranking,
  serveAnalyses,
  styleCounts,
  unusedSymbols,
} from '../code';

/** The thread that runs whole-graph analyses. A feature adds its own to this list. */
serveAnalyses([
  communities,
  centrality,
  ranking,
  complexFunctions,
  styleCounts,
  unusedSymbols,
  rankedProcesses,
  httpSurface,
  graphProblems,
  projectLayout,
]);
