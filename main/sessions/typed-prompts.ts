import { createHash } from 'node:crypto';
import { DAY_MS, type Clock } from '../platform/clock';
import { prepared, type Database } from '../platform/database/connection';
import { unsynced, type Migration } from '../platform/database/user-db';
import { CairnError } from '../platform/errors';

export const TYPED_PROMPTS_MIGRATION: Migration = `
-- The latest prompt of each session, as a digest. Its words are never stored.
CREATE TABLE typed_prompts (
  session_id TEXT PRIMARY KEY,
  agent_id TEXT NOT NULL,
  repo_id TEXT,
  digest TEXT NOT NULL,
  typed_at INTEGER NOT NULL
);
`;

export interface Speaker {
  agentId?: string;
  sessionId?: string;
}

/** How a person's words reached Cairn through an agent. */
export interface Relay {
  /** Null for an agent that gave no name. */
  by: string | null;
  /** Whether a hook showed that the user typed them. */
  verified: boolean;
}

/** What the person was asked. */
interface Question {
  askedAt: number;
  repoId?: string;
  asker?: Speaker;
}

interface Row {
  session_id: string;
  agent_id: string;
  repo_id: string | null;
  digest: string;
  typed_at: number;
}

const KEPT_MS = 30 * DAY_MS;

/** Tells a reply that the user typed from one that an agent made up. */
export class TypedPrompts {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  note(
    session: { id?: string; agentId: string },
    repoId: string | undefined,
    prompt: string,
  ): void {
    const { database } = this;
    const [id, now] = [session.id ?? session.agentId, this.clock.now()];
    unsynced(database, () => {
      prepared(database, 'DELETE FROM typed_prompts WHERE typed_at < ?').run(now - KEPT_MS);
      const replace = prepared(database, 'REPLACE INTO typed_prompts VALUES (?, ?, ?, ?, ?)');
      replace.run(id, session.agentId, repoId ?? null, digestOf(id, prompt), now);
    });
  }

  /**
   * Where hooks show the prompts, refuses all but the user's latest, typed after the question. It
   * must be whole, as "don't go ahead" holds "go ahead".
   */
  check(words: string, relayer: Speaker, question: Question): Relay {
    const by = relayer.agentId ?? null;
    const prompts = this.promptsNear(relayer, question);
    const isTyped = ({ session_id, digest, typed_at }: Row): boolean =>
      typed_at > question.askedAt && digest === digestOf(session_id, words);
    if (prompts.length === 0 || prompts.some(isTyped)) return { by, verified: prompts.length > 0 };
    throw new CairnError(
      'forbidden',
      'The user has not typed these words since this was put to them, so nothing has changed.',
      "Ask the user, then pass on their latest message, whole and word for word. They can also answer in Cairn's Inbox.",
    );
  }

  forget(repoId: string): void {
    prepared(this.database, 'DELETE FROM typed_prompts WHERE repo_id = ?').run(repoId);
  }

  /** A caller that does not say who it is may be any session that lately worked in the repository. */
  private promptsNear(relayer: Speaker, { repoId, asker = {} }: Question): Row[] {
    const all = prepared<Row>(this.database, 'SELECT * FROM typed_prompts').all();
    const own = all.filter((row) =>
      [relayer, asker].some(
        ({ sessionId, agentId }) => row.session_id === sessionId || row.agent_id === agentId,
      ),
    );
    if (own.length > 0 || relayer.agentId || relayer.sessionId) return own;
    const since = this.clock.now() - DAY_MS;
    return all.filter((row) => row.repo_id === (repoId ?? null) && row.typed_at > since);
  }
}

export function relayText({ by, verified }: Relay): string {
  const check = verified ? 'as the user typed it' : 'and Cairn did not see the user type it';
  return `relayed by ${by ?? 'an agent'}, ${check}`;
}

function digestOf(sessionId: string, text: string): string {
  const words = text.normalize('NFKC').toLowerCase().replace(/[‘’]/g, "'").split(/\s+/).join(' ');
  const bare = words.trim().replace(/[.!]$/, '');
  return createHash('sha256').update(`${sessionId}\n${bare}`).digest('hex');
}
