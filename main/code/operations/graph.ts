import { findDependencyPath } from './dependency-path';
import { exportGraph } from './export';
import { getDiffImpact } from './diff-impact';
import { getFileOutline } from './outline';
import { analyzeRelationships } from './relationships';

export const graphOperations = [
  analyzeRelationships,
  getDiffImpact,
  getFileOutline,
  findDependencyPath,
  exportGraph,
];
