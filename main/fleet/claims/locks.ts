/** A lock is a claim. These turn one into the record that answers and exports show, and back. */
import { pathIn } from '../../code';
import { isoTime, type Clock } from '../../platform/clock';
import { CairnError } from '../../platform/errors';
import type { Lock } from '../store/records';
import { spanOf } from '../wording';
import { reportOf } from './overlaps';
import { overlap, symbolTarget, type Target } from './targets';
import { shortList } from './text';
import type { Declaration, Work } from './work';

export function lockOf({ lock, branch, agentId, createdAt }: Work): Lock {
  const { kind = 'path', resource = '', leaseSeconds = null } = lock ?? {};
  const acquired_at = isoTime(createdAt);
  return { kind, resource, branch, agent_id: agentId, acquired_at, lease_seconds: leaseSeconds };
}

/** For a lock that needs no graph: one on a task, or one that is imported. */
export function claimOf(
  repoId: string,
  lock: Pick<Lock, 'kind' | 'resource' | 'branch' | 'agent_id'> & Partial<Lock>,
): Declaration {
  const { kind, resource, branch, agent_id: agentId, lease_seconds: leaseSeconds } = lock;
  const path = pathIn(resource);
  const target: Target = path
    ? symbolTarget(path, resource.slice(path.length + 1))
    : { kind: 'path', name: resource };
  const footprint = { targets: kind === 'task' ? [] : [target], callers: [], callees: [] };
  const work = { repoId, branch, agentId, intent: 'lock', assignment: '', root: null, edits: [] };
  return {
    ...work,
    ...footprint,
    severity: 'ordinary',
    lock: { kind, resource, ...(leaseSeconds && { leaseSeconds }) },
  };
}

/** Whether two agents of one pool claim some of the same. */
export function collide(one: Declaration, other: Declaration): boolean {
  if (one.branch !== other.branch || one.agentId === other.agentId) return false;
  const isSameLock = one.lock !== undefined && one.lock.resource === other.lock?.resource;
  return isSameLock || overlap(one.targets, other.targets);
}

export function heldBy(held: Work, wanted: Declaration, msLeft: number, clock: Clock): CairnError {
  const { agentId: holder, source, lock } = held;
  const [name, report] = [wanted.lock?.resource, reportOf(held)];
  const what = lock?.resource ?? shortList(report.touched);
  const through = lock?.resource === name ? '' : `, whose ${source} on ${what} overlaps it`;
  const expires_at = isoTime(clock.now() + msLeft);
  return new CairnError(
    'conflict',
    `${name} is held by ${holder}${through}.`,
    `Work on something else, or try again later. It is freed if ${holder} stays silent for ${spanOf(msLeft)}.`,
    { holder, ...(lock ? { lock: { ...lockOf(held), expires_at } } : { intent: report }) },
  );
}
