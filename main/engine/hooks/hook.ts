import type { FileEdit } from '../../agents';
import type { Checkout, CodeIndex } from '../../code';
import type { PausedWork } from '../../work';
import type { Conflicts, Fleet } from '../../fleet';
import type { Anchors } from '../../notes';
import type { History } from '../../history';
import type { Caller } from '../../platform/registry/operation';
import type { Platform } from '../../platform/platform';
import type { ContextServices } from '../operations/get-context';
import type { HookSessions, Session, TypedPrompts } from '../../sessions';

export type HookServices = Platform &
  ContextServices & {
    anchors: Anchors;
    conflicts: Conflicts;
    fleet: Fleet;
    history: History;
    index: CodeIndex;
    pausedWork: PausedWork;
    sessions: HookSessions;
    typedPrompts: TypedPrompts;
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
