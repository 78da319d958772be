import { isDeepStrictEqual } from 'node:util';
import type { Platform } from '../../platform/platform';
import type { Roster } from '../agents/roster';
import type { Journal } from '../store/journal';
import { spanOf } from '../wording';
import { collide, heldBy } from './locks';
import { conflictsOf, coordinationOf, overlapsOf, type Conflict, type WinnerOn } from './overlaps';
import { conflictNotice, expiryNotice, lostLockNotice } from './text';
import type { Declaration, Work } from './work';
import type { WorkStore } from './work-store';

/** Called inside the transaction that makes the change. */
interface Listener {
  taken?(claim: Work): void;
  ended?(claim: Work): void;
}

/**
 * Intents and locks. Both are claims, and differ in two things: a lock is refused where an intent
 * is only not granted, and its lease is longer. Nothing here waits between looking and writing.
 */
export class Claims {
  readonly listeners: Listener[] = [];

  constructor(
    private readonly platform: Platform,
    private readonly roster: Roster,
    private readonly journal: Journal,
    private readonly work: WorkStore,
  ) {}

  /** Oldest first. A field that is left undefined matches all. */
  all(match: Partial<Pick<Work, 'repoId' | 'agentId' | 'branch' | 'source'>>): Work[] {
    const fields = Object.keys(match) as (keyof typeof match)[];
    return this.work.claims.filter((claim) =>
      fields.every((field) => claim[field] === (match[field] ?? claim[field])),
    );
  }

  /** The claims and episodes that count in a repository. */
  current(repoId: string): Work[] {
    return this.work.current(repoId).filter((work) => !work.lock || !this.hasLapsed(work));
  }

  /** A claim on the same things as an earlier one replaces it, and keeps its place in line. */
  take(declared: Declaration, winnerOn?: WinnerOn): { claim: Work; conflicts: Conflict[] } {
    const { repoId, agentId, branch } = declared;
    const source = declared.lock ? 'lock' : 'intent';
    const earlier = this.all({ repoId, agentId, branch, source }).find((claim) =>
      isDeepStrictEqual(
        claim.lock?.resource ?? claim.targets,
        declared.lock?.resource ?? declared.targets,
      ),
    );
    const lock = declared.lock && { ...earlier?.lock, ...declared.lock };
    const createdAt = earlier?.createdAt ?? this.platform.clock.now();
    return this.work.atomically(() => {
      const lapsed = this.rivalsOf(declared).filter((rival) => this.hasLapsed(rival));
      for (const rival of lapsed) this.expire(rival, ` ${agentId} holds it now.`);
      if (lock) this.requireFree(declared, winnerOn);

      const conflicts = conflictsOf(declared, this.current(repoId));
      const claim = this.work.put({ ...declared, lock, source, createdAt }, earlier?.serial);
      if (earlier?.intent !== claim.intent) this.tellOthers(claim, conflicts);
      if (lock && lock.kind !== 'task' && !earlier) this.note(claim, `locked ${lock.resource}`);
      for (const listener of this.listeners) listener.taken?.(claim);
      return { claim, conflicts };
    });
  }

  end(claims: readonly Work[]): void {
    this.work.atomically(() => {
      this.work.remove(claims);
      for (const claim of claims) for (const listener of this.listeners) listener.ended?.(claim);
    });
  }

  /** An agent may free only its own lock. A person, who gives no `agentId`, may free any. */
  unlock(claim: Work, agentId: string | undefined): void {
    if (agentId === claim.agentId) {
      this.end([claim]);
      this.note(claim, `unlocked ${claim.lock?.resource}`);
    } else if (agentId === undefined) {
      this.revoke(claim, 'it was unlocked for you.');
      this.note(claim, `had its lock on ${claim.lock?.resource} lifted`);
    } else if (this.hasLapsed(claim)) {
      this.expire(claim);
    } else {
      throw heldBy(claim, claim, this.timeLeft(claim), this.platform.clock);
    }
  }

  /** Ends a claim whose lease has run out, and tells its holder. */
  expire(claim: Work, sequel = ''): void {
    const lease = spanOf(this.leaseOf(claim));
    this.revoke(claim, `you made no call for ${lease}.${sequel}`);
    if (claim.lock) this.note(claim, `lost ${claim.lock.resource} after ${lease} of silence`);
  }

  revoke(claim: Work, reason: string): void {
    const { agentId, repoId, lock } = claim;
    const notice = lock
      ? { kind: 'lock_lost', text: lostLockNotice(lock, reason) }
      : { kind: 'intent_expired', text: expiryNotice(claim.targets) };
    this.platform.notices.post({ agentId, repoId, ...notice });
    this.end([claim]);
  }

  /** Milliseconds until it lapses, unless its agent calls first. */
  timeLeft(claim: Work): number {
    return this.leaseOf(claim) - this.roster.silenceOf(claim.agentId, claim.createdAt);
  }

  hasLapsed(claim: Work): boolean {
    return this.timeLeft(claim) <= 0;
  }

  tellOthers(work: Work, conflicts: readonly Conflict[]): void {
    for (const other of overlapsOf(conflicts)) {
      if (other.conflict_class === 'A') continue;
      const text = conflictNotice(work, other);
      const { repoId } = work;
      this.platform.notices.post({ agentId: other.agent_id, repoId, kind: 'conflict', text });
    }
  }

  /** An episode cannot be withdrawn, so only a claim stands in the way of a lock. */
  private requireFree(wanted: Declaration, winnerOn?: WinnerOn): void {
    const rivals = this.rivalsOf(wanted);
    const claims = this.all({ repoId: wanted.repoId });
    const owners = coordinationOf(wanted, conflictsOf(wanted, rivals), claims, winnerOn);
    const holder =
      rivals.find(({ lock }) => lock) ??
      rivals.find(({ agentId }) => owners.some(({ owner }) => owner === agentId));
    if (holder) throw heldBy(holder, wanted, this.timeLeft(holder), this.platform.clock);
  }

  private rivalsOf(wanted: Declaration): Work[] {
    return this.all({ repoId: wanted.repoId }).filter((claim) => collide(claim, wanted));
  }

  private leaseOf({ lock }: Work): number {
    const { fleet_intent_ms, fleet_lease_ms } = this.platform.settings.current;
    if (!lock) return fleet_intent_ms;
    return lock.leaseSeconds ? lock.leaseSeconds * 1000 : fleet_lease_ms;
  }

  private note(claim: Work, what: string): void {
    this.journal.note(claim, 'lock', `${claim.agentId} ${what}`);
  }
}
