import { findDependencyPath } from './dependency-path';
import { exportGraph } from './export';
import { findSymbol } from './find-symbol';
import { getDiffImpact } from './impact/diff-impact';
import { getFileOutline } from './outline';
import { analyzeRelationships } from './relationships';
import { getSourceWindow } from './source-window';

export const graphOperations = [
  findSymbol,
  analyzeRelationships,
  getDiffImpact,
  getSourceWindow,
  getFileOutline,
  findDependencyPath,
  exportGraph,
];
