import { maskDeep, maskSecrets } from '../secrets';
import { isoNow, type Clock } from '../clock';
import type { Database } from '../database/connection';
import { CairnError } from '../errors';
import type { EventBus, EventMap } from '../events';
import type { Caller } from '../registry/operation';
import { tooLong } from '../wording';
import type { Choice, InboxAction, InboxEntry, InboxItem, InboxKind, ShownItem } from './items';
import { InboxStore, type InboxRow } from './store';
import { versionOf } from './version';

export interface Posting {
  kind: string;
  key: string;
  repoId?: string | null;
  title: string;
  data?: unknown;
}

/** In an agent's name, one of these would turn the rest of a title backwards. */
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;

const FINAL = 'This cannot be undone.';

/** All that needs a person. A feature defines its kinds, then posts and withdraws items. */
export class Inbox {
  private readonly store: InboxStore;
  private readonly kinds = new Map<string, InboxKind>();
  private readonly busy = new Set<number>();
  /** The version that each transport last read of each item, for a choice that names none. */
  private readonly lastRead = new Map<number, Partial<Record<Caller['transport'], string>>>();

  constructor(
    database: Database,
    private readonly clock: Clock,
    private readonly events: EventBus,
  ) {
    this.store = new InboxStore(database);
  }

  define<Data, Undo>(name: string, kind: InboxKind<Data, Undo>): void {
    this.kinds.set(name, kind as InboxKind);
  }

  /** Opens an item, or updates the open one of that kind and key. Gives its id. */
  post({ kind, key, repoId, title: given, data }: Posting): number {
    const title = maskSecrets(given).replace(DIRECTION_CONTROLS, '');
    const open = this.store.openOne(kind, key);
    const content = {
      kind,
      key,
      repo_id: repoId ?? null,
      title,
      data: JSON.stringify(maskDeep(data ?? {})),
    };
    if (open?.title === title && open.data === content.data) return open.item_id;
    const item_id = this.store.put({
      ...content,
      item_id: open?.item_id ?? null,
      created_at: open?.created_at ?? isoNow(this.clock),
      ...UNSETTLED,
    });
    this.announce(open ? 'updated' : 'posted', { item_id, kind, title });
    return item_id;
  }

  /** For an item that no longer needs anyone. It is no error if none is open. */
  withdraw(kind: string, key: string): void {
    const open = this.store.openOne(kind, key);
    if (open) this.drop(open);
  }

  forget(repoId: string): void {
    for (const row of this.store.open()) if (row.repo_id === repoId) this.drop(row);
    this.store.removeSettled(repoId);
  }

  get definedKinds(): string[] {
    return [...this.kinds.keys()];
  }

  get openCount(): number {
    return this.store.countOpen();
  }

  /** The data of each open item of a kind. */
  openData<Data>(kind: string): Data[] {
    return this.store.openOfKind(kind).map(({ data }) => JSON.parse(data) as Data);
  }

  openId(kind: string, key: string): number | undefined {
    return this.store.openOne(kind, key)?.item_id;
  }

  /** Open items come with those first that an agent waits for; settled ones, newest first. */
  list(status: InboxEntry['status']): InboxEntry[] {
    if (status === 'settled') return this.store.settled().map((row) => this.entryOf(row));
    const entries = this.store.open().map((row) => this.entryOf(row));
    return entries.sort((a, b) => Number(b.blocking) - Number(a.blocking));
  }

  async read(id: number, { transport }: Caller): Promise<ShownItem> {
    const row = this.require(id);
    if (row.settled_at) {
      const blocks = this.kinds.get(row.kind)?.recap?.(itemOf(row)) ?? [];
      return { ...this.entryOf(row), blocks, actions: [], version: '' };
    }
    const item = await this.shown(row);
    this.lastRead.set(id, { ...this.lastRead.get(id), [transport]: item.version });
    return item;
  }

  /** An item that stays open comes back with its new `version`. */
  settle(id: number, choice: Choice): Promise<InboxEntry & { message: string; version?: string }> {
    return this.oneAtATime(id, async (row) => {
      if (row.settled_at) throw refusal(`It is settled already: ${row.outcome}`);
      const { actions, version } = await this.shown(row);
      const action = offered(choice, actions);
      // An edit is merged with what was written meanwhile, by the kind that offers it.
      const isEdit = action.prompt?.initial !== undefined;
      const lastRead = isEdit ? undefined : this.lastRead.get(id)?.[choice.caller.transport];
      if ((choice.version ?? lastRead ?? version) !== version) {
        throw refusal('It has changed since it was shown, so nothing was done.');
      }

      const { message: said, staysOpen, undo } = await this.kindOf(row).settle(itemOf(row), choice);
      // The feature may have withdrawn or updated the item while it settled the matter.
      const latest = this.store.byId(id) ?? row;
      if (staysOpen) {
        return {
          ...this.entryOf(latest),
          message: said,
          version: (await this.shown(latest)).version,
        };
      }
      // Undoing from a masked copy would put the mask in the user's text.
      const holdsSecret = maskDeep(undo) !== undo;
      const message = maskSecrets(said) + (holdsSecret ? NO_UNDO : '');
      const settled = {
        ...latest,
        settled_at: isoNow(this.clock),
        outcome: message,
        undo: undo === undefined || holdsSecret ? null : JSON.stringify(undo),
      };
      this.store.put(settled);
      this.store.trimSettled();
      this.lastRead.delete(id);
      this.announce('settled', settled);
      if (undo === undefined && !action.final) {
        throw new Error(`The action ${action.id} of ${row.kind} neither asked nor gave an undo.`);
      }
      return { ...this.entryOf(settled), message };
    });
  }

  undo(id: number): Promise<InboxEntry> {
    return this.oneAtATime(id, async (row) => {
      if (!this.entryOf(row).can_undo) throw refusal('There is nothing in it that can be undone.');
      await this.kindOf(row).undo?.(itemOf(row), JSON.parse(row.undo ?? 'null'));
      // Undoing may have made the feature post the matter afresh.
      const reopened = { ...(this.store.openOne(row.kind, row.key) ?? row), ...UNSETTLED };
      this.store.remove(id);
      this.store.put(reopened);
      this.announce('reopened', reopened);
      return this.entryOf(reopened);
    });
  }

  private async shown(row: InboxRow): Promise<ShownItem> {
    const [kind, item] = [this.kindOf(row), itemOf(row)];
    const detail = await kind.describe(item);
    const actions = detail.actions.map((action) =>
      kind.undo ? action : { final: FINAL, ...action },
    );
    return { ...this.entryOf(row), ...detail, actions, version: versionOf(item, detail) };
  }

  private async oneAtATime<Result>(id: number, work: (row: InboxRow) => Promise<Result>) {
    const row = this.require(id);
    if (this.busy.has(id)) throw refusal('Another choice for this item is being applied.');
    this.busy.add(id);
    try {
      return await work(row);
    } finally {
      this.busy.delete(id);
    }
  }

  private drop(row: InboxRow): void {
    this.store.remove(row.item_id);
    this.lastRead.delete(row.item_id);
    this.announce('withdrawn', row);
  }

  private require(id: number): InboxRow {
    const row = this.store.byId(id);
    if (row) return row;
    const fix = {
      agent: 'It may no longer need anyone. list_inbox gives the open items.',
      window: 'It may no longer need anyone.',
    };
    throw new CairnError('not_found', `The Inbox has no item ${id}.`, fix);
  }

  private kindOf({ kind }: InboxRow): InboxKind {
    const defined = this.kinds.get(kind);
    if (!defined) throw new Error(`No feature defines the Inbox kind ${kind}.`);
    return defined;
  }

  private entryOf(row: InboxRow): InboxEntry {
    const { item_id, kind, key, repo_id, title, created_at, settled_at, outcome } = row;
    const defined = this.kinds.get(kind);
    const label = defined?.label ?? kind;
    return {
      item_id,
      kind,
      key,
      repo_id,
      title,
      created_at,
      settled_at,
      outcome,
      label: typeof label === 'string' ? label : label(JSON.parse(row.data)),
      blocking: defined?.blocking ?? false,
      status: settled_at ? 'settled' : 'open',
      can_undo: row.undo !== null && defined?.undo !== undefined,
    };
  }

  private announce(
    change: EventMap['inbox_changed']['change'],
    { item_id, kind, title }: Pick<InboxRow, 'item_id' | 'kind' | 'title'>,
  ): void {
    this.events.emit('inbox_changed', { change, item_id, kind, title });
  }
}

const NO_UNDO = ' It cannot be undone: the text held a credential, which Cairn does not store.';
const UNSETTLED = { settled_at: null, outcome: null, undo: null };

function itemOf({ item_id, kind, key, repo_id, title, created_at, data }: InboxRow): InboxItem {
  return { item_id, kind, key, repo_id, title, created_at, data: JSON.parse(data) };
}

function offered({ action, text }: Choice, actions: readonly InboxAction[]): InboxAction {
  const chosen = actions.find(({ id }) => id === action);
  if (!chosen) {
    const fix = `Give "action" as one of: ${actions.map(({ id }) => id).join(', ')}.`;
    throw new CairnError('invalid_params', 'This item has no such action.', { agent: fix });
  }
  if (chosen.prompt && text.trim() === '') {
    throw new CairnError('invalid_params', `"${chosen.label}" needs words.`, {
      agent: 'Give "text".',
    });
  }
  const most = chosen.prompt?.max_length ?? Infinity;
  if (text.trim().length > most) {
    throw new CairnError('too_large', tooLong(text.trim(), most), 'Shorten it.');
  }
  return chosen;
}

function refusal(message: string): CairnError {
  return new CairnError('conflict', message, 'Look at the item again.');
}
