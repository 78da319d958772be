import { MINUTE_MS, type Clock } from '../platform/clock';
import { canonical } from '../platform/paths';

/** Who is calling. The hooks and the MCP calls of one session share it. */
export interface Identity {
  /** The kind of agent, such as `claude`. */
  client: string;
  sessionId: string;
  /** Undefined for the session's own context. */
  subagentId?: string;
  /** Where it works now. */
  folder?: string;
  /** The name that `CAIRN_AGENT_ID` gives it. */
  namedAgent?: string;
}

/** A call of one of Cairn's tools, as a hook or the MCP request describes it. */
export interface ToolCall {
  tool: string;
  /** Stands for its arguments. */
  digest: string;
  /** The client's id for it. */
  id?: string;
}

/** What one MCP connection shows of its client. */
export interface Connection {
  /** Undefined for a client that Cairn does not know. */
  client?: string;
  /** The canonical path of the folder in which the client started it. */
  folder?: string;
  /** The session that it last served, or was started for. */
  sessionId?: string;
}

interface LiveSession {
  client: string;
  firstFolder: string | undefined;
  heardAt: number;
  hasEnded: boolean;
  /** By subagent, and the parent under undefined. */
  contexts: Map<string | undefined, Identity>;
}

interface Expected {
  call: ToolCall;
  identity: Identity;
}

const SESSIONS_KEPT = 500;
const CALLS_KEPT = 200;
/** A session that was killed sends no end. */
const LIVE_MS = 30 * MINUTE_MS;

/**
 * Tells who makes each MCP call. Most clients do not say, and give the parent and its subagents one
 * connection, which stays in its first folder. But a hook runs just before the call, and does say.
 */
export class Callers {
  private readonly sessions = new Map<string, LiveSession>();
  /** The newest first. */
  private expected: Expected[] = [];

  constructor(private readonly clock: Clock) {}

  /** Notes a hook's sender. Some clients give a subagent's subagent only the id of its parent. */
  heard(given: Identity): Identity {
    const identity = { ...given, sessionId: this.sessionHolding(given) };
    const { client, sessionId, subagentId, folder } = identity;
    const known = this.sessions.get(sessionId);
    const firstFolder = known?.firstFolder ?? (folder && canonical(folder));
    const contexts = known?.contexts ?? new Map<string | undefined, Identity>();
    contexts.set(subagentId, identity);
    const heardAt = this.clock.now();
    this.sessions.delete(sessionId);
    this.sessions.set(sessionId, { client, firstFolder, contexts, heardAt, hasEnded: false });
    for (const id of [...this.sessions.keys()].slice(0, -SESSIONS_KEPT)) this.sessions.delete(id);
    return identity;
  }

  hasHeard(sessionId: string): boolean {
    return this.sessions.has(sessionId);
  }

  expect(identity: Identity, call: ToolCall): void {
    this.expected = [{ call, identity }, ...this.expected.slice(0, CALLS_KEPT)];
  }

  /** A call that is still expected was refused by the client or its user. */
  turnEnded({ sessionId, subagentId }: Identity): void {
    this.expected = this.expected.filter(
      ({ identity }) => identity.sessionId !== sessionId || identity.subagentId !== subagentId,
    );
  }

  sessionEnded({ sessionId }: Identity): void {
    const session = this.sessions.get(sessionId);
    if (session) session.hasEnded = true;
    this.expected = this.expected.filter(({ identity }) => identity.sessionId !== sessionId);
  }

  /** `stated` is what the request itself says. Undefined where more than one session could call. */
  identify(connection: Connection, call: ToolCall, stated?: Identity): Identity | undefined {
    const known = stated ? this.completed(stated) : this.takeExpected(connection, call);
    if (known) connection.sessionId = known.sessionId;
    return known ?? this.lastServed(connection) ?? this.onlyCandidate(connection);
  }

  private takeExpected(connection: Connection, call: ToolCall): Identity | undefined {
    const isServed = ({ identity }: Expected) => identity.sessionId === connection.sessionId;
    const likeness = (each: Expected) =>
      2 * Number(isServed(each)) + Number(each.call.digest === call.digest);
    const [found] = this.expected
      .filter((each) => {
        if (call.id !== undefined && each.call.id !== undefined) return call.id === each.call.id;
        const session = this.sessions.get(each.identity.sessionId);
        const isNear = isServed(each) || (session && couldServe(connection, session));
        return each.call.tool === call.tool && isNear;
      })
      .sort((a, b) => likeness(b) - likeness(a));
    this.expected = this.expected.filter((each) => each !== found);
    return found?.identity;
  }

  private lastServed({ client, sessionId }: Connection): Identity | undefined {
    if (sessionId === undefined) return undefined;
    const session = this.sessions.get(sessionId);
    const kind = session?.client ?? client;
    return kind && !session?.hasEnded ? this.completed({ client: kind, sessionId }) : undefined;
  }

  private onlyCandidate(connection: Connection): Identity | undefined {
    const since = this.clock.now() - LIVE_MS;
    const [only, other] = [...this.sessions.values()].filter(
      (session) => !session.hasEnded && session.heardAt > since && couldServe(connection, session),
    );
    return other ? undefined : only?.contexts.get(undefined);
  }

  /** With what the hooks have said of it, or of its parent. */
  private completed(identity: Identity): Identity {
    const contexts = this.sessions.get(identity.sessionId)?.contexts;
    return { ...(contexts?.get(identity.subagentId) ?? contexts?.get(undefined)), ...identity };
  }

  private sessionHolding({ sessionId, subagentId }: Identity): string {
    if (subagentId === undefined || this.sessions.has(sessionId)) return sessionId;
    const holder = [...this.sessions].find(([, { contexts }]) => contexts.has(sessionId));
    return holder?.[0] ?? sessionId;
  }
}

function couldServe({ client, folder }: Connection, session: LiveSession): boolean {
  return client === session.client && folder !== undefined && folder === session.firstFolder;
}
