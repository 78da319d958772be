import { randomBytes } from 'node:crypto';
import { isoNow } from '../../platform/clock';
import { CairnError } from '../../platform/errors';
import type { Caller } from '../../platform/registry/operation';
import type { Platform } from '../../platform/platform';
import { clipped } from '../../platform/wording';
import { relayText, type Speaker, type TypedPrompts } from '../../sessions';
import { needsApproval } from './approval';
import { PLAN_KIND, planKind } from './inbox-item';
import { OPEN_STATUSES, type Choice, type Plan, type Step } from './plan';
import { PlanStore } from './store';
import { planText } from './text';
import { answered, chosen, reported, type StepReport } from './transitions';

export type Proposal = Pick<
  Plan,
  'title' | 'size' | 'route' | 'repo_id' | 'root' | 'agent_id' | 'session_id'
> & {
  steps: Pick<Step, 'description' | 'files' | 'verify'>[];
};

/** Plans, from their proposal to their last step. Each one that needs a person is in the Inbox. */
export class Plans {
  private readonly store: PlanStore;

  constructor(
    private readonly platform: Platform,
    private readonly prompts: TypedPrompts,
  ) {
    this.store = new PlanStore(platform.userDb);
    platform.inbox.define(PLAN_KIND, planKind(this));
    platform.events.on('repository_changed', ({ repo_id, forget }) => {
      if (forget) for (const { plan_id } of this.list(repo_id)) this.remove(plan_id);
    });
    platform.events.on('repository_moved', ({ repo_id, from, to }) => {
      for (const plan of this.list(repo_id))
        if (plan.root === from) this.store.put({ ...plan, root: to });
    });
  }

  propose({ steps, ...proposal }: Proposal): Plan {
    const { settings, clock } = this.platform;
    // The mode may have been changed by hand a moment ago.
    settings.reload();
    const now = isoNow(clock);
    return this.save({
      plan_id: `plan-${randomBytes(5).toString('hex')}`,
      ...proposal,
      status: needsApproval(proposal.size, settings.current) ? 'pending' : 'approved',
      steps: steps.map((step, index) => ({ number: index + 1, ...step, status: 'todo' })),
      answers: [],
      decisions: [],
      created_at: now,
      updated_at: now,
    });
  }

  /** `relayer` is the agent that passes the reply on, which needs no notice of it. */
  answer(id: string, reply: string, { transport }: Caller, relayer?: Speaker): Plan {
    const before = this.require(id);
    const { agent_id: agentId, session_id: sessionId, repo_id: repoId } = before;
    if (before.status === 'pending') this.requireAllowed(transport);
    const after = answered(before, reply, !relayer);
    const question = {
      askedAt: Date.parse(before.updated_at),
      repoId,
      asker: { agentId, sessionId },
    };
    const relayed = relayer && this.prompts.check(reply, relayer, question);
    const timestamp = isoNow(this.platform.clock);
    const answer = { reply, door: transport, relayed, timestamp, status: after.status };
    const plan = this.save({ ...after, answers: [...after.answers, answer] });

    if (agentId && plan.status !== before.status && agentId !== relayer?.agentId) {
      const how = relayed ? ` (${relayText(relayed)})` : '';
      const text = `The user answered ${id} with "${clipped(reply, 300)}"${how}.\n${planText(plan)}`;
      this.platform.notices.post({ agentId, repoId, kind: `plan_${plan.status}`, text });
    }
    return plan;
  }

  /** Takes back what replies have changed in a plan that waits. */
  revert(id: string, { transport }: Caller): Plan {
    this.requireAllowed(transport);
    const { proposed_steps, ...plan } = this.require(id);
    return this.save({
      ...plan,
      steps: proposed_steps ?? plan.steps,
      decisions: [],
      question: undefined,
    });
  }

  report(id: string, progress: StepReport | Choice, decisions: string[]): Plan {
    const before = this.require(id);
    const plan =
      typeof progress === 'string'
        ? chosen(before, progress, "the agent's")
        : reported(before, progress);
    return this.save({ ...plan, decisions: [...plan.decisions, ...decisions] });
  }

  require(id: string): Plan {
    const plan = this.store.byId(id);
    if (plan) return plan;
    const fix = { agent: 'Pass the plan_id that propose_plan returned.' };
    throw new CairnError('not_found', `There is no plan "${clipped(id, 80)}".`, fix);
  }

  /** Newest first. */
  list(repoId?: string): Plan[] {
    return this.store.all(repoId);
  }

  /** The newest plan that this agent, or else no agent in particular, has under way in a checkout. */
  openPlan(root: string | undefined, agentId: string | undefined): Plan | undefined {
    const open = this.list().filter(
      (plan) => plan.root === root && OPEN_STATUSES.includes(plan.status),
    );
    const own = open.find(({ agent_id }) => agent_id === agentId);
    return own ?? open.find(({ agent_id }) => !agent_id || !agentId);
  }

  remove(id: string): void {
    const { repo_id } = this.require(id);
    this.platform.inbox.withdraw(PLAN_KIND, id);
    this.store.remove(id);
    this.platform.events.emit('plan_changed', { plan_id: id, repo_id, status: 'deleted' });
  }

  private requireAllowed(transport: Caller['transport']): void {
    const { settings } = this.platform;
    settings.reload();
    if (transport === 'window' || settings.current['execution.approval_from'] === 'anywhere')
      return;
    throw new CairnError(
      'forbidden',
      'Plans are answered only in the window, as the setting execution.approval_from says.',
      { agent: "Ask the user to answer in Cairn's Inbox. get_plan then gives the outcome." },
    );
  }

  private save(changed: Plan): Plan {
    const { clock, events, inbox, userDb } = this.platform;
    const plan = { ...changed, updated_at: isoNow(clock) };
    const { plan_id, repo_id, status, title } = plan;
    userDb.transaction(() => {
      this.store.put(plan);
      if (status !== 'pending' && status !== 'halted') return inbox.withdraw(PLAN_KIND, plan_id);
      inbox.post({
        kind: PLAN_KIND,
        key: plan_id,
        repoId: repo_id,
        title: status === 'halted' ? `A step failed: ${title}` : title,
        // It makes an open view of the item read it again after each reply.
        data: { answers: plan.answers.length },
      });
    })();
    events.emit('plan_changed', { plan_id, repo_id, status });
    return plan;
  }
}
