import { setImmediate as nextTurn } from 'node:timers/promises';
import { currentGraph, symbolsNamedIn, type Checkout } from '../code';
import { within } from '../platform/clock';
import type { Migration } from '../platform/database/user-db';
import { deferred } from '../platform/deferred';
import { Lifetime } from '../platform/lifetime';
import type { Call, CallObserver } from '../platform/registry/registry';
import type { Fleet, FleetDeps } from './fleet';
import type { Escalation } from './escalations/escalation';
import { Escalations, INBOX_KIND } from './escalations/escalations';
import { escalationKind } from './escalations/inbox-item';
import { escalationReport, type EscalationReport } from './escalations/reports';
import { ESCALATION_TABLES } from './escalations/store';
import { Deadlines } from './deadlines';
import type { Claims } from './claims/claims';
import { worstClassOf } from './claims/classes';
import type { Declaration, Work } from './claims/work';
import { namedIn } from './claims/mentions';
import { conflictsOf, contestedAmong, reportOf } from './claims/overlaps';
import type { Conflict, ContestedSymbol, WorkReport } from './claims/overlaps';
import { Saves } from './claims/saves';
import { overlap, type Target } from './claims/targets';
import { claimOn } from './claims/touched';
import { UndeclaredEdits } from './claims/undeclared';
import { WORK_TABLES, type WorkStore } from './claims/work-store';
import { Workplaces } from './claims/workplaces';

export const CONFLICTS_MIGRATION: Migration = WORK_TABLES + ESCALATION_TABLES;

const MAX_NAMED_SYMBOLS = 30;

/** Who means to change what, where that collides, and how each collision is decided. */
export class Conflicts implements CallObserver {
  readonly work: WorkStore;
  readonly saves: Saves;
  readonly workplaces: Workplaces;
  readonly claims: Claims;
  readonly escalations: Escalations;

  private readonly undeclared: UndeclaredEdits;
  private readonly lifetime = new Lifetime();
  private readonly waiters = new Set<() => void>();

  constructor(
    private readonly platform: FleetDeps,
    fleet: Fleet,
  ) {
    const { checkouts, history } = platform;
    const { work, claims } = fleet;
    this.work = work;
    this.claims = claims;
    const saves = (this.saves = new Saves(platform, checkouts, history, work));
    const escalations = (this.escalations = new Escalations(platform, fleet, saves));
    this.workplaces = new Workplaces(checkouts, platform.clock, work);
    claims.listeners.push(escalations);
    this.undeclared = this.lifetime.own(new UndeclaredEdits(platform, work, saves));
    this.lifetime.own(new Deadlines(platform, work, claims, escalations));

    platform.inbox.define(INBOX_KIND, escalationKind(escalations, saves));
    platform.events.on('repository_changed', ({ repo_id, forget }) => {
      if (forget) escalations.store.forget(repo_id);
    });
  }

  /** Oldest first. Without `branch`, those of every pool; so too for the reads below. */
  liveIntents(repoId: string, branch?: string): WorkReport[] {
    return this.claims.all({ repoId, branch, source: 'intent' }).map(reportOf);
  }

  /** Class C first. What has been decided is contested no longer. */
  contestedSymbols(repoId: string): ContestedSymbol[] {
    return contestedAmong(this.claims.current(repoId), this.escalations.decides(repoId));
  }

  /** The latest first. */
  decidedEscalations(repoId: string, count: number): EscalationReport[] {
    return this.escalations.store.lastDecided(repoId, count).map(escalationReport);
  }

  pendingEscalations(repoId: string, branch?: string): EscalationReport[] {
    return this.escalations.store.pending(repoId).filter(inPool(branch)).map(escalationReport);
  }

  /**
   * The intents and locks of others on these symbols or files, the destructive first. A file is
   * `{kind: 'path', name}`, and `symbolTarget` and `resolveTouched` give the rest. With `root`,
   * also what other sessions have saved in that checkout.
   */
  claimsOn(
    repoId: string,
    targets: readonly Target[],
    exceptAgent?: string,
    root?: string,
  ): WorkReport[] {
    const saved = this.work
      .current(repoId)
      .filter((work) => work.session && work.root === root && work.agentId !== exceptAgent);
    return [...this.othersIn(repoId, exceptAgent), ...saved]
      .filter((claim) => overlap(claim.targets, targets))
      .map(reportOf)
      .sort((a, b) => Number(b.destructive) - Number(a.destructive));
  }

  /** The intents and locks of others on a symbol or file that `text` names. */
  claimsNamedIn(checkout: Checkout, text: string, exceptAgent?: string): WorkReport[] {
    const { repoId } = checkout;
    const claimed = this.othersIn(repoId, exceptAgent).flatMap(({ targets }) => targets);
    if (claimed.length === 0) return [];
    const graph = currentGraph(this.platform.indexDb, checkout);
    const symbols = symbolsNamedIn(graph, text, MAX_NAMED_SYMBOLS).map(claimOn);
    return this.claimsOn(repoId, [...symbols, ...namedIn(text, claimed)], exceptAgent);
  }

  /** One transaction, with its escalations and notices. */
  record(declared: Declaration): { episode: Work; found: Conflict[]; raised: Escalation[] } {
    const found = conflictsOf(declared, this.claims.current(declared.repoId));
    return this.work.atomically(() => {
      const episode = this.work.put({
        ...declared,
        source: 'episode',
        createdAt: this.platform.clock.now(),
        conflictClass: worstClassOf(found),
      });
      this.saves.attribute(episode);
      return { episode, found, raised: this.settle(episode, found).raised };
    });
  }

  /** Escalates an episode's class C conflicts, and tells the other sides of the rest. */
  settle(episode: Work, found: Conflict[]): { raised: Escalation[]; mild: Conflict[] } {
    const severe = found.filter(({ conflict_class }) => conflict_class === 'C');
    const raised = this.escalations.raise(episode, severe);
    // The parties to an escalation hear of that instead.
    const parties = new Set(severe.map(({ work }) => work.agentId));
    const mild = found.filter(({ work }) => !parties.has(work.agentId));
    this.claims.tellOthers(episode, mild);
    return { raised, mild };
  }

  /** A party that gives up a claim may lose by that, unless it has saved. So this comes first. */
  async seeSavesOn(claims: readonly Work[]): Promise<void> {
    const contested = claims.filter((claim) => this.escalations.on(claim).length > 0);
    await Promise.all(contested.map(({ repoId, root }) => this.saves.caughtUp(repoId, [root])));
  }

  /** Resolves when history holds every save so far in the repository of an escalation. */
  seeSaves(escalationId: string): Promise<void> {
    return this.saves.caughtUp(this.escalations.store.require(escalationId).repoId);
  }

  /** The escalation once it is decided, or as it stands after `waitMs`. */
  async decision(id: string, waitMs: number, signal?: AbortSignal): Promise<Escalation> {
    const { store } = this.escalations;
    const escalation = store.require(id);
    if (escalation.decision || waitMs === 0 || signal?.aborted) return escalation;

    const { promise: woken, resolve: wake } = deferred();
    const unsubscribe = this.platform.events.on('escalation_changed', (event) => {
      const isDecided = event.status === 'auto_applied' || event.status === 'resolved';
      if (isDecided && event.escalation_id === id) wake();
    });
    this.waiters.add(wake);
    signal?.addEventListener('abort', wake);
    await within(this.platform.clock, waitMs, woken);
    unsubscribe();
    this.waiters.delete(wake);
    signal?.removeEventListener('abort', wake);
    return store.require(id);
  }

  after({ agentId, caller }: Call): void {
    if (agentId && caller.transport !== 'window') this.undeclared.tell(agentId);
  }

  async close(): Promise<void> {
    for (const wake of this.waiters) wake();
    await this.lifetime.close();
    // Those who waited answer first, while the database is still open.
    await nextTurn();
  }

  private othersIn(repoId: string, agentId: string | undefined): Work[] {
    const claims = this.claims.all({ repoId });
    return claims.filter((claim) => claim.agentId !== agentId && !this.claims.hasLapsed(claim));
  }
}

function inPool(branch: string | undefined): (each: { branch: string }) => boolean {
  return (each) => branch === undefined || each.branch === branch;
}
