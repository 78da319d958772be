import { projectLayout } from '../notes/authoring/onboarding/layout';
import { serveAnalyses } from '../code/analysis/analyses/serve-analyses';
import { centrality, ranking } from '../code/analysis/centrality/centrality';
import { communities } from '../code/analysis/communities/communities';
import { unusedSymbols } from '../code/analysis/dead-code/unused';
import { complexFunctions } from '../code/operations/find-hotspots';
import { rankedProcesses } from '../code/analysis/processes/ranking';
import { graphProblems } from '../code/analysis/problems/problems';
import { styleCounts } from '../code/analysis/style/counts';
import { httpSurface } from '../code/http/topology/surface';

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
