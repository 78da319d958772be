import { projectLayout } from '../brain/onboarding/layout';
import { serveAnalyses } from '../code/architecture/analyses/serve-analyses';
import { centrality, ranking } from '../code/architecture/centrality/centrality';
import { communities } from '../code/architecture/communities/communities';
import { unusedSymbols } from '../code/architecture/dead-code/unused';
import { complexFunctions } from '../code/architecture/hotspots/find-hotspots';
import { rankedProcesses } from '../code/architecture/processes/ranking';
import { graphProblems } from '../code/architecture/problems/problems';
import { styleCounts } from '../code/architecture/style/counts';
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
