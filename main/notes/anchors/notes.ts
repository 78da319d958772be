import type { Graph, Node } from '../../code';
import { fitting } from '../../platform/budget';
import type { Caller } from '../../platform/registry/operation';
import { withMore } from '../../platform/wording';
import type { AnchoredNote, NoteKind } from './anchor';
import type { Anchors } from './anchors';
import { staleMark } from './text';

/** The notes that are anchored to some code, as answers about that code carry them. */
export interface AnchoredNotes {
  memories: AnchoredNote[];
  team_memories: AnchoredNote[];
  lessons: AnchoredNote[];
  documents: AnchoredNote[];
  /** Of all these lists, before each was cut to `limit`. */
  notes_total: number;
}

export async function notesAbout(
  anchors: Anchors,
  repoId: string,
  symbolIds: readonly string[],
  limit: number,
  reader?: Caller,
): Promise<AnchoredNotes> {
  await anchors.notesCaughtUp(repoId);
  const notes = anchors.notesOn(repoId, symbolIds, reader);
  const ofKind = (kind: NoteKind) => notes.filter((note) => note.kind === kind).slice(0, limit);
  return {
    memories: ofKind('memory'),
    team_memories: ofKind('team'),
    lessons: ofKind('lesson'),
    documents: ofKind('document'),
    notes_total: notes.length,
  };
}

/** Whose notes bear on a symbol: its own, then those of its members, and of what holds it. */
export function idsAround(graph: Graph, node: Node): string[] {
  const around = graph.withFields(graph.subtreeOf(node));
  for (let outer = graph.parentOf(node); outer; outer = graph.parentOf(outer)) around.push(outer);
  return around.map(({ symbol }) => symbol.id);
}

export function noteLines(notes: AnchoredNotes, budget: number): string[] {
  const { memories, team_memories, lessons, documents, notes_total } = notes;
  if (notes_total === 0) return [];
  const lines = [...memories, ...team_memories, ...lessons, ...documents].map(
    ({ kind, id, summary, anchors }) => `${kind} ${id}: ${summary}${staleMark(anchors)}`,
  );
  const shown = fitting(lines, budget);
  return [`Notes on this code (${notes_total}):`, ...withMore(shown, notes_total)];
}
