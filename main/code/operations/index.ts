import { checkChanges } from './check';
import { findDependencyPath } from './dependency-path';
import { getDiffImpact } from './diff-impact';
import { exportGraph } from './export';
import { findCentralSymbols } from './find-central-symbols';
import { findDeadCode } from './find-dead-code';
import { findHotspots } from './find-hotspots';
import { findReferences } from './find-references';
import { getStyleFingerprint } from './get-style-fingerprint';
import { httpOperations } from './http';
import { listCommunities } from './list-communities';
import { listProblems } from './list-problems';
import { mapOperations } from './map';
import { listMostUsedSymbols } from './most-used';
import { getFileOutline } from './outline';
import { processOperations } from './processes';
import { analyzeRelationships } from './relationships';
import { topologyOperations } from './topology';

export const graphOperations = [
  analyzeRelationships,
  findReferences,
  getDiffImpact,
  checkChanges,
  getFileOutline,
  findDependencyPath,
  exportGraph,
];

export const analysisOperations = [
  ...processOperations,
  ...httpOperations,
  ...topologyOperations,
  listCommunities,
  findCentralSymbols,
  findDeadCode,
  findHotspots,
  getStyleFingerprint,
  listProblems,
];

export const codeWindowOperations = [listMostUsedSymbols, ...mapOperations];
