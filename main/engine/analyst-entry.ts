import { serveAnalyses } from '../code/architecture/analyses/serve-analyses';
import { centrality, ranking } from '../code/architecture/centrality/centrality';
import { communities } from '../code/architecture/communities/communities';

/** The thread that runs whole-graph analyses. A feature adds its own to this list. */
serveAnalyses([communities, centrality, ranking]);
