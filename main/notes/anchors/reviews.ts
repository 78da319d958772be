import { MINUTE_MS } from '../../platform/clock';
import { unifiedDiff } from '../../platform/diff';
import { CairnError } from '../../platform/errors';
import type { Head } from '../../platform/git/refs';
import type {
  Choice,
  InboxBlock,
  InboxDetail,
  InboxLink,
  Outcome,
} from '../../platform/inbox/items';
import { mergeText } from '../../platform/merge';
import type { Platform } from '../../platform/platform';
import { MASK } from '../../platform/secrets';
import { clipped } from '../../platform/wording';
import { keyOf, type NoteRef, type NoteKind, type NoteSource } from './anchor';
import type { Baseline, AnchorTable } from './baselines';
import type { Judge } from './judge';
import { staleWords } from './text';

/** What reviews need of the anchors. */
interface Subject {
  sources: ReadonlyMap<NoteKind, NoteSource>;
  judge(repoId: string): Promise<Judge | undefined>;
  confirm(ref: NoteRef): Promise<unknown>;
  put(ref: NoteRef, baselines: Baseline[]): Promise<void>;
}

interface Undo {
  action: string;
  baselines: Baseline[];
  /** The note before an edit, and after it. */
  text: string;
  edited?: string;
  receipt?: unknown;
}

export const KIND = 'stale_anchor';
/** After a branch switch, which is often undone at once, new items wait this long. */
const SWITCH_GRACE_MS = 5 * MINUTE_MS;

/** Retiring does something else to each kind of note, so the action says what. */
const WORDS: Record<NoteKind, { noun: string; view: string; retire?: string; retired?: string }> = {
  memory: {
    noun: 'memory',
    view: 'brain',
    retire: 'Retire to the archive',
    retired: "Retired to the Brain's archive.",
  },
  team: {
    noun: 'team entry',
    view: 'team',
    retire: 'Retire for the whole team',
    retired: 'Retired: a commit deletes its file.',
  },
  lesson: {
    noun: 'lesson',
    view: 'lessons',
    retire: 'Retire its experience',
    retired: 'Retired: it counts towards no pattern.',
  },
  document: { noun: 'document', view: 'symbol' },
};

/** Keeps one Inbox item open for each note whose code has changed or gone. */
export class Reviews {
  /** What ends each repository's wait after a branch switch. */
  private readonly waits = new Map<string, () => void>();
  private readonly resumed = new Set<string>();
  /** Each note's text as its item first showed it, for a caller that does not say what it edited. */
  private readonly shown = new Map<string, string>();
  /** The texts that a refused edit has quoted, which the next one may replace. */
  private readonly quoted = new Map<string, string>();

  constructor(
    private readonly platform: Platform,
    private readonly baselines: AnchorTable,
    private readonly subject: Subject,
  ) {
    platform.inbox.define<NoteRef, Undo>(KIND, {
      label: ({ kind }) => `Stale ${WORDS[kind].noun}`,
      describe: ({ data }) => this.describe(data),
      settle: ({ data }, choice) => this.settle(data, choice),
      undo: ({ data }, undo) => this.undo(data, undo),
    });
  }

  update({ kind, repoId, id }: NoteRef): void {
    const ref = { kind, repoId, id };
    const item = { kind: KIND, key: keyOf(ref) };
    const isStale = this.baselines.anchorsOf(ref).some(({ state }) => state !== 'fresh');
    if (!isStale || this.subject.sources.get(kind)?.isDormant?.(ref)) {
      this.shown.delete(item.key);
      return this.platform.inbox.withdraw(item.kind, item.key);
    }
    if (this.waits.has(repoId)) return;
    const note = this.subject.sources.get(kind)?.describe(ref);
    const title = clipped(note?.title ?? id, 160);
    this.platform.inbox.post({ ...item, repoId, title, data: ref });
  }

  noticeMove(repoId: string, from: Head, to: Head): void {
    const isSwitch = from.branch !== to.branch && from.commit !== to.commit;
    if (!isSwitch || from.commit === null) return;
    this.waits.get(repoId)?.();
    const endWait = (): void => {
      this.waits.delete(repoId);
      this.resumed.delete(repoId);
      this.resume(repoId);
    };
    this.waits.set(repoId, this.platform.clock.after(SWITCH_GRACE_MS, endWait));
  }

  /** Posts what was held back, also by a wait that the last run did not see to its end. */
  resume(repoId: string): void {
    if (this.resumed.has(repoId)) return;
    this.resumed.add(repoId);
    this.baselines.together(() => {
      for (const ref of this.baselines.staleRefs(repoId)) this.update(ref);
    });
  }

  close(): void {
    for (const cancel of this.waits.values()) cancel();
  }

  private async describe(ref: NoteRef): Promise<InboxDetail> {
    const note = this.subject.sources.get(ref.kind)?.describe(ref);
    const judge = await this.subject.judge(ref.repoId);
    const stale = this.baselines.of(ref).filter(({ state }) => /changed|gone/.test(state));
    const distinct = new Map(stale.map((each) => [each.symbolId || each.written, each]));
    const changes = await Promise.all([...distinct.values()].map((each) => blocksOf(each, judge)));
    const text = note?.text ?? `${ref.id} can no longer be found.`;
    const links = [...(note ? [linkTo(ref)] : []), ...[...distinct.values()].flatMap(replayOf)];
    if (!this.shown.has(keyOf(ref))) this.shown.set(keyOf(ref), text);
    const prompt = { label: 'What holds now', initial: text };
    const { retire } = WORDS[ref.kind];
    // A team entry has a title of its own.
    const title = ref.kind === 'team' ? undefined : 'Is this still true?';
    return {
      blocks: [
        { type: 'text', text, markdown: true, title },
        ...changes.flat(),
        { type: 'links', links },
      ],
      actions: [
        { id: 'confirm', label: 'Still true', key: 'c' },
        ...(note ? [{ id: 'edit', label: 'Edit', key: 'e', prompt }] : []),
        ...(note && retire ? [{ id: 'retire', label: retire, key: 'r', danger: true }] : []),
      ],
    };
  }

  private async settle(ref: NoteRef, choice: Choice): Promise<Outcome<Undo>> {
    const { action } = choice;
    const source = this.subject.sources.get(ref.kind);
    const undo: Undo = { action, baselines: this.baselines.of(ref), text: '' };
    if (action === 'retire') {
      const { retired: message = 'Retired.' } = WORDS[ref.kind];
      return { message, undo: { ...undo, receipt: await source?.retire(ref) } };
    }
    let message = 'Confirmed.';
    if (action === 'edit') {
      undo.receipt = await source?.edit(ref, (current) => {
        undo.text = current;
        return (undo.edited = this.merged(ref, choice, current));
      });
      const isAsTyped = undo.edited === choice.text.trim();
      message = `Edited and confirmed.${isAsTyped ? '' : ' What was written meanwhile is kept.'}`;
      this.quoted.delete(keyOf(ref));
    }
    await this.subject.confirm(ref);
    return { message, undo };
  }

  private merged(ref: NoteRef, { text, initial }: Choice, current: string): string {
    const key = keyOf(ref);
    const base =
      this.quoted.get(key) === current ? current : (initial ?? this.shown.get(key) ?? current);
    const merged = mergeText(base, text.trim(), current);
    if (merged !== undefined) return merged;
    this.quoted.set(key, current);
    const message = `Nothing was saved, since the note was rewritten meanwhile. It now says: ${current}`;
    throw new CairnError('conflict', message, 'Work that into your text, then save again.');
  }

  private async undo(ref: NoteRef, undo: Undo): Promise<void> {
    const { action, baselines, text, edited = '', receipt } = undo;
    const source = this.subject.sources.get(ref.kind);
    if (action === 'retire' || receipt) await source?.revert(ref, receipt);
    else if (action === 'edit') await source?.edit(ref, (now) => undone(ref.id, text, edited, now));
    await this.subject.put(ref, baselines);
  }
}

/** The text `now` without the change from `before` to `after`. */
export function undone(id: string, before: string, after: string, now: string): string {
  const text = mergeText(after, before, now);
  if (text?.includes(MASK) && !now.includes(MASK)) {
    const message = `${id} held a credential, of which Cairn keeps no copy.`;
    throw new CairnError('refused', message, 'Write the note again without it.');
  }
  if (text !== undefined) return text;
  const message = `${id} has been rewritten since, and undoing would erase that.`;
  throw new CairnError('conflict', message, 'Edit it as it is now.');
}

async function blocksOf(baseline: Baseline, judge: Judge | undefined): Promise<InboxBlock[]> {
  const { symbolId, written, path, source, root } = baseline;
  const state = baseline.state === 'gone' ? 'gone' : 'changed';
  const heading = staleWords({ symbol: symbolId || written, state });
  const code = state === 'changed' ? await judge?.codeAt(root) : undefined;
  const now = await code?.version(baseline);
  if (source === '') {
    const text =
      path === ''
        ? 'No one symbol or file has this name.'
        : 'No copy of it is kept to compare with.';
    return [{ type: 'text', heading, text }];
  }
  const diff = unifiedDiff(source, now?.source ?? '', { startLine: now?.startLine });
  const remark = state === 'gone' ? 'is gone' : 'has changed';
  return [{ type: 'diff', remark, symbol_id: symbolId, file_path: path, diff }];
}

function linkTo({ kind, repoId, id }: NoteRef): InboxLink {
  return {
    label: `Open the ${WORDS[kind].noun}`,
    view: WORDS[kind].view,
    params: { repo: repoId, id },
  };
}

function replayOf({ symbolId, written, source, root, repoId }: Baseline): InboxLink[] {
  const params = { repo: root || repoId, id: symbolId };
  return source === '' ? [] : [{ label: `Replay ${written}`, view: 'replay', params }];
}
