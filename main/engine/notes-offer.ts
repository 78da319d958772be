import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Brains } from '../notes';
import type { InboxAction } from '../platform/inbox/items';
import type { Platform } from '../platform/platform';
import { counted } from '../platform/wording';

interface Offer {
  from: string;
  to: string;
}

/** The copies, each with the version that it had when it was made. */
type Copies = [path: string, version: string][];

const KIND = 'notes_offer';
const NOTES_SHOWN = 8;

const COPY: InboxAction = { id: 'copy', label: 'Copy the notes', key: 'c' };
const DISMISS: InboxAction = { id: 'dismiss', label: 'Start empty', key: 'd' };

/** A second clone or a fork inherits nothing unasked. This gives what offers it another's notes. */
export function defineNotesOffer({ inbox, events, brains }: Platform & { brains: Brains }) {
  const opened = async (id: string) => (await brains.viewOf(id)).brainFor();
  inbox.define<Offer, Copies>(KIND, {
    label: 'Notes',
    async describe({ data: { from, to } }) {
      const notes = (await opened(from)).documents();
      const text =
        `${to} may be another clone or a fork of ${from}, which has ${counted(notes.length, 'note')}. ` +
        'After a copy, each of the two keeps its own.';
      const items = notes.slice(0, NOTES_SHOWN).map(({ summary }) => summary);
      return {
        blocks: [
          { type: 'text', text },
          { type: 'list', items },
        ],
        actions: [COPY, DISMISS],
      };
    },
    async settle({ data: { from, to } }, { action }) {
      if (action === DISMISS.id) return { message: `${to} starts empty.`, undo: [] };
      const [source, target] = [await opened(from), await opened(to)];
      const present = new Set(target.documents().map(({ textHash }) => textHash));
      const wanted = source.documents().filter(({ textHash }) => !present.has(textHash));
      const undo: Copies = [];
      for (const { path } of wanted) {
        const free = target.folders.find(path)
          ? target.freePath(path.slice(0, -'.md'.length))
          : path;
        undo.push([free, target.write(free, source.bytesOf(path)).version]);
        // Each write waits for the disk, and other calls are answered between two.
        await nextTurn();
      }
      return { message: `Copied ${counted(undo.length, 'note')} from ${from} to ${to}.`, undo };
    },
    async undo({ data: { to } }, copies) {
      const target = await opened(to);
      for (const [path, version] of copies) {
        if (target.get(path)?.version === version) target.erase(path);
      }
    },
  });
  events.on('repository_changed', ({ repo_id, forget }) => {
    const spent = forget ? inbox.openData<Offer>(KIND).filter(({ from }) => from === repo_id) : [];
    for (const offer of spent) inbox.withdraw(KIND, keyOf(offer));
  });

  return (from: string, to: string): boolean => {
    if (brains.foldersOf(from).list().size === 0) return false;
    const title = `Copy the notes of ${from} to ${to}?`;
    inbox.post({ kind: KIND, key: keyOf({ from, to }), repoId: to, title, data: { from, to } });
    return true;
  };
}

function keyOf({ from, to }: Offer): string {
  return `${from}/${to}`;
}
