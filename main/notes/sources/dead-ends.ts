import type { CheckoutRef } from '../../code';
import { deadEndKey, type ExplainedDeadEnd, type History } from '../../history';
import type { Platform } from '../../platform/platform';
import type { VectorHost } from '../../search';
import { measuresOf, type WholeNote } from '../note';
import { NoteIndex } from '../note-index';
import type { ListedSource } from '../notes';
import { summaryOf } from '../outline';
import type { Pointer } from '../pointer';
import type { Listing } from '../view';

/** These only frame a reason that was taken from a session, and are not searched. */
const FRAMING = /The user said: |A test failed: /g;

/** The reasons that were given for backing out of a change. History keeps them. */
export class DeadEndNotes implements ListedSource {
  readonly title = 'History';

  private readonly known = new Map<string, { listed: unknown; index: NoteIndex<WholeNote> }>();

  constructor(
    private readonly host: Platform & VectorHost,
    private readonly history: History,
  ) {
    host.events.on('repository_changed', ({ repo_id, change }) => {
      if (change === 'removed') this.known.delete(repo_id);
    });
  }

  list(checkout: CheckoutRef | undefined): Listing {
    if (!checkout) return { problems: [] };
    const listed = this.history.explainedDeadEnds(checkout.repoId);
    const known = this.known.get(checkout.repoId);
    const index = known?.index ?? new NoteIndex<WholeNote>(this.host);
    if (known?.listed !== listed) index.replaceAll(listed.map(noteOf));
    this.known.set(checkout.repoId, { listed, index });
    return { index, problems: [] };
  }

  close(): void {
    for (const { index } of this.known.values()) index.vectors.clear();
  }
}

/** What hooks know a dead end by, so that a session hears of it once. Undefined for other notes. */
export function explainedKeyOf({ symbol_id, reason }: Pointer): string | undefined {
  return symbol_id && deadEndKey({ symbol_id, reason });
}

function noteOf({ id, reason, at, ...fields }: ExplainedDeadEnd): WholeNote {
  const { symbol_id } = fields;
  const measures = measuresOf(reason.replace(FRAMING, ''), [symbol_id]);
  return {
    ...measures,
    id,
    source: 'dead_end',
    type: 'dead_end',
    tier: 'working',
    summary: `A change to ${symbol_id} was backed out: ${summaryOf(reason)}`,
    text: reason,
    unconfirmed: reason.search(FRAMING) === 0 || undefined,
    tags: [],
    indexedAt: Date.parse(at),
    fields,
    details: { symbol_id, reason },
  };
}
