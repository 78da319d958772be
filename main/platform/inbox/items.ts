import type { Caller } from '../registry/operation';

/** Something that waits for a person. `data` is its kind's own, and is stored as JSON. */
export interface InboxItem<Data = unknown> {
  item_id: number;
  kind: string;
  /** Names its subject within its kind, such as an escalation's id. */
  key: string;
  repo_id: string | null;
  title: string;
  created_at: string;
  data: Data;
}

/** A place in the window. */
export interface InboxLink {
  label: string;
  view: string;
  params?: Record<string, string>;
}

/** What an item shows. The window draws every kind from these. */
export type InboxBlock =
  /** With `markdown`, someone's own words. Otherwise only backticks mean anything. */
  | {
      type: 'text';
      heading?: string;
      text: string;
      markdown?: true;
      /** Heads the item in place of a title that only quotes the start of this text. */
      title?: string;
    }
  /** An item's later lines are shown as notes on its first. */
  | { type: 'list'; heading?: string; items: string[]; numbered?: boolean }
  | { type: 'diff'; remark: string; symbol_id: string; file_path: string; diff: string }
  | { type: 'symbols'; heading?: string; symbol_ids: string[] }
  | { type: 'links'; heading?: string; links: InboxLink[] }
  | { type: 'sides'; sides: InboxSide[] };

export interface InboxSide {
  heading: string;
  /** Where its heading leads. */
  to?: Omit<InboxLink, 'label'>;
  blocks: InboxBlock[];
}

export interface InboxAction {
  id: string;
  label: string;
  /** One letter or digit. The list itself uses j, k and u. */
  key: string;
  /** Set when the action needs the person's words, which `settle` gets as `text`. */
  prompt?: { label: string; initial?: string; max_length?: number };
  danger?: boolean;
  /**
   * Says why the action cannot be undone, and makes the window ask first. Every action of a kind
   * that has no `undo` is final. Any other must give an `undo` that still works after a restart.
   */
  final?: string;
}

export interface InboxDetail {
  blocks: InboxBlock[];
  /** The first is the usual one. */
  actions: InboxAction[];
}

export interface Choice {
  /** The id of one of the item's actions. */
  action: string;
  text: string;
  /** The prompt's `initial` when the person began to write. */
  initial?: string;
  /** Of the item as the person saw it. */
  version?: string;
  /** Set when an agent makes the call, so that it is the person's choice only by that agent's word. */
  relayer?: { agentId?: string; sessionId?: string };
  caller: Caller;
}

export interface Outcome<Undo = unknown> {
  /** What happened, as a short sentence. */
  message: string;
  /** Set when the item still needs the person, as after a reply that was unclear. */
  staysOpen?: boolean;
  /** What `undo` needs, as JSON. Only a final action may leave it out. */
  undo?: Undo;
}

/** How a feature shows and settles its items. */
export interface InboxKind<Data = unknown, Undo = unknown> {
  /** Names the kind in the list, such as "Conflict". */
  label: string | ((data: Data) => string);
  /** Set when an agent is waiting for the answer. Such items come first. */
  blocking?: boolean;
  describe(item: InboxItem<Data>): InboxDetail | Promise<InboxDetail>;
  settle(item: InboxItem<Data>, choice: Choice): Outcome<Undo> | Promise<Outcome<Undo>>;
  /** What a settled item shows beside its outcome. */
  recap?(item: InboxItem<Data>): InboxBlock[];
  undo?(item: InboxItem<Data>, undo: Undo): void | Promise<void>;
}

/** An item as a list shows it. */
export interface InboxEntry extends Omit<InboxItem, 'data'> {
  label: string;
  blocking: boolean;
  status: 'open' | 'settled';
  settled_at: string | null;
  outcome: string | null;
  can_undo: boolean;
}

export interface ShownItem extends InboxEntry, InboxDetail {
  /** Changes with what it shows. */
  version: string;
}

declare module '../events' {
  interface EventMap {
    inbox_changed: {
      change: 'posted' | 'updated' | 'withdrawn' | 'settled' | 'reopened';
      item_id: number;
      kind: string;
      title: string;
    };
  }
}
