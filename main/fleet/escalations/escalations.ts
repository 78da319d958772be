import { CairnError } from '../../platform/errors';
import type { Caller } from '../../platform/registry/operation';
import type { Platform } from '../../platform/platform';
import { clipped } from '../../platform/wording';
import { relayText, type Speaker, type TypedPrompts } from '../../sessions';
import type { Fleet } from '../fleet';
import type { Conflict, WinnerOn } from '../claims/overlaps';
import type { Saves } from '../claims/saves';
import { covers, distinct, overlap } from '../claims/targets';
import type { Work } from '../claims/work';
import type { Pool } from '../pool';
import { agentsOf, escalationId, type Decision, type Escalation, type Party } from './escalation';
import { codeOf, isAbout, isAnswered, partyOf } from './parties';
import { referee, type Side, type Verdict } from './referee';
import { EscalationStore } from './store';
import { decisionNote, directiveNotice, escalationNotice, titleOf } from './text';

declare module '../../platform/events' {
  interface EventMap {
    escalation_changed: { repo_id: string; escalation_id: string; status: Escalation['status'] };
  }
}

export const INBOX_KIND = 'escalation';

type Draft = Omit<Escalation, 'serial'> & { serial?: number };
type Subject = Pool & Pick<Escalation, 'contested'>;

/** Opens an escalation for each class C, and takes it to a decision. */
export class Escalations {
  readonly store: EscalationStore;

  constructor(
    private readonly platform: Platform & { typedPrompts: TypedPrompts },
    private readonly fleet: Pick<Fleet, 'roster' | 'work' | 'journal'>,
    private readonly saves: Saves,
  ) {
    this.store = new EscalationStore(platform.userDb);
  }

  /**
   * The escalations that an episode's class C conflicts belong to, pending ones first. One conflict
   * has one escalation, whichever side records, and however often.
   */
  raise(episode: Work, conflicts: readonly Conflict[]): Escalation[] {
    if (conflicts.length === 0) return [];
    const decided = this.store.decidedSince(episode, this.fleet.work.horizon).reverse();
    const pending = this.store.pendingOf(episode, episode.agentId);
    const answers = new Set<Escalation>();
    const groups = new Map<Escalation | undefined, Conflict[]>();
    for (const conflict of conflicts) {
      const open = pending.find((each) => isAbout(each, episode, conflict));
      const answer = open ? undefined : decided.find((each) => isAnswered(each, episode, conflict));
      if (answer) answers.add(answer);
      else groups.set(open, [...(groups.get(open) ?? []), conflict]);
    }

    const fresh = groups.get(undefined) ?? [];
    const joined = this.pendingOn(episode, fresh, pending);
    if (joined) {
      groups.delete(undefined);
      groups.set(joined, [...(groups.get(joined) ?? []), ...fresh]);
    }
    const raised = [...groups].map(([known, own]) => this.extend(known, episode, own));
    return [...raised.sort((a, b) => b.serial - a.serial), ...answers];
  }

  /** A party that declares more severe work must not win by the rules for milder work. */
  taken(claim: Work): void {
    for (const escalation of this.on(claim)) this.extend(escalation, claim, []);
  }

  ended(claim: Work): void {
    this.review(this.on(claim));
  }

  /** The pending escalations that this claim makes its agent a party to. */
  on(claim: Work): Escalation[] {
    const pending = this.store.pendingOf(claim, claim.agentId);
    return pending.filter(({ contested }) => overlap(contested, claim.targets));
  }

  /** An agent has one vote, so a second replaces its first. */
  vote(id: string, agentId: string, verdict: Verdict): Escalation {
    return this.fleet.work.atomically(() => {
      const escalation = this.store.require(id);
      if (verdict.kind === 'recommend') requireParty(escalation, verdict.winner);
      if (escalation.decision) throw decidedAlready(escalation);
      this.fleet.roster.join({ repoId: escalation.repoId }, agentId);
      const others = escalation.votes.filter(({ agent_id }) => agent_id !== agentId);
      const votes = [...others, { agent_id: agentId, verdict }];
      return this.save(this.judged({ ...escalation, votes }));
    });
  }

  /** A person's decision. It may overrule the referee's, but not another person's. */
  resolve(
    id: string,
    choice: { resolution: string; winner?: string },
    caller: Caller,
    relayer?: Speaker,
  ): Escalation {
    const { resolution, winner } = choice;
    const escalation = this.store.require(id);
    this.requirePerson(escalation, caller);
    if (winner !== undefined) requireParty(escalation, winner);
    if (escalation.status === 'resolved') throw decidedAlready(escalation);
    const question = { askedAt: escalation.createdAt, repoId: escalation.repoId };
    const relayed = relayer && this.platform.typedPrompts.check(resolution, relayer, question);
    if (relayed?.verified && winner !== undefined) requireNamed(winner, resolution);
    const reason = relayed ? `The decision was ${relayText(relayed)}.` : 'A person decided.';
    const decision = {
      ...this.decision(resolution, winner ? [winner] : [], caller.transport),
      relayed,
    };
    return this.fleet.work.atomically(() =>
      this.save({ ...escalation, status: 'resolved', reason, decision }),
    );
  }

  /** Asks the referee again, after time has passed or a claim has ended. */
  review(escalations: readonly Escalation[]): void {
    for (const escalation of escalations) {
      const judged = this.judged(escalation);
      if (judged.status !== escalation.status) this.save(judged);
    }
  }

  /** Milliseconds that an escalation may still wait for a verdict. */
  timeLeft({ createdAt }: Pick<Escalation, 'createdAt'>): number {
    const { fleet_mediation, fleet_verdict_ms } = this.platform.settings.current;
    if (!fleet_mediation) return 0;
    return fleet_verdict_ms - this.fleet.roster.uptime.since(createdAt);
  }

  /** Tells who lately won a symbol of this pool. */
  winners(pool: Pool): WinnerOn {
    let decided: Escalation[] | undefined;
    return (symbol) =>
      (decided ??= this.store.decidedSince(pool, this.fleet.work.horizon)).findLast(
        ({ contested }) => covers(contested, symbol),
      )?.decision?.winners[0];
  }

  /** Tells whether a decision answers a conflict, which has not been raised again since. */
  decides(repoId: string): (mine: Work, conflict: Conflict) => boolean {
    const pending = this.store.pending(repoId);
    const byBranch = new Map<string, Escalation[]>();
    return (mine, conflict) => {
      const decided =
        byBranch.get(mine.branch) ?? this.store.decidedSince(mine, this.fleet.work.horizon);
      byBranch.set(mine.branch, decided);
      return (
        decided.some((each) => isAnswered(each, mine, conflict)) &&
        !pending.some((each) => each.branch === mine.branch && isAbout(each, mine, conflict))
      );
    };
  }

  /** Saves on the contested symbols that no agent has recorded, and that could be this side's. */
  unrecordedEdits({ repoId, contested }: Subject, party: Party): Party['edits'] {
    return this.saves.possiblyBy({ ...party, repoId, targets: contested });
  }

  /** A third agent on the same symbols joins the escalation that is pending on them. */
  private pendingOn(
    episode: Work,
    conflicts: readonly Conflict[],
    own: readonly Escalation[],
  ): Escalation | undefined {
    const symbols = conflicts.flatMap((conflict) => conflict.symbols);
    const isOn = ({ contested }: Escalation): boolean => overlap(contested, symbols);
    let found = own.find(isOn);
    for (const agentId of new Set(conflicts.map(({ work }) => work.agentId))) {
      found ??= this.store.pendingOf(episode, agentId).find(isOn);
    }
    return found;
  }

  private extend(known: Escalation | undefined, mine: Work, conflicts: Conflict[]): Escalation {
    const { repoId, branch } = mine;
    const pool = this.fleet.work.current(repoId).filter((work) => work.branch === branch);
    const earlier = known?.parties ?? [];
    const contested = distinct([
      ...(known?.contested ?? []),
      ...conflicts.flatMap(({ symbols }) => symbols),
    ]);
    const workers = [...conflicts.map(({ work }) => work), mine];
    const agents = new Set([...earlier, ...workers].map(({ agentId }) => agentId));
    const parties = [...agents].flatMap((agentId) => {
      const before = earlier.find((party) => party.agentId === agentId);
      return partyOf(agentId, contested, pool, before) ?? [];
    });
    const start = { repoId, branch, votes: [], createdAt: this.platform.clock.now() };
    const escalation = this.save(this.judged({ ...start, ...known, contested, parties }));

    if (!escalation.decision && parties.length > earlier.length) {
      const told = new Set([mine, ...earlier].map(({ agentId }) => agentId));
      for (const agentId of agentsOf(escalation).filter((each) => !told.has(each))) {
        const text = escalationNotice(escalation, agentId);
        this.platform.notices.post({ agentId, repoId, kind: 'conflict', text });
      }
    }
    return escalation;
  }

  private judged(escalation: Omit<Draft, 'status' | 'reason' | 'decision'>): Draft {
    const { status, reason, winners } = referee({
      sides: escalation.parties.map((party) => this.sideOf(escalation, party)),
      votes: escalation.votes,
      mayWait: this.timeLeft(escalation) > 0,
    });
    const decision = winners ? this.decision(reason, winners, 'referee') : null;
    return { ...escalation, status, reason, decision };
  }

  private sideOf(escalation: Subject, party: Party): Side {
    const { repoId, branch, contested } = escalation;
    const isLive = (claim: Work): boolean =>
      claim.agentId === party.agentId &&
      claim.repoId === repoId &&
      claim.branch === branch &&
      overlap(claim.targets, contested);
    const isGone = !party.recorded && !this.fleet.work.claims.some(isLive);
    return {
      agent_id: party.agentId,
      severity: party.severity,
      left: isGone && this.unrecordedEdits(escalation, party).length === 0,
      code: codeOf(party.edits),
    };
  }

  private decision(
    resolution: string,
    winners: string[],
    transport: Decision['transport'],
  ): Decision {
    const latest = [this.fleet.work.claims.at(-1), this.fleet.work.episodes.at(-1)];
    const lastSerial = Math.max(...latest.map((work) => work?.serial ?? 0));
    return { resolution, winners, transport, time: this.platform.clock.now(), lastSerial };
  }

  private save(draft: Draft): Escalation {
    const { inbox, notices, events } = this.platform;
    const escalation = this.store.put(draft);
    const { repoId, status } = escalation;
    const key = escalationId(escalation);
    if (escalation.decision) {
      inbox.withdraw(INBOX_KIND, key);
      this.fleet.journal.note(escalation, 'decision', decisionNote(escalation));
      for (const agentId of agentsOf(escalation)) {
        const text = directiveNotice(escalation, agentId);
        notices.post({ agentId, repoId, kind: 'directive', text });
      }
    } else {
      // An open Inbox fetches the item again only when its data differs.
      const edits = escalation.parties.map((party) => party.edits.length);
      const data = { status, votes: escalation.votes, edits };
      inbox.post({ kind: INBOX_KIND, key, repoId, title: titleOf(escalation), data });
    }
    events.emit('escalation_changed', { repo_id: repoId, escalation_id: key, status });
    events.emit('fleet_changed', { repo_id: repoId });
    return escalation;
  }

  private requirePerson(escalation: Escalation, { agentId, transport }: Caller): void {
    if (agentId !== undefined && agentsOf(escalation).includes(agentId)) {
      throw new CairnError(
        'forbidden',
        `${agentId} is a party to ${escalationId(escalation)}, and cannot decide it.`,
        { agent: 'Give your view with fleet_submit_verdict. A person decides in the Inbox.' },
      );
    }
    if (transport !== 'window' && this.platform.settings.current.fleet_resolve_from === 'window') {
      throw new CairnError(
        'forbidden',
        'Escalations may be resolved only in the window.',
        'Open the Inbox, or set fleet_resolve_from to anywhere.',
      );
    }
  }
}

function requireParty(escalation: Escalation, winner: string): void {
  const agents = agentsOf(escalation);
  if (agents.includes(winner)) return;
  throw new CairnError(
    'invalid_params',
    `The winner "${clipped(winner, 80)}" is no party to ${escalationId(escalation)}.`,
    `Give "winner" as one of ${agents.join(', ')}.`,
    { field: 'winner', parties: agents },
  );
}

/** The user's words must not lend their weight to a winner of the agent's choosing. */
function requireNamed(winner: string, words: string): void {
  const wordsOf = (text: string): string =>
    ` ${text
      .toLowerCase()
      .split(/[^\p{L}\p{N}_-]+/u)
      .join(' ')} `;
  if (wordsOf(words).includes(wordsOf(winner))) return;
  const fix = 'Leave "winner" out, or ask the user who proceeds.';
  throw new CairnError('forbidden', `The user's words do not name ${winner}.`, fix);
}

function decidedAlready(escalation: Escalation): CairnError {
  return new CairnError(
    'conflict',
    `${escalationId(escalation)} is decided already: ${escalation.decision?.resolution}`,
    { agent: 'fleet_get_escalation gives the decision and your directive.' },
  );
}
