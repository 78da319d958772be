import { isDeepStrictEqual } from 'node:util';
import type { Platform } from '../../platform/platform';
import type { Roster } from '../tasks/roster';
import type { Escalation } from '../escalations/escalation';
import type { Escalations } from '../escalations/escalations';
import { worstClassOf } from './classes';
import { clashesOf, overlapsOf, type Clash } from './overlaps';
import type { Saves } from './saves';
import { namesOf, overlap } from './targets';
import { conflictNotice, expiryNotice } from './text';
import type { Work } from './work';
import type { WorkStore } from './work-store';

export type Declaration = Omit<Work, 'serial' | 'source' | 'createdAt'>;

/** Every write of intents and episodes. Each is one transaction, with its notices. */
export class Intents {
  constructor(
    private readonly platform: Platform,
    private readonly roster: Roster,
    private readonly work: WorkStore,
    private readonly saves: Saves,
    private readonly escalations: Escalations,
  ) {}

  of(repoId: string | undefined, agentId: string): Work[] {
    return this.work.intents.filter(
      (intent) => intent.agentId === agentId && intent.repoId === (repoId ?? intent.repoId),
    );
  }

  /** An intent on the same symbols as an earlier one replaces it, and keeps its place in line. */
  publish(declared: Declaration): { intent: Work; clashes: Clash[] } {
    const { repoId, agentId, branch, targets } = declared;
    const earlier = this.of(repoId, agentId).find(
      (each) => each.branch === branch && isDeepStrictEqual(each.targets, targets),
    );
    const createdAt = earlier?.createdAt ?? this.platform.clock.now();
    const clashes = clashesOf(declared, this.work.current(repoId));
    const intent = this.change(repoId, () => {
      this.roster.join(declared, agentId);
      const intent = this.work.put({ ...declared, source: 'intent', createdAt }, earlier?.serial);
      if (earlier?.intent !== intent.intent) this.tellOthers(intent, clashes);
      this.escalations.update(intent);
      return intent;
    });
    return { intent, clashes };
  }

  record(declared: Declaration): { episode: Work; clashes: Clash[]; raised: Escalation[] } {
    const { repoId, agentId } = declared;
    const clashes = clashesOf(declared, this.work.current(repoId));
    return this.change(repoId, () => {
      this.roster.join(declared, agentId);
      const episode = this.work.put({
        ...declared,
        source: 'episode',
        createdAt: this.platform.clock.now(),
        conflictClass: worstClassOf(clashes),
      });
      this.saves.attribute(episode);
      const grave = clashes.filter(({ conflict_class }) => conflict_class === 'C');
      const raised = this.escalations.raise(episode, grave);
      // The parties to an escalation hear of that instead.
      const parties = new Set(grave.map(({ work }) => work.agentId));
      const rest = clashes.filter(({ work }) => !parties.has(work.agentId));
      this.tellOthers(episode, rest);
      return { episode, clashes, raised };
    });
  }

  /** A party that withdraws may lose by that, unless it has saved, so its saves are awaited. */
  async withdraw(intents: readonly Work[]): Promise<void> {
    const contested = intents.filter((intent) => this.escalationsOn(intent).length > 0);
    await Promise.all(contested.map(({ repoId, root }) => this.saves.caughtUp(repoId, [root])));
    this.end(intents);
  }

  /** Milliseconds until it expires, unless its agent calls first. */
  timeLeft({ agentId, createdAt }: Work): number {
    const life = this.platform.settings.current.fleet_intent_ms;
    return life - this.roster.silenceOf(agentId, createdAt);
  }

  expire(): void {
    const lapsed = this.work.intents.filter((intent) => this.timeLeft(intent) <= 0);
    if (lapsed.length === 0) return;
    this.work.atomically(() => {
      for (const { agentId, repoId, targets } of lapsed) {
        const text = expiryNotice(namesOf(targets));
        this.platform.notices.post({ agentId, repoId, kind: 'intent_expired', text });
      }
      this.end(lapsed);
    });
  }

  private end(intents: readonly Work[]): void {
    this.work.atomically(() => {
      this.work.remove(intents);
      for (const intent of intents) this.escalations.review(this.escalationsOn(intent));
    });
    for (const repo_id of new Set(intents.map(({ repoId }) => repoId))) {
      this.platform.events.emit('fleet_changed', { repo_id });
    }
  }

  private escalationsOn(intent: Work): Escalation[] {
    const pending = this.escalations.store.pendingOf(intent, intent.agentId);
    return pending.filter(({ contested }) => overlap(contested, intent.targets));
  }

  private tellOthers(work: Work, clashes: readonly Clash[]): void {
    for (const other of overlapsOf(clashes)) {
      if (other.conflict_class === 'A') continue;
      const text = conflictNotice(work, other);
      const { repoId } = work;
      this.platform.notices.post({ agentId: other.agent_id, repoId, kind: 'conflict', text });
    }
  }

  private change<Result>(repo_id: string, write: () => Result): Result {
    const result = this.work.atomically(write);
    this.platform.events.emit('fleet_changed', { repo_id });
    return result;
  }
}
