import { agentCalled, digestOf, readCallMeta } from '../agents';
import { canonical } from '../platform/paths';
import type { Caller } from '../platform/registry/operation';
import type { Connection } from '../sessions';
import { sessionOf } from './hooks/hook';
import type { Services } from './services';

interface McpCall {
  /** The name that the client gives itself. */
  client: string | undefined;
  tool: string;
  input: object;
  meta: Record<string, unknown>;
}

/**
 * Opens an MCP connection, given its folder and the session that its environment names for each kind
 * of agent. The result says who makes a call on it, or nothing where that is not known.
 */
export type McpCallers = (
  folder: string | undefined,
  sessions: Record<string, unknown>,
) => (call: McpCall) => Promise<Partial<Caller>>;

export function mcpCallers({ callers, sessions, index }: Services): McpCallers {
  return (folder, inEnvironment) => {
    const connection: Connection = { folder: folder && canonical(folder) };
    return async ({ client, tool, input, meta }) => {
      connection.client ??= agentCalled(client);
      // An agent that another one started inherits that one's variables too.
      const inherited = connection.client
        ? inEnvironment[connection.client]
        : Object.values(inEnvironment).find((id) => callers.hasHeard(String(id)));
      if (typeof inherited === 'string') connection.sessionId ??= inherited;

      const { id, stated } = readCallMeta(meta);
      const identity = callers.identify(connection, { tool, digest: digestOf(input), id }, stated);
      if (!identity) return {};
      const { agentId, subagentId, parentAgentId } = sessionOf(sessions, identity);
      const cwd = identity.folder ?? folder;
      // Its hooks do not run, as in a Codex that has not been told to trust them.
      if (cwd && !callers.hasHeard(identity.sessionId)) await index.unasked.consider(cwd);
      return { sessionId: identity.sessionId, agentId, subagentId, parentAgentId, cwd };
    };
  };
}
