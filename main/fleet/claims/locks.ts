import { isoNow, isoTime } from '../../platform/clock';
import { CairnError } from '../../platform/errors';
import type { Platform } from '../../platform/platform';
import { clipped } from '../../platform/wording';
import { pathsOverlap } from '../path-overlap';
import { DEFAULT_POOL } from '../pool';
import type { Journal } from '../tasks/journal';
import type { Lock } from '../tasks/records';
import type { Roster } from '../tasks/roster';
import { Table } from '../tasks/table';
import { spanOf, someOf } from '../tasks/wording';

/** What a lock is on. */
export type Target = Pick<Lock, 'kind' | 'resource' | 'branch'>;

/**
 * Exclusive locks, whose lease any call by the holder renews. Nothing here waits between looking
 * and writing, which is what makes a grant atomic.
 */
export class Locks {
  readonly table: Table<Lock>;

  constructor(
    private readonly platform: Platform,
    private readonly roster: Roster,
    private readonly journal: Journal,
    private readonly onTaskFreed: (repoId: string, taskId: string) => void,
  ) {
    this.table = new Table(platform.userDb, 'fleet_locks');
  }

  /** Fails with `conflict`, naming the holder. A lease that has run out gives way at once. */
  take(repoId: string, agentId: string, target: Target, leaseSeconds?: number): Lock {
    const rivals = this.table
      .all(repoId, { branch: target.branch })
      .filter((lock) => lock.agent_id !== agentId && targetsOverlap(lock, target));
    const rival = rivals.find((lock) => !this.hasLapsed(lock));
    if (rival) throw this.heldBy(rival, target.resource);
    for (const lock of rivals) this.expire(repoId, lock, ` ${agentId} holds it now.`);

    const held = this.table.find(repoId, target);
    if (held && (leaseSeconds ?? held.lease_seconds) === held.lease_seconds) return held;
    if (target.kind === 'path') this.note(repoId, target, `${agentId} locked ${target.resource}`);
    return this.table.put(repoId, {
      ...target,
      agent_id: agentId,
      acquired_at: isoNow(this.platform.clock),
      lease_seconds: leaseSeconds ?? null,
    });
  }

  /** The lock under one of these spellings. Without a branch, the default pool's or the only one. */
  require(repoId: string, spellings: string[], branch: string | undefined): Lock {
    const all = this.table.all(repoId, branch === undefined ? {} : { branch });
    const named = all.filter(({ resource }) => spellings.includes(resource));
    const lock = named.length === 1 ? named[0] : named.find((each) => each.branch === DEFAULT_POOL);
    if (lock) return lock;
    const name = clipped(spellings[0] ?? '', 200);
    if (named.length > 1) {
      const fix = `Give "branch" as one of: ${someOf(named.map((each) => each.branch))}.`;
      throw new CairnError('ambiguous', `${name} is locked on several branches.`, fix);
    }
    const fix = `Give "resource" as a lock's ID. Locked now: ${someOf(all.map((each) => each.resource))}.`;
    throw new CairnError('not_found', `There is no lock on ${name}.`, fix);
  }

  /** An agent may free only its own lock. A person, who gives no `agentId`, may free any. */
  unlock(repoId: string, lock: Lock, agentId: string | undefined): void {
    if (agentId === lock.agent_id) {
      this.release(repoId, lock);
      this.note(repoId, lock, `${agentId} unlocked ${lock.resource}`);
    } else if (agentId === undefined) {
      this.revoke(repoId, lock, 'it was unlocked for you.');
      this.note(repoId, lock, `${lock.agent_id}'s lock on ${lock.resource} was lifted`);
    } else if (this.hasLapsed(lock)) {
      this.expire(repoId, lock);
    } else {
      throw this.heldBy(lock, lock.resource);
    }
  }

  /** Frees a lock whose lease has run out, and tells its holder. */
  expire(repoId: string, lock: Lock, sequel = ''): void {
    const lease = spanOf(this.leaseOf(lock));
    this.revoke(repoId, lock, `you made no call for ${lease}.${sequel}`);
    this.note(repoId, lock, `${lock.agent_id} lost ${lock.resource} after ${lease} of silence`);
  }

  revoke(repoId: string, lock: Lock, reason: string): void {
    this.release(repoId, lock);
    const retake = lock.kind === 'task' ? 'fleet_claim' : 'fleet_lock';
    this.platform.notices.post({
      agentId: lock.agent_id,
      repoId,
      kind: 'lock_lost',
      text: `You lost your lock on ${lock.resource}: ${reason} Call ${retake} before you go on.`,
    });
  }

  release(repoId: string, { kind, resource, branch }: Target): void {
    this.table.delete(repoId, { kind, resource, branch });
    if (kind === 'task') this.onTaskFreed(repoId, resource);
  }

  hasLapsed(lock: Lock): boolean {
    return this.timeLeft(lock) <= 0;
  }

  /** When it ends, if its holder makes no further call and the machine stays awake. */
  withExpiry(lock: Lock): Lock & { expires_at: string } {
    const end = this.platform.clock.now() + this.timeLeft(lock);
    return { ...lock, expires_at: isoTime(end) };
  }

  heldBy(lock: Lock, wanted: string): CairnError {
    const through = lock.resource === wanted ? '' : `, whose lock on ${lock.resource} overlaps it`;
    const lapse = `It is freed if ${lock.agent_id} stays silent for ${spanOf(this.timeLeft(lock))}.`;
    return new CairnError(
      'conflict',
      `${wanted} is held by ${lock.agent_id}${through}.`,
      `Work on something else, or try again later. ${lapse}`,
      { holder: lock.agent_id, lock: this.withExpiry(lock) },
    );
  }

  private timeLeft(lock: Lock): number {
    return this.leaseOf(lock) - this.roster.silenceOf(lock.agent_id, Date.parse(lock.acquired_at));
  }

  private leaseOf({ lease_seconds }: Lock): number {
    return lease_seconds ? lease_seconds * 1000 : this.platform.settings.current.fleet_lease_ms;
  }

  private note(repoId: string, { branch }: Target, text: string): void {
    this.journal.note({ repoId, branch }, 'lock', text);
  }
}

export function targetsOverlap(first: Target, second: Target): boolean {
  if (first.branch !== second.branch) return false;
  if (first.resource === second.resource) return true;
  const arePaths = first.kind === 'path' && second.kind === 'path';
  return arePaths && pathsOverlap(first.resource, second.resource);
}
