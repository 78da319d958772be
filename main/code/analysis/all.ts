import { centrality, ranking } from './centrality/centrality';
import { communities } from './communities/communities';
import { complexFunctions } from './complex-functions';
import { unusedSymbols } from './dead-code/unused';
import { httpSurface } from './http/topology/surface';
import { mostUsed } from './most-used';
import { graphProblems } from './problems/problems';
import { rankedProcesses } from './processes/ranking';
import { styleCounts } from './style/counts';

export const codeAnalyses = [
  communities,
  centrality,
  ranking,
  complexFunctions,
  styleCounts,
  unusedSymbols,
  rankedProcesses,
  httpSurface,
  graphProblems,
  mostUsed,
];
