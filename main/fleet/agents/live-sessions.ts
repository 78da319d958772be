import { existsSync } from 'node:fs';
import type { CheckoutRef } from '../../code';
import { isoTime, MINUTE_MS } from '../../platform/clock';
import { Recent } from '../../platform/collections';
import { gitLocationAt } from '../../platform/git/location';
import { readHead } from '../../platform/git/refs';
import type { Platform } from '../../platform/platform';
import type { Session, SessionLog } from '../../sessions';

/** A session at work in one checkout, as its hooks show. It need not have joined a fleet. */
export interface LiveSession {
  session_id: string | null;
  agent_id: string;
  /** The kind of agent, such as `claude`. */
  agent: string;
  root: string;
  /** The one that is checked out there. */
  branch: string | null;
  /** Null where sessions are not recorded. */
  task: string | null;
  last_seen_at: string;
}

interface Presence extends CheckoutRef {
  sessionId: string | undefined;
  agentId: string;
  agent: string;
  seenAt: number;
  hasEnded?: true;
}

/** A session that was killed sends no end. */
const LIVE_MS = 30 * MINUTE_MS;
const SESSIONS_SEARCHED = 50;

export class LiveSessions {
  /** The latest last. */
  private readonly all = new Recent<Presence>(500);

  constructor(private readonly platform: Platform & { sessionLog: SessionLog }) {}

  heard(
    { id: sessionId, agentId, subagentId }: Session,
    agent: string,
    { repoId, root }: CheckoutRef,
  ): void {
    const key = `${sessionId ?? agentId} ${subagentId}`;
    const seenAt = this.platform.clock.now();
    const known = this.all.get(key);
    this.all.delete(key);
    this.all.obtain(key, () => ({ sessionId, agentId, agent, repoId, root, seenAt }));
    if (known?.root !== root || known.hasEnded || seenAt - known.seenAt > MINUTE_MS) {
      this.platform.events.emit('fleet_changed', { repo_id: repoId });
    }
  }

  ended({ id, agentId }: Session): void {
    for (const each of this.all.values()) {
      if ((each.sessionId ?? each.agentId) !== (id ?? agentId)) continue;
      each.hasEnded = true;
      this.platform.events.emit('fleet_changed', { repo_id: each.repoId });
    }
  }

  /** The latest first. A subagent is listed apart only where it has a worktree of its own. */
  in(repoId: string): Promise<LiveSession[]> {
    const since = this.platform.clock.now() - LIVE_MS;
    const live = this.latestIn(repoId).filter((each) => !each.hasEnded && each.seenAt > since);
    const distinct = live.filter(
      (each) =>
        each === live.find(({ agentId, root }) => agentId === each.agentId && root === each.root),
    );
    return Promise.all(
      distinct
        .filter(({ root }) => existsSync(root))
        .map(async ({ sessionId, agentId, agent, root, seenAt }) => ({
          session_id: sessionId ?? null,
          agent_id: agentId,
          agent,
          root,
          branch: (await readHead(gitLocationAt(root))).branch,
          task: this.taskOf(sessionId) ?? null,
          last_seen_at: isoTime(seenAt),
        })),
    );
  }

  /** That of the session which was last at work there, though it may have ended. */
  taskAt(repoId: string, root: string): string | undefined {
    const recorded = this.platform.sessionLog.list({ repoId, limit: SESSIONS_SEARCHED });
    const ids = [
      ...this.latestIn(repoId).flatMap((each) => (each.root === root ? each.sessionId : [])),
      ...recorded.flatMap((each) => (each.root === root ? each.session_id : [])),
    ];
    return ids.map((id) => this.taskOf(id)).find(Boolean);
  }

  /** Undefined where sessions are not recorded. */
  taskOf(sessionId: string | undefined): string | undefined {
    return (sessionId && this.platform.sessionLog.get(sessionId)?.title) || undefined;
  }

  private latestIn(repoId: string): Presence[] {
    return [...this.all.values()].filter((each) => each.repoId === repoId).reverse();
  }
}
