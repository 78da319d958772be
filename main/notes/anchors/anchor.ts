/** The words of anchors, as memories, team entries and lessons use them. */
import type { Caller } from '../../platform/registry/operation';

declare module '../../platform/events' {
  interface EventMap {
    /** An anchor of these holders has another state, or names another symbol. */
    anchors_changed: { repo_id: string; holders: { kind: NoteKind; id: string }[] };
  }
}

export type NoteKind = 'memory' | 'team' | 'lesson' | 'document';

/** A note that can be anchored to the code of one repository. */
export interface NoteRef {
  kind: NoteKind;
  repoId: string;
  id: string;
}

/** `changed` means that, since the note was confirmed, the code has changed in a way that may bear on it. */
export type AnchorState = 'fresh' | 'changed' | 'gone';

export interface Anchor {
  /** A symbol's id, or a file's path, as it is now. */
  symbol: string;
  state: AnchorState;
  /** What has changed, in a few words, where the earlier code is known. */
  change?: string;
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
export interface NoteSource<Receipt = unknown> {
  /** Undefined for a note that no longer counts. */
  describe(ref: NoteRef): { title: string; text: string } | undefined;
  /** Takes in what was edited by hand, before the notes on some code are listed. */
  caughtUp?(repoId: string): Promise<void>;
  /** Whether this client has the note in its context anyway. */
  isKnownTo?(ref: NoteRef, reader: Caller): boolean;
  /** Whether a note is put away for now. It keeps its baselines, but asks for no review. */
  isDormant?(ref: NoteRef): boolean;
  /** `change` gets the text as it is at the moment of writing. With no receipt, undoing is an edit. */
  edit(ref: NoteRef, change: (text: string) => string): Promise<Receipt | void>;
  /** Keeps the note where `revert` finds it. A receipt is stored as JSON. */
  retire(ref: NoteRef): Receipt | void | Promise<Receipt | void>;
  /** Takes back a retirement, or an edit that gave a receipt, and nothing that came later. */
  revert(ref: NoteRef, receipt: Receipt | undefined): unknown;
}

export function keyOf({ kind, repoId, id }: NoteRef): string {
  return JSON.stringify([kind, repoId, id]);
}
