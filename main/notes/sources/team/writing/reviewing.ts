import { basename } from 'node:path';
import type { CheckoutRef } from '../../../../code';
import { CairnError } from '../../../../platform/errors';
import type { NoteRef, NoteSource } from '../../../anchors/anchor';
import type { Entry } from '../store/entry';
import type { Draft, Reversal } from './draft';
import { decide } from './prune';
import { requireEntry } from './remember';

type Receipt = { place: CheckoutRef; reversal: Reversal };

/** What the Inbox does to a stale entry. Each action, and its undoing, is one commit. */
export function reviewing(
  find: (ref: NoteRef) => { place: CheckoutRef; entry: Entry } | undefined,
  write: (place: CheckoutRef, change: (draft: Draft) => [Receipt, string]) => Promise<Receipt>,
): NoteSource<Receipt> {
  const apply = (
    ref: NoteRef,
    verb: string,
    change: (draft: Draft) => unknown,
    at?: CheckoutRef,
  ) => {
    const place = at ?? find(ref)?.place;
    if (!place) throw new CairnError('not_found', `${ref.id} is gone.`, 'Git may still have it.');
    return write(place, (draft) => {
      draft.isReversible = true;
      change(draft);
      const receipt = { place: { repoId: place.repoId, root: place.root } };
      const subject = `${verb} team memory: ${basename(ref.id, '.md')}`;
      return [{ ...receipt, reversal: draft.reversalOf(ref.id) }, subject];
    });
  };
  return {
    describe: (ref) => {
      const entry = find(ref)?.entry;
      return entry && { title: entry.description, text: entry.body };
    },
    edit: (ref, change) =>
      apply(ref, 'Update', (draft) => {
        const body = change(requireEntry(draft.before, ref.id).body);
        return decide(draft, { name: ref.id, action: 'refresh', body });
      }),
    retire: (ref) =>
      apply(ref, 'Retire', (draft) => decide(draft, { name: ref.id, action: 'delete' })),
    revert: (ref, receipt) =>
      apply(ref, 'Restore', (draft) => receipt && draft.revert(receipt.reversal), receipt?.place),
  };
}
