import type { FileEdit } from '../../agents';
import type { Checkout, CodeIndex, Forecasts, QueryServices } from '../../code';
import type { PausedWork } from '../../work';
import type { Conflicts, Fleet } from '../../fleet';
import type { Anchors, BrainServices, Team } from '../../notes';
import type { Author, History } from '../../history';
import type { Caller } from '../../platform/registry/operation';
import type { Platform } from '../../platform/platform';
import type {
  Callers,
  HookSessions,
  Identity,
  Session,
  SessionServices,
  TypedPrompts,
} from '../../sessions';
import type { Delivery } from '../value/deliveries';
import type { ValueLedger } from '../value/ledger';
import type { Breakage } from './breakage';

export type HookServices = Platform &
  BrainServices &
  SessionServices &
  QueryServices & {
    anchors: Anchors;
    breakage: Breakage;
    callers: Callers;
    conflicts: Conflicts;
    fleet: Fleet;
    forecasts: Forecasts;
    history: History;
    index: CodeIndex;
    ledger: ValueLedger;
    pausedWork: PausedWork;
    sessions: HookSessions;
    typedPrompts: TypedPrompts;
    team: Team;
  };

/** One run of a hook. */
export interface Hook {
  services: HookServices;
  caller: Caller;
  /** The kind of agent, such as `claude`. */
  agent: string;
  session: Session;
  /** Undefined outside every indexed repository. */
  checkout: Checkout | undefined;
  prompt?: string;
  command?: { text: string };
  /** Whether its client says that its context has just been emptied. */
  afresh: boolean;
  edits: FileEdit[];
  /** How long the agent will wait for the answer. */
  wait_ms?: number;
}

/** Something that a hook may say. With a key, a session is told it only once. */
export interface Fact {
  line: string;
  key?: string;
  /** What the Value view counts it as. */
  deliveries?: Delivery[];
  /** Called when the line is really handed over. */
  onDelivery?: () => void;
}

export function sessionOf(
  sessions: HookSessions,
  { client, sessionId, subagentId, namedAgent }: Partial<Identity> & Pick<Identity, 'client'>,
): Session {
  const session = sessions.open(sessionId, client, subagentId);
  if (!namedAgent) return session;
  return { ...session, agentId: namedAgent, parentAgentId: subagentId && namedAgent };
}

/** Whom history credits with the saves that this hook reports. */
export function authorOf(
  { session, services: { sessionLog } }: Hook,
  { repoId }: Checkout,
): Author {
  const { id, agentId } = session;
  const turn = id && sessionLog.isRecording(repoId) && sessionLog.currentTurn(id);
  return {
    key: keyOf(session),
    parentKey: keyOf({ ...session, subagentId: undefined }),
    agentId,
    turn: id && turn ? { sessionId: id, turn } : undefined,
  };
}

export function keyOf({ id, agentId, subagentId }: Session): string {
  return [id ?? agentId, subagentId].join('/');
}

/** A hook is about the folder that it runs in, never about the only repository that there is. */
export function checkoutAt(
  { checkouts }: HookServices,
  path: string,
  caller: Caller,
): Promise<Checkout | undefined> {
  return checkouts.open({ repo_id: path }, caller).catch(() => undefined);
}
