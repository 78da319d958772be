import type { FileEdit } from '../../agents/hooks/payload';
import type { Checkout } from '../../code/checkout';
import type { CodeIndex } from '../../code/repositories/code-index';
import type { PausedWork } from '../../work/pauses/paused-work';
import type { Conflicts } from '../../fleet/conflicts';
import type { Fleet } from '../../fleet/fleet';
import type { Anchors } from '../../notes/anchors/anchors';
import type { History } from '../../history/history';
import type { Caller } from '../../platform/registry/operation';
import type { Platform } from '../../platform/platform';
import type { ContextServices } from '../context/get-context';
import type { HookSessions, Session } from '../../sessions/hook-sessions';

export type HookServices = Platform &
  ContextServices & {
    anchors: Anchors;
    conflicts: Conflicts;
    fleet: Fleet;
    history: History;
    index: CodeIndex;
    pausedWork: PausedWork;
    sessions: HookSessions;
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
  transcript?: string;
  edits: FileEdit[];
}

/** Something that a hook may say. With a key, a session is told it only once. */
export interface Fact {
  line: string;
  key?: string;
}
