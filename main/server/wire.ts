// What the port and its own clients agree on. The command line loads this, so it imports nothing.

/** An address, never the name `localhost`, which some clients resolve to IPv6. */
export const LOOPBACK = '127.0.0.1';

/** The client's working folder, percent-encoded. */
export const CWD_HEADER = 'x-cairn-cwd';

/** Holds a `BridgeFacts` as JSON. */
export const BRIDGE_PARAMETER = 'bridge';

/** What the bridge knows of its client. */
export interface BridgeFacts {
  /** The name from its handshake, which it does not repeat when the engine restarts. */
  client?: string;
  /** The session that the environment names, for each kind of agent. */
  sessions?: Record<string, string | undefined>;
}

/** `window` on calls that the interface makes, and `person` on their commands. Neither is an agent's. */
export const TRANSPORT_HEADER = 'x-cairn-door';

/** Upgrades a connection to `/mcp` into a stream of MCP messages, one a line, as on stdio. */
export const MCP_STREAM_PROTOCOL = 'mcp-stdio';

/** Tells the other end of such a stream how long a message may be. */
export const MAX_BYTES_HEADER = 'x-cairn-max-request-bytes';

/** In a tool call's `_meta`: the agent that is calling, when its arguments do not say. */
export const AGENT_HINT = 'cairn/agent_id';

export const TOOL_SETS = ['all', 'core'] as const;
export type ToolSet = (typeof TOOL_SETS)[number];

/** The token rides in the fragment, which a browser never sends or logs. */
export function signInUrlOf(port: number, token: string): string {
  return `http://${LOOPBACK}:${port}/#token=${token}`;
}
