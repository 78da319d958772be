import type { Anchor } from '../../../anchors/anchor';
import { staleMark } from '../../../anchors/text';
import { isoTime } from '../../../../platform/clock';
import type { BrainServices } from '../services';
import type { Document, Tier } from '../store/document';
import type { BrainView } from '../view';

/** A document as lists show it. */
export interface Pointer {
  id: string;
  type: Document['type'];
  tier: Tier;
  summary: string;
  anchors: Anchor[];
  indexed_at: string;
  superseded_by?: string;
  /** A newer result that seems to say otherwise about the same subject. */
  outdated_by?: string;
  /** What is wrong with its file. */
  warning?: string;
}

/** Call `anchoring.caughtUp` first. */
export function pointerTo(
  { anchoring }: Pick<BrainServices, 'anchoring'>,
  view: BrainView,
  document: Document,
  outdatedBy?: Document,
): Pointer {
  const { id, type, tier, summary, warning } = document;
  return {
    id,
    type,
    tier,
    summary,
    anchors: anchoring.of(view, document),
    indexed_at: isoTime(document.indexedAt),
    superseded_by: view.successorOf(document)?.id,
    outdated_by: outdatedBy?.id,
    warning,
  };
}

export function pointerLine(pointer: Pointer): string {
  const { id, type, summary, indexed_at } = pointer;
  return `${id} (${type}, ${indexed_at.slice(0, 10)}): ${summary}${marksOf(pointer)}`;
}

/** Every reason not to take it at its word. */
export function marksOf({ anchors, superseded_by, outdated_by, warning }: Pointer): string {
  const marks = [
    superseded_by ? `superseded by ${superseded_by}` : outdated_by && 'a newer one may correct it',
    warning && `warning: ${warning}`,
  ];
  return staleMark(anchors) + marks.map((mark) => (mark ? ` [${mark}]` : '')).join('');
}
