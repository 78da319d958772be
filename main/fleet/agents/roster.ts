import { isoNow, isoTime } from '../../platform/clock';
import { prepared } from '../../platform/database/connection';
import { CairnError } from '../../platform/errors';
import type { Platform } from '../../platform/platform';
import { clipped, likelyMeant } from '../../platform/wording';
import { DEFAULT_POOL, type Pool } from '../pool';
import { agentRecord, type Agent } from '../store/records';
import { Table } from '../store/table';
import { Uptime } from './uptime';
import { someOf } from '../wording';

declare module '../../platform/events' {
  interface EventMap {
    /** What fleet_status says of this repository has changed. */
    fleet_changed: { repo_id: string };
  }
}

/** Calls are noted in memory, and written together this long after the first. */
const SAVE_CALLS_MS = 10_000;

/** The agents that have joined a fleet, and when each last called. */
export class Roster {
  readonly uptime: Uptime;

  private readonly agents: Table<Agent>;
  /** By agent, whatever repository the call was about. */
  private readonly lastCalls = new Map<string, number | undefined>();
  private readonly unsaved = new Set<string>();
  private cancelSave: (() => void) | undefined;

  constructor(private readonly platform: Platform) {
    this.agents = new Table(platform.userDb, 'fleet_agents');
    this.uptime = new Uptime(platform.userDb, platform.clock);
    this.reload();
  }

  /** For an agent's own call. Writes only if it is new here, or names another pool. */
  join({ repoId, branch }: { repoId: string; branch?: string }, agentId: string): Agent {
    const known = this.find(repoId, agentId);
    this.heard(agentId);
    if (known?.last_call_at && known.branch === (branch ?? known.branch)) return known;
    return this.save(repoId, {
      ...(known ?? agentRecord.parse({ agent_id: agentId, status: 'active' })),
      branch: branch ?? known?.branch ?? DEFAULT_POOL,
      last_call_at: isoNow(this.platform.clock),
    });
  }

  /** For an agent that is given work before its first call. */
  expect({ repoId, branch }: Pool, agentId: string): void {
    if (this.find(repoId, agentId)) return;
    this.save(repoId, agentRecord.parse({ agent_id: agentId, branch, status: 'idle' }));
  }

  /** A sign of life. Agents that have joined no fleet are not followed. */
  heard(agentId: string): void {
    if (!this.lastCalls.has(agentId)) return;
    this.lastCalls.set(agentId, this.platform.clock.now());
    this.unsaved.add(agentId);
    this.cancelSave ??= this.platform.clock.after(SAVE_CALLS_MS, () => this.saveCalls());
  }

  /** In milliseconds since the epoch. */
  lastCallOf(agentId: string): number | undefined {
    return this.lastCalls.get(agentId);
  }

  /**
   * Milliseconds since the agent's last call, or since `start` if that is later. Time asleep or
   * switched off is left out.
   */
  silenceOf(agentId: string, start = 0): number {
    return this.uptime.since(Math.max(start, this.lastCallOf(agentId) ?? 0));
  }

  all(repoId: string, match: { branch?: string } = {}): Agent[] {
    return this.agents.all(repoId, match).map((agent) => this.withLastCall(agent));
  }

  find(repoId: string, agentId: string): Agent | undefined {
    const agent = this.agents.find(repoId, { agent_id: agentId });
    return agent && this.withLastCall(agent);
  }

  require(repoId: string, agentId: string): Agent {
    const agent = this.find(repoId, agentId);
    if (agent) return agent;
    const known = this.all(repoId).map(({ agent_id }) => agent_id);
    const meant = likelyMeant(agentId, known);
    throw new CairnError(
      'not_found',
      `No agent "${clipped(agentId, 80)}" has joined the fleet of ${repoId}. Known: ${someOf(known)}.`,
      {
        agent: `${meant ? `Did you mean ${meant}? ` : ''}A new agent joins by calling fleet_update.`,
      },
    );
  }

  save(repoId: string, agent: Agent): Agent {
    this.agents.put(repoId, agent);
    if (this.lastCallOf(agent.agent_id) === undefined) this.follow(agent);
    this.platform.events.emit('fleet_changed', { repo_id: repoId });
    return agent;
  }

  /** Without an agent, all of the repository's. */
  remove(repoId: string, agentId?: string): void {
    this.agents.delete(repoId, agentId === undefined ? {} : { agent_id: agentId });
  }

  /** Writes the calls heard so far. A failure is only logged: they are still known in memory. */
  saveCalls(): void {
    const { userDb, events, log } = this.platform;
    this.cancelSave?.();
    this.cancelSave = undefined;
    const sql = 'UPDATE fleet_agents SET last_call_at = ? WHERE agent_id = ? RETURNING repo_id';
    const write = (agentId: string): string[] =>
      prepared<{ repo_id: string }>(userDb, sql)
        .all(isoTime(this.lastCallOf(agentId) ?? 0), agentId)
        .map(({ repo_id }) => repo_id);
    try {
      const repoIds = userDb.transaction(() => {
        this.uptime.save();
        return new Set([...this.unsaved].flatMap(write));
      })();
      this.unsaved.clear();
      for (const repo_id of repoIds) events.emit('fleet_changed', { repo_id });
    } catch (error) {
      log.error("The times of agents' calls could not be saved", error);
    }
  }

  close(): void {
    if (this.lastCalls.size > 0) this.saveCalls();
    this.uptime.close();
  }

  private reload(): void {
    const sql = 'SELECT * FROM fleet_agents ORDER BY last_call_at';
    for (const agent of prepared<Agent>(this.platform.userDb, sql).all()) this.follow(agent);
  }

  private follow({ agent_id, last_call_at }: Agent): void {
    this.lastCalls.set(agent_id, last_call_at ? Date.parse(last_call_at) : undefined);
  }

  /** A call since it was flagged ends a stall, and the back-off with it. */
  private withLastCall(agent: Agent): Agent {
    const lastCall = this.lastCallOf(agent.agent_id);
    if (lastCall === undefined) return agent;
    const isBack = agent.stalled_at !== null && lastCall >= Date.parse(agent.stalled_at);
    return {
      ...agent,
      last_call_at: isoTime(lastCall),
      ...(isBack && { stalled_at: null, wake_attempts: 0 }),
    };
  }
}
