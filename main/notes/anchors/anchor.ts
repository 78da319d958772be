/** The words of anchors, as memories, team entries and lessons use them. */

declare module '../../platform/events' {
  interface EventMap {
    /** An anchor of these holders has another state, or names another symbol. */
    anchors_changed: { repo_id: string; holders: { kind: NoteKind; id: string }[] };
  }
}

export type NoteKind = 'memory' | 'team' | 'lesson';

/** A note that can be anchored to the code of one repository. */
export interface NoteRef {
  kind: NoteKind;
  repoId: string;
  id: string;
}

/** `changed` means that the code differs from when the note was last confirmed. */
export type AnchorState = 'fresh' | 'changed' | 'gone';

export interface Anchor {
  /** A symbol's id, or a file's path, as it is now. */
  symbol: string;
  state: AnchorState;
}

export interface AnchorRequest {
  /** Symbols or files, named in any way that operations accept. */
  declared: readonly string[];
  /** Unambiguous symbols that it names in backticks become anchors too. */
  text: string;
  /** The worktree that the note was written in. By default the main checkout. */
  root?: string;
  /** When it was written, for a note that arrives long after: new anchors start from then. */
  asOf?: number;
}

export interface AnchoredNote {
  kind: NoteKind;
  id: string;
  summary: string;
  anchors: Anchor[];
}

/** What a feature does with its own notes, so that one kind of Inbox item serves all. */
export interface NoteSource {
  /** Undefined for a note that no longer counts. */
  describe(ref: NoteRef): { title: string; text: string } | undefined;
  /** Takes in what was edited by hand, before the notes on some code are listed. */
  caughtUp?(repoId: string): Promise<void>;
  /** Whether a note is put away for now. It keeps its baselines, but asks for no review. */
  isDormant?(ref: NoteRef): boolean;
  edit(ref: NoteRef, text: string): unknown;
  /** May give a function that brings the note back. */
  retire(ref: NoteRef): Revival | void | Promise<Revival | void>;
}

export type Revival = () => unknown;

export function keyOf({ kind, repoId, id }: NoteRef): string {
  return JSON.stringify([kind, repoId, id]);
}
