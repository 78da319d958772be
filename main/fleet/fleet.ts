import { rmSync } from 'node:fs';
import { DAY_MS } from '../platform/clock';
import { Lifetime } from '../platform/lifetime';
import type { Call, CallObserver } from '../platform/registry/registry';
import type { Platform } from '../platform/platform';
import type { Conflicts } from './conflicts';
import type { Situation } from './tasks/briefing';
import { Journal } from './tasks/journal';
import { Locks } from './claims/locks';
import { Messages } from './tasks/messages';
import type { Agent, Lock } from './tasks/records';
import { Roster } from './tasks/roster';
import { Stalls } from './tasks/stalls';
import { backupPathOf } from './tasks/state-file';
import { Tasks } from './tasks/tasks';

interface Sources {
  repositoryIds: () => string[];
  /** Asked for later, since it is built on the roster. */
  conflicts: () => Pick<Conflicts, 'liveIntents' | 'pendingEscalations'>;
}

/** How long a person's answer stays in the agent's briefing. */
const ANSWER_SHOWN_MS = DAY_MS;

/** Who is at work, on what, and holding which locks. */
export class Fleet implements CallObserver {
  readonly roster: Roster;
  readonly journal: Journal;
  readonly locks: Locks;
  readonly tasks: Tasks;
  readonly messages: Messages;
  readonly stalls: Stalls;

  private readonly lifetime = new Lifetime();

  constructor(
    private readonly platform: Platform,
    private readonly sources: Sources,
  ) {
    const roster = (this.roster = this.lifetime.own(new Roster(platform)));
    const journal = (this.journal = new Journal(platform));
    this.locks = new Locks(platform, roster, journal, (repoId, taskId) =>
      this.tasks.reopen(repoId, taskId),
    );
    this.tasks = new Tasks(platform, roster, journal, this.locks);
    this.messages = new Messages(platform, roster, journal);
    this.stalls = this.lifetime.own(new Stalls(platform, this, sources.repositoryIds));
    platform.events.on('repository_changed', ({ repo_id, forget }) => {
      if (forget) this.forget(repo_id);
    });
  }

  /** Agents forget heartbeats, so any call is a sign of life. The window only names them. */
  before({ agentId, caller }: Call): void {
    if (agentId && caller.transport !== 'window') this.roster.heard(agentId);
  }

  /** One durable write for all of `change`, and none of it if it throws. */
  atomically<Result>(change: () => Result): Result {
    return this.platform.userDb.transaction(change)();
  }

  /** For the end of an agent's session: frees its locks and claims, and makes it idle. */
  signOff(repoId: string, agentId: string): Lock[] {
    return this.atomically(() => {
      const held = this.locks.table.all(repoId, { agent_id: agentId });
      for (const lock of held) this.locks.unlock(repoId, lock, agentId);
      const agent = this.roster.find(repoId, agentId);
      const rest = { task_id: null, progress: null, blocked_on: null, stalled_at: null };
      if (agent) this.roster.save(repoId, { ...agent, ...rest, status: 'idle' });
      return held;
    });
  }

  busiestFirst(repoId: string, pool: { branch?: string }): Agent[] {
    const isIdle = ({ status }: Agent): number => Number(status === 'idle');
    return this.roster.all(repoId, pool).sort((a, b) => isIdle(a) - isIdle(b));
  }

  situationOf(repoId: string, agent: Agent): Situation {
    const { agent_id, branch } = agent;
    const { tasks, messages, roster } = this;
    const conflicts = this.sources.conflicts();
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
      locks: this.locks.table
        .all(repoId, { kind: 'path' })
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
    this.locks.table.delete(repoId);
    this.messages.clear(repoId);
  }

  close(): Promise<void> {
    return this.lifetime.close();
  }

  private forget(repoId: string): void {
    this.atomically(() => {
      this.clear(repoId);
      this.journal.forget(repoId);
    });
    rmSync(backupPathOf(this.platform.home, repoId), { force: true });
  }
}
