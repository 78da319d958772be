import { rmSync } from 'node:fs';
import type { Checkouts } from '../code';
import type { History } from '../history';
import { DAY_MS, isoTime } from '../platform/clock';
import { Lifetime } from '../platform/lifetime';
import type { Call, CallObserver } from '../platform/registry/registry';
import type { Platform } from '../platform/platform';
import type { SessionLog, TypedPrompts } from '../sessions';
import { Conflicts } from './conflicts';
import type { Situation } from './tasks/briefing';
import { Journal } from './store/journal';
import { Claims } from './claims/claims';
import { lockOf } from './claims/locks';
import { reportOf, type WorkReport } from './claims/overlaps';
import type { Work } from './claims/work';
import { WorkStore } from './claims/work-store';
import { LiveSessions } from './agents/live-sessions';
import { SaveClaims } from './save-claims';
import { Messages } from './agents/messages';
import type { Agent, Lock } from './store/records';
import { Roster } from './agents/roster';
import { Stalls } from './tasks/stalls';
import { backupPathOf } from './tasks/state-file';
import { Tasks } from './tasks/tasks';

export type FleetDeps = Platform & {
  checkouts: Checkouts;
  history: History;
  typedPrompts: TypedPrompts;
  sessionLog: SessionLog;
};

/** How long a person's answer stays in the agent's briefing. */
const ANSWER_SHOWN_MS = DAY_MS;

/** Who is at work, on what, and with which claims. */
export class Fleet implements CallObserver {
  readonly roster: Roster;
  readonly journal: Journal;
  readonly work: WorkStore;
  readonly claims: Claims;
  readonly conflicts: Conflicts;
  readonly tasks: Tasks;
  readonly messages: Messages;
  readonly stalls: Stalls;
  readonly sessions: LiveSessions;
  readonly saveClaims: SaveClaims;

  private readonly lifetime = new Lifetime();

  constructor(private readonly platform: FleetDeps) {
    const roster = (this.roster = this.lifetime.own(new Roster(platform)));
    const journal = (this.journal = new Journal(platform));
    this.work = new WorkStore(platform);
    this.claims = new Claims(platform, roster, journal, this.work);
    this.tasks = new Tasks(platform, roster, journal, this.claims);
    this.messages = new Messages(platform, roster, journal);
    this.stalls = this.lifetime.own(
      new Stalls(platform, this, () => platform.checkouts.repositoryIds()),
    );
    this.conflicts = this.lifetime.own(new Conflicts(platform, this));
    this.sessions = new LiveSessions(platform);
    this.saveClaims = new SaveClaims(platform, this);
    platform.events.on('repository_changed', ({ repo_id, forget }) => {
      if (forget) this.forget(repo_id);
    });
  }

  /** Agents forget heartbeats, so any call is a sign of life. The window only names them. */
  before({ agentId, caller, input }: Call): void {
    if (!agentId || caller.transport === 'window') return;
    this.roster.heard(agentId);
    const sessionId = caller.sessionId ?? input.session_id;
    if (typeof sessionId === 'string' && !caller.subagentId)
      this.saveClaims.rename(sessionId, agentId);
  }

  /** One durable write for all of `change`, and none of it if it throws. */
  atomically<Result>(change: () => Result): Result {
    return this.work.atomically(change);
  }

  /** For the end of an agent's session: ends its claims, and makes it idle. */
  async signOff(
    repoId: string,
    agentId: string,
  ): Promise<{ released: Lock[]; withdrawn: WorkReport[] }> {
    await this.conflicts.seeSavesOn(this.claims.all({ repoId, agentId }));
    return this.atomically(() => {
      const locks = this.locksIn(repoId, { agentId });
      const intents = this.claims.all({ repoId, agentId, source: 'intent' });
      for (const lock of locks) this.claims.unlock(lock, agentId);
      this.claims.end(intents);
      this.saveClaims.end(agentId);
      const agent = this.roster.find(repoId, agentId);
      const rest = { task_id: null, progress: null, blocked_on: null, stalled_at: null };
      if (agent) this.roster.save(repoId, { ...agent, ...rest, status: 'idle' });
      return { released: locks.map(lockOf), withdrawn: intents.map(reportOf) };
    });
  }

  locksIn(repoId: string, match: { agentId?: string; branch?: string } = {}): Work[] {
    return this.claims.all({ ...match, repoId, source: 'lock' });
  }

  /** When it ends, if its holder makes no further call and the machine stays awake. */
  withExpiry(lock: Work): Lock & { expires_at: string } {
    const end = this.platform.clock.now() + this.claims.timeLeft(lock);
    return { ...lockOf(lock), expires_at: isoTime(end) };
  }

  busiestFirst(repoId: string, pool: { branch?: string }): Agent[] {
    const isIdle = ({ status }: Agent): number => Number(status === 'idle');
    return this.roster.all(repoId, pool).sort((a, b) => isIdle(a) - isIdle(b));
  }

  situationOf(repoId: string, agent: Agent): Situation {
    const { agent_id, branch } = agent;
    const { tasks, messages, roster, conflicts } = this;
    const isAnothers = (each: { agent_id: string }): boolean => each.agent_id !== agent_id;
    const own = messages.table.all(repoId, { agent_id }).reverse();
    const isRecent = (time: string | null): boolean =>
      time !== null && roster.uptime.since(Date.parse(time)) < ANSWER_SHOWN_MS;
    return {
      agent,
      queue: [
        ...tasks.table.all(repoId, { agent_id, status: 'claimed' }),
        ...tasks.table.all(repoId, { for: agent_id, status: 'open' }),
      ],
      open_tasks: tasks.readyFor({ repoId, branch }, agent_id).filter((task) => !task.for),
      agents: this.busiestFirst(repoId, { branch }).filter(isAnothers),
      intents: conflicts.liveIntents(repoId, branch).filter(isAnothers),
      escalations: conflicts
        .pendingEscalations(repoId)
        .filter(({ parties }) => parties.includes(agent_id)),
      locks: this.locksIn(repoId)
        .map(lockOf)
        .filter(({ kind }) => kind !== 'task')
        .filter((lock) => lock.branch === branch || lock.agent_id === agent_id),
      alerts: messages.table.all(repoId, { kind: 'alert', branch, answered_at: null }).reverse(),
      answers: own.filter(({ answered_at }) => isRecent(answered_at)),
      questions: own.filter(({ kind, answered_at }) => kind === 'decision' && !answered_at),
      read_once: this.platform.settings.current.fleet_read_once,
    };
  }

  clear(repoId: string): void {
    this.roster.remove(repoId);
    this.tasks.table.delete(repoId);
    this.work.remove(this.locksIn(repoId));
    this.messages.clear(repoId);
  }

  close(): Promise<void> {
    return this.lifetime.close();
  }

  private forget(repoId: string): void {
    this.atomically(() => {
      this.clear(repoId);
      this.work.forget(repoId);
      this.journal.forget(repoId);
    });
    rmSync(backupPathOf(this.platform.home, repoId), { force: true });
  }
}
