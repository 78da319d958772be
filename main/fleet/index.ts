export { CLAIMS_MIGRATION } from './claims/migration';
export type { WorkReport } from './claims/overlaps';
export { symbolTarget, type Target } from './claims/targets';
export { claimLines, deadEndText, workLine } from './claims/text';
export { claimOn } from './claims/touched';
export { Conflicts, CONFLICTS_MIGRATION } from './conflicts';
export { Fleet } from './fleet';
export { conflictOperations, taskOperations } from './operations';
export { FLEET_MIGRATION } from './store/schema';
