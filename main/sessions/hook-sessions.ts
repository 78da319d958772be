import { prepared, type Database } from '../platform/database/connection';
import type { Migration } from '../platform/database/user-db';
import type { Call, CallObserver } from '../platform/registry/registry';
import { maskDeep } from '../platform/secrets';

export const HOOKS_MIGRATION: Migration = `
-- How far each kind of agent has been told of a repository's history.
CREATE TABLE agent_visits (
  repo_id TEXT NOT NULL,
  agent TEXT NOT NULL,
  cursor INTEGER NOT NULL,
  PRIMARY KEY (repo_id, agent)
) WITHOUT ROWID;

-- The keys of what each session's hooks have shown it.
CREATE TABLE hook_sessions (
  session_id TEXT PRIMARY KEY,
  agent_id TEXT NOT NULL,
  briefed_by TEXT,
  shown TEXT NOT NULL
);
`;

/** One context of a session: its own, or a subagent's. Each is told things apart from the others. */
export interface Session {
  id: string | undefined;
  subagentId?: string;
  /** Under which its saves, claims and notices go. A subagent's is its parent's, until it names itself. */
  agentId: string;
  /** Set for a subagent. */
  parentAgentId?: string;
  /** The kind of agent whose hook gave it its briefing. */
  briefedBy: string | null;
  shown: Set<string>;
}

interface Row {
  agent_id: string;
  briefed_by: string | null;
  shown: string;
}

const SESSIONS_KEPT = 500;
const ID_LENGTH = 8;

/** What Cairn knows of the sessions whose hooks call it. */
export class HookSessions implements CallObserver {
  constructor(private readonly database: Database) {}

  open(id: string | undefined, agent: string, subagentId?: string): Session {
    const row = id === undefined ? undefined : this.find(keyOf(id, subagentId));
    const parentAgentId = subagentId && this.open(id, agent).agentId;
    // The end of an id is its random part, also where its start is a time.
    const suffix = id === undefined ? '' : `-${id.replace(/\W/g, '').slice(-ID_LENGTH)}`;
    return {
      id,
      subagentId,
      agentId: row?.agent_id || (parentAgentId ?? agent + suffix),
      parentAgentId,
      briefedBy: row?.briefed_by ?? null,
      shown: new Set(row ? (JSON.parse(row.shown) as string[]) : []),
    };
  }

  save({ id, subagentId, agentId, parentAgentId, briefedBy, shown }: Session): void {
    if (id === undefined) return;
    // A subagent with no name of its own follows its parent's.
    const row = [keyOf(id, subagentId), agentId === parentAgentId ? '' : agentId, briefedBy];
    this.database.transaction(() => {
      const replace = prepared(this.database, 'REPLACE INTO hook_sessions VALUES (?, ?, ?, ?)');
      const { lastInsertRowid } = replace.run(...row, JSON.stringify(maskDeep([...shown])));
      const trim = `DELETE FROM hook_sessions WHERE rowid IN (
        SELECT rowid FROM hook_sessions WHERE rowid < ? ORDER BY rowid DESC LIMIT -1 OFFSET ?
      )`;
      prepared(this.database, trim).run(lastInsertRowid, SESSIONS_KEPT);
    })();
  }

  /** An agent that names itself and its session in a call goes by that name in its hooks too. */
  before({ operation, input: { session_id, agent_id }, caller }: Call): void {
    // There the id names the session that is looked at, and not the caller's.
    if (operation.topic === 'Sessions') return;
    if (typeof session_id !== 'string' || typeof agent_id !== 'string') return;
    if (caller.transport === 'window' || (caller.sessionId && caller.agentId === agent_id)) return;
    if (this.find(keyOf(session_id, caller.subagentId))?.agent_id === agent_id) return;
    const session = this.open(session_id, agent_id, caller.subagentId);
    this.save({ ...session, parentAgentId: caller.parentAgentId, agentId: agent_id });
  }

  lastVisit(repoId: string, agent: string): number | undefined {
    const select = 'SELECT cursor FROM agent_visits WHERE repo_id = ? AND agent = ?';
    return prepared<number>(this.database, select).pluck().get(repoId, agent);
  }

  visit(repoId: string, agent: string, cursor: number): void {
    prepared(this.database, 'REPLACE INTO agent_visits VALUES (?, ?, ?)').run(
      repoId,
      agent,
      cursor,
    );
  }

  forget(repoId: string): void {
    prepared(this.database, 'DELETE FROM agent_visits WHERE repo_id = ?').run(repoId);
  }

  private find(id: string): Row | undefined {
    return prepared<Row>(this.database, 'SELECT * FROM hook_sessions WHERE session_id = ?').get(id);
  }
}

function keyOf(sessionId: string, subagentId: string | undefined): string {
  return subagentId === undefined ? sessionId : `${sessionId}/${subagentId}`;
}
