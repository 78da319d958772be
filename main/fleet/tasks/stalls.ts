import { DAY_MS, every, isoNow } from '../../platform/clock';
import { CairnError } from '../../platform/errors';
import { Lifetime } from '../../platform/lifetime';
import type { Platform } from '../../platform/platform';
import type { Fleet } from '../fleet';
import { briefingOf } from './briefing';
import { StallItems } from './stall-items';
import type { Agent, Lock, Task } from '../store/records';
import { postWake } from '../agents/waking';
import { spanOf } from '../wording';
import { lockOf } from '../claims/locks';
import type { Work } from '../claims/work';

export interface StallReport {
  stalled_agents: (Agent & { silent_seconds: number })[];
  stalled_tasks: Task[];
  expired_locks: Lock[];
}

export interface Waking {
  agent_id: string;
  delivered: boolean;
  error: string | null;
}

/** The wait before each further try doubles, so the last comes about 21 hours after the first. */
const MAX_WAKE_ATTEMPTS = 8;
/** An agent that has been silent this long, and has no work, leaves the roster. */
const DEPARTED_MS = 7 * DAY_MS;

/** Finds agents, tasks and locks that have gone quiet, and acts on them every few minutes. */
export class Stalls {
  private readonly lifetime = new Lifetime();
  private readonly stopping = new AbortController();
  private readonly items: StallItems;

  constructor(
    private readonly platform: Platform,
    private readonly fleet: Fleet,
    repositoryIds: () => string[],
  ) {
    const { clock, settings, events, log } = platform;
    this.items = new StallItems(platform, fleet);
    const patrol = (): void =>
      void this.patrol(repositoryIds()).catch((error) => log.error('A fleet check failed', error));
    const schedule = () => every(clock, settings.current.fleet_check_interval_ms, patrol);
    let cancel = schedule();
    this.lifetime.defer(() => cancel());
    this.lifetime.defer(() => this.stopping.abort());
    this.lifetime.defer(
      events.on('settings_changed', ({ keys }) => {
        if (!keys.includes('fleet_check_interval_ms')) return;
        cancel();
        cancel = schedule();
      }),
    );
  }

  /** Changes nothing. Without a branch, it covers every pool. */
  find(repoId: string, branch?: string): StallReport {
    const { roster, tasks } = this.fleet;
    const { fleet_agent_stall_ms, fleet_task_stall_ms } = this.platform.settings.current;
    const pool = branch === undefined ? {} : { branch };
    return {
      stalled_agents: roster
        .all(repoId, pool)
        .filter(({ status }) => status !== 'idle')
        .map((agent) => ({ ...agent, silent_seconds: roster.silenceOf(agent.agent_id) / 1000 }))
        .filter(({ silent_seconds }) => silent_seconds * 1000 >= fleet_agent_stall_ms),
      stalled_tasks: tasks.table
        .all(repoId, { ...pool, status: 'claimed' })
        .filter((task) => roster.uptime.since(Date.parse(task.updated_at)) >= fleet_task_stall_ms),
      expired_locks: this.lapsedLocks(repoId, branch).map(lockOf),
    };
  }

  /** Flags what has stalled, frees the expired locks, and wakes the agents that are due. */
  async act(repoId: string, report: StallReport, branch?: string): Promise<Waking[]> {
    const { roster, claims } = this.fleet;
    this.fleet.atomically(() => {
      for (const agent of report.stalled_agents) this.flagAgent(repoId, agent);
      for (const task of report.stalled_tasks) this.flagTask(repoId, task);
      for (const lock of this.lapsedLocks(repoId, branch)) claims.expire(lock);
    });
    const due = report.stalled_agents.filter((agent) => this.isDue(agent));
    return Promise.all(
      due.map(({ agent_id }) => this.wake(repoId, roster.require(repoId, agent_id))),
    );
  }

  async wake(repoId: string, agent: Agent): Promise<Waking> {
    const { agent_id, branch, wake_url } = agent;
    const { clock } = this.platform;
    if (!wake_url) {
      const fix = { agent: 'The agent sets one with wake_url in fleet_update.' };
      throw new CairnError('conflict', `${agent_id} has no wake URL.`, fix);
    }
    // Counted first, so that a second check does not wake it again meanwhile.
    const wake_attempts = agent.stalled_at ? agent.wake_attempts + 1 : 0;
    this.fleet.roster.save(repoId, { ...agent, wake_attempts, woken_at: isoNow(clock) });

    const briefing = briefingOf(this.fleet.situationOf(repoId, agent), 'full');
    const body = { event: 'wake', repo_id: repoId, branch, agent_id, briefing };
    const error = await postWake(wake_url, body, clock, this.stopping.signal);
    if (!this.stopping.signal.aborted && this.fleet.roster.find(repoId, agent_id)) {
      const text = error ? `${agent_id} could not be woken: ${error}` : `${agent_id} was woken`;
      this.fleet.atomically(() => this.fleet.journal.note({ repoId, branch }, 'wake', text));
    }
    return { agent_id, delivered: error === null, error };
  }

  close(): Promise<void> {
    return this.lifetime.close();
  }

  private async patrol(repoIds: string[]): Promise<void> {
    // So that a kill forgets at most one interval of the silence that is being timed.
    if (repoIds.some((repoId) => this.isTiming(repoId))) this.fleet.roster.saveCalls();
    for (const repoId of repoIds) this.dropDeparted(repoId);
    await Promise.all(repoIds.map((repoId) => this.act(repoId, this.find(repoId))));
  }

  private lapsedLocks(repoId: string, branch: string | undefined): Work[] {
    const { fleet } = this;
    return fleet.locksIn(repoId, { branch }).filter((lock) => fleet.claims.hasLapsed(lock));
  }

  private isTiming(repoId: string): boolean {
    const { roster } = this.fleet;
    const isAtWork = ({ status, stalled_at }: Agent): boolean => status !== 'idle' && !stalled_at;
    return roster.all(repoId).some(isAtWork) || this.fleet.locksIn(repoId).length > 0;
  }

  private dropDeparted(repoId: string): void {
    const { roster, tasks, messages } = this.fleet;
    for (const { agent_id } of roster.all(repoId)) {
      if (roster.silenceOf(agent_id) < DEPARTED_MS) continue;
      const work =
        this.fleet.locksIn(repoId, { agentId: agent_id })[0] ??
        tasks.table.find(repoId, { for: agent_id, status: 'open' }) ??
        messages.table.find(repoId, { agent_id, answered_at: null });
      if (!work) roster.remove(repoId, agent_id);
    }
  }

  private flagAgent(repoId: string, stalled: StallReport['stalled_agents'][number]): void {
    const { silent_seconds, ...agent } = stalled;
    if (agent.stalled_at) return;
    this.fleet.roster.save(repoId, { ...agent, stalled_at: isoNow(this.platform.clock) });
    const text = `${agent.agent_id} stalled: no call for ${spanOf(silent_seconds * 1000)}`;
    this.fleet.journal.note({ repoId, branch: agent.branch }, 'stall', text);
    this.items.post({ repoId, agentId: agent.agent_id });
  }

  private flagTask(repoId: string, task: Task): void {
    const { clock, notices, settings } = this.platform;
    if (task.stalled_at || !task.agent_id) return;
    this.fleet.tasks.table.put(repoId, { ...task, stalled_at: isoNow(clock) });
    const span = spanOf(settings.current.fleet_task_stall_ms);
    const fact = `${task.task_id} has made no progress for ${span}`;
    this.fleet.journal.note({ repoId, branch: task.branch }, 'stall', fact);
    const text = `${fact}. Report it with fleet_update, or give the task up with fleet_unlock.`;
    notices.post({ agentId: task.agent_id, repoId, kind: 'stall', text });
  }

  private isDue({ wake_url, wake_attempts, woken_at }: Agent): boolean {
    if (!wake_url || wake_attempts >= MAX_WAKE_ATTEMPTS) return false;
    if (wake_attempts === 0 || !woken_at) return true;
    const wait = this.platform.settings.current.fleet_check_interval_ms * 2 ** wake_attempts;
    return this.fleet.roster.uptime.since(Date.parse(woken_at)) >= wait;
  }
}
