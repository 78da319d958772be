import type { Anchors } from '../anchors/anchors';
import { pointerTo, type Pointer } from '../pointer';
import { withoutRepeats } from '../ranking/context';
import { correctionsFirst } from '../ranking/corrections';
import { acceptedIn } from '../ranking/rank';
import { partsOf, scoreOf } from '../ranking/score';
import { hasEnded } from '../retention';
import type { NoteView } from '../view';

/** How far a note on a member, a holder or the file bears on an edit, beside one on the symbol. */
const NEARBY = 0.4;

/** The notes of every source that are tied to some code, in the order of a prompt's context. */
export function notesOnCode(
  view: NoteView,
  anchors: Anchors,
  { edited, nearby }: Record<'edited' | 'nearby', readonly string[]>,
  now: number,
): Pointer[] {
  const relevances = new Map<string, number>();
  const deadEnds = view.ofSource('dead_end');
  for (const [ids, relevance] of [[nearby, NEARBY] as const, [edited, 1] as const]) {
    for (const { id } of anchors.refsOf(view.repoId!, ids)) relevances.set(id, relevance);
  }
  for (const { id, details } of deadEnds)
    if (edited.includes(details!.symbol_id!)) relevances.set(id, 1);
  if (relevances.size === 0) return [];
  // A pattern is about the code that its lessons are about.
  for (const { id, covers = [] } of view.ofSource('pattern')) {
    const relevance = Math.max(0, ...covers.map((each) => relevances.get(each) ?? 0));
    if (relevance > 0) relevances.set(id, relevance);
  }

  const accepts = acceptedIn(view, { accepts: (note) => !hasEnded(note, now) });
  const scored = [...relevances].flatMap(([id, relevance]) => {
    const note = view.find(id);
    if (!note || !accepts(note)) return [];
    return { note, terms: 0, related: 0, weight: 0, score: scoreOf(partsOf(note, relevance, now)) };
  });
  scored.sort((a, b) => b.score - a.score || b.note.indexedAt - a.note.indexedAt);
  const search = { terms: [], accepts };
  const ordered = correctionsFirst(view, scored, search, (note, older) => ({ ...older, note }));
  return withoutRepeats(ordered).map(({ note, outdatedBy }) => pointerTo(view, note, outdatedBy));
}
