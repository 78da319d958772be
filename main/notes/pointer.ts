import { isoTime } from '../platform/clock';
import { stringsIn } from '../platform/json';
import type { Anchor } from './anchors/anchor';
import { staleMark } from './anchors/text';
import type { Note } from './note';
import { endOf } from './retention';
import { isDocument } from './sources/brain/store/document';
import type { NoteView } from './view';

/** A note as lists show it. */
export interface Pointer
  extends
    Pick<Note, 'id' | 'source' | 'type' | 'tier' | 'summary' | 'warning' | 'unconfirmed'>,
    NonNullable<Note['details']> {
  anchors: Anchor[];
  indexed_at: string;
  /** When the `ttl_days` that its writer gave runs out. */
  ends_at?: string;
  superseded_by?: string;
  /** A newer note that replaces it, or gives another value for the same thing. */
  outdated_by?: string;
}

export function pointerTo(view: NoteView, note: Note, outdatedBy?: Note): Pointer {
  const { id, source, type, tier, summary, warning } = note;
  const end = endOf(note);
  return {
    id,
    source,
    type,
    tier,
    summary,
    ...note.details,
    ...(note.unconfirmed && {
      unconfirmed: true,
      session_id: stringsIn(note.fields.session_origin)[0],
    }),
    anchors: view.anchorsOf(note),
    indexed_at: isoTime(note.indexedAt),
    ends_at: end === undefined ? undefined : isoTime(end),
    superseded_by: isDocument(note) ? view.brains.successorOf(note)?.id : undefined,
    outdated_by: outdatedBy?.id,
    warning,
  };
}

export function pointerLine(pointer: Pointer): string {
  const { id, summary, fact, indexed_at } = pointer;
  const said = [summary, fact].filter(Boolean).join(' — ');
  return `${id} (${labelOf(pointer)}, ${indexed_at.slice(0, 10)}): ${said}${marksOf(pointer)}`;
}

/** Every reason not to take it at its word. */
export function marksOf(pointer: Pointer): string {
  const { anchors, ends_at, superseded_by, outdated_by, warning, status } = pointer;
  const marks = [
    pointer.unconfirmed &&
      (pointer.summary.startsWith('"') ? "the user's words, unconfirmed" : 'unconfirmed'),
    superseded_by ? `superseded by ${superseded_by}` : outdated_by && 'a newer one may correct it',
    status,
    ends_at && `holds until ${ends_at.slice(0, 10)}`,
    warning && `warning: ${warning}`,
  ];
  return staleMark(anchors) + marks.map((mark) => (mark ? ` [${mark}]` : '')).join('');
}

/** A brain's ids show where they are from. */
function labelOf({ source, type, outcome, confidence, kind }: Pointer): string {
  const labels = {
    brain: type,
    team: `team ${type}`,
    lesson: `lesson from a ${outcome === 'partial' ? 'partial success' : outcome}`,
    pattern: `pattern of lessons, ${confidence} confidence`,
    dead_end: 'dead end',
    document: kind?.replace('_', ' ') ?? type,
    session: 'turn of a session',
  };
  return labels[source];
}
