import { createHash } from 'node:crypto';
import { objectIn } from '../../platform/json';

/** The same for a call's arguments as its hook has them and as they arrive over MCP. */
export function digestOf(input: object): string {
  const fields = Object.entries(input).map((field) => JSON.stringify(field));
  return createHash('sha1').update(fields.sort().join()).digest('hex');
}

/** What a client says in the `_meta` of a tool call: the id that its hook has too, or who calls. */
export function readCallMeta(meta: Record<string, unknown>): {
  id?: string;
  stated?: { client: string; sessionId: string; subagentId?: string };
} {
  const id = meta['claudecode/toolUseId'];
  const { session_id: sessionId, thread_id: thread } = objectIn(meta['x-codex-turn-metadata']);
  const subagentId = typeof thread === 'string' && thread !== sessionId ? thread : undefined;
  return {
    id: typeof id === 'string' ? id : undefined,
    stated: typeof sessionId === 'string' ? { client: 'codex', sessionId, subagentId } : undefined,
  };
}
