import { DAY_MS, isoNow, type Clock } from './clock';
import { prepared, type Database } from './database/connection';
import { unsynced } from './database/user-db';
import { CairnError } from './errors';
import { noticeMark } from './provenance';
import type { Answer, Asker, Call, CallObserver } from './registry/registry';
import { maskSecrets } from './secrets';
import { jsonBytes } from './text';

export const NOTICES_MIGRATION = `
CREATE TABLE notices (
  id INTEGER PRIMARY KEY,
  agent_id TEXT NOT NULL,
  repo_id TEXT,
  kind TEXT NOT NULL,
  text TEXT NOT NULL,
  created_at TEXT NOT NULL
);
CREATE INDEX notices_by_agent ON notices (agent_id);
`;

export interface Notice {
  /** Such as `lock_lost`, `directive` or `dead_end`. */
  kind: string;
  text: string;
  repo_id: string | null;
  created_at: string;
}

interface Posting {
  agentId: string;
  repoId?: string | null;
  kind: string;
  text: string;
}

/** The rest wait for the answer after, so that notices never crowd an answer out. */
const MOST_IN_ONE_ANSWER = 8;
const KEPT_MS = 30 * DAY_MS;

/** Messages for an agent. Agents do not poll, so each rides on its next answer from any tool. */
export class Notices implements CallObserver {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** The same words, still waiting for the same agent, are not stored twice. */
  post({ agentId, repoId = null, kind, text: words }: Posting): void {
    const text = maskSecrets(words);
    const waiting = 'SELECT 1 FROM notices WHERE agent_id = ? AND text = ?';
    if (prepared(this.database, waiting).get(agentId, text)) return;
    const oldest = new Date(this.clock.now() - KEPT_MS).toISOString();
    this.database.transaction(() => {
      prepared(this.database, 'DELETE FROM notices WHERE created_at < ?').run(oldest);
      const insert = 'INSERT INTO notices VALUES (NULL, ?, ?, ?, ?, ?)';
      prepared(this.database, insert).run(agentId, repoId, kind, text, isoNow(this.clock));
    })();
  }

  areWaitingFor(agentId: string): boolean {
    const select = 'SELECT 1 FROM notices WHERE agent_id = ?';
    return prepared(this.database, select).get(agentId) !== undefined;
  }

  /** Hands over an agent's notices, oldest first, as far as they fit. They are not given again. */
  take(agentId: string, maxBytes = Infinity, onlyKind?: string): Notice[] {
    const wanted = 'agent_id = ? AND kind = coalesce(?, kind)';
    const whose = [agentId, onlyKind ?? null];
    const select = `SELECT id, kind, text, repo_id, created_at FROM notices
      WHERE ${wanted} ORDER BY id LIMIT ${MOST_IN_ONE_ANSWER}`;
    const rows = prepared<Notice & { id: number }>(this.database, select).all(...whose);
    while (rows.length > 0 && jsonBytes({ notices: rows }) > maxBytes) rows.pop();
    const last = rows.at(-1);
    if (!last) return [];
    const remove = `DELETE FROM notices WHERE ${wanted} AND id <= ?`;
    // At worst a power cut has them given again, which is not worth a wait on every answer.
    unsynced(this.database, () => prepared(this.database, remove).run(...whose, last.id));
    return rows.map(({ kind, text, repo_id, created_at }) => ({ kind, text, repo_id, created_at }));
  }

  forget(repoId: string): void {
    prepared(this.database, 'DELETE FROM notices WHERE repo_id = ?').run(repoId);
  }

  after(call: Call, answer: Answer): Answer {
    const maxBytes = call.operation.maxBytes?.(call.input);
    const notices = this.takeFor(call, maxBytes && maxBytes - jsonBytes(answer.result));
    if (notices.length === 0) return answer;
    return {
      result: { ...(answer.result as object), notices },
      // They come first, as the end of a long answer may be cut.
      toText: () => [...notices.map(noticeLine), answer.toText()].join('\n'),
    };
  }

  /** A notice is often the reason for a failure, such as a lock that was lost. */
  refused(asker: Asker, error: CairnError): CairnError {
    const notices = this.takeFor(asker);
    return notices.length === 0 ? error : CairnError.fromBody({ ...error.toBody(), notices });
  }

  private takeFor({ agentId, caller }: Asker, maxBytes?: number): Notice[] {
    // The window names agents too, but an answer to it does not reach them.
    if (!agentId || caller.transport === 'window' || caller.signal?.aborted) return [];
    return agentId === caller.parentAgentId ? [] : this.take(agentId, maxBytes);
  }
}

export function noticeLine({ kind, text }: Notice): string {
  return `Notice: ${text}${noticeMark(kind)}`;
}

/** Withdraws the waiting notices of a kind that mention one of these names. It serves a backup too. */
export function withdrawNotices(
  database: Database,
  { repoId, kind }: { repoId: string; kind: string },
  names: readonly string[],
): void {
  const sql = `DELETE FROM notices WHERE repo_id = ? AND kind = ?
    AND EXISTS (SELECT 1 FROM json_each(?) WHERE instr(text, ' ' || value || ' '))`;
  prepared(database, sql).run(repoId, kind, JSON.stringify(names));
}
