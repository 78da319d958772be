import { isAbsolute } from 'node:path';
import { CairnError } from '../../platform/errors';
import type { Caller } from '../../platform/registry/operation';
import { clipped } from '../../platform/wording';
import { readDeclaration } from '../claims/declaring';
import { lockOf } from '../claims/locks';
import { resolveLocked } from '../claims/touched';
import type { Work } from '../claims/work';
import { agentInput, DEFAULT_POOL, poolInput } from '../pool';
import { leaseSeconds, resource } from '../store/records';
import { someOf } from '../wording';
import { defineOperation, type FleetServices } from './services';

const lockInput = {
  ...poolInput,
  resource: resource.describe("A task's ID, a symbol, a file, a folder or a glob."),
};

const lock = defineOperation({
  name: 'fleet_lock',
  description:
    'Use to keep other agents off a task, a symbol, a file or a glob while you work. Any call ' +
    'with your agent_id renews the lease.',
  effect: 'writes',
  input: {
    ...agentInput,
    ...lockInput,
    lease_seconds: leaseSeconds.optional().describe('The silence that frees it. Default: 2 hours.'),
  },
  async run(input, services, caller) {
    const { fleet, checkouts, conflicts } = services;
    const { agent_id, branch, lease_seconds } = input;
    const { repoId } = checkouts.refOf(input.repo_id, caller);
    const task = fleet.tasks.table.find(repoId, { task_id: input.resource });
    fleet.roster.join({ repoId, branch }, agent_id);
    if (task) return fleet.withExpiry(fleet.tasks.lock(repoId, agent_id, task, lease_seconds));
    const declared = await readLock(input, services, caller);
    return fleet.withExpiry(
      fleet.claims.take(declared, conflicts.escalations.winners(declared)).claim,
    );
  },
  toText: ({ agent_id, resource }) => `${agent_id} holds ${resource}.`,
});

const unlock = defineOperation({
  name: 'fleet_unlock',
  description: 'Use when you no longer need a lock. Unlocking a task puts it back on its list.',
  effect: 'writes',
  input: lockInput,
  async run(input, services, caller) {
    const { fleet, checkouts, conflicts } = services;
    const { repoId } = checkouts.refOf(input.repo_id, caller);
    const locks = (): Work[] => fleet.locksIn(repoId, { branch: input.branch });
    const isSpelled = locks().some(({ lock }) => lock?.resource === input.resource);
    const id = isSpelled ? input.resource : (await readLock(input, services, caller)).lock.resource;
    await conflicts.seeSavesOn([lockNamed(id, locks())]);

    const held = lockNamed(id, locks());
    // A holder that forgot to name itself needs no notice of its own action.
    const agentId = input.agent_id ?? (caller.agentId === held.agentId ? held.agentId : undefined);
    fleet.atomically(() => fleet.claims.unlock(held, agentId));
    return lockOf(held);
  },
  toText: ({ agent_id, resource }) => `Unlocked ${resource}, which ${agent_id} held.`,
});

export const lockOperations = [lock, unlock];

/** A resource is read as `touched` is. An absolute path is read in the worktree that holds it. */
async function readLock(
  input: { repo_id?: string; branch?: string; resource: string; lease_seconds?: number },
  services: FleetServices,
  caller: Caller,
) {
  const { resource, lease_seconds: leaseSeconds } = input;
  const asked = services.checkouts.refOf(input.repo_id, caller);
  const holder = isAbsolute(resource) ? services.checkouts.refOf(resource, caller) : undefined;
  const repo_id = holder?.repoId === asked.repoId ? holder.root : input.repo_id;
  const given = { ...input, repo_id, touched: [resource] };
  const { declared } = await readDeclaration(given, services, caller, resolveLocked);
  const [target] = declared.targets;
  const kind = target?.kind === 'symbol' ? 'symbol' : 'path';
  const lock = {
    kind,
    resource: target?.name ?? resource,
    ...(leaseSeconds && { leaseSeconds }),
  } as const;
  return { ...declared, intent: 'lock', lock };
}

/** Of several pools, the default one's. A folder may have been made or deleted since it was locked. */
function lockNamed(id: string, locks: readonly Work[]): Work {
  const bare = (name = ''): string => name.replace(/\/\*\*$/, '');
  const exact = locks.filter(({ lock }) => lock?.resource === id);
  const named =
    exact.length > 0 ? exact : locks.filter(({ lock }) => bare(lock?.resource) === bare(id));
  const found = named.length === 1 ? named[0] : named.find(({ branch }) => branch === DEFAULT_POOL);
  if (found) return found;
  if (named.length > 1) {
    const fix = `Give "branch" as one of: ${someOf(named.map(({ branch }) => branch))}.`;
    throw new CairnError('ambiguous', `${clipped(id, 200)} is locked on several branches.`, {
      agent: fix,
    });
  }
  const held = someOf(locks.map((each) => lockOf(each).resource));
  const fix = `Give "resource" as a lock's ID. Locked now: ${held}.`;
  throw new CairnError('not_found', `There is no lock on ${clipped(id, 200)}.`, { agent: fix });
}
