import type { ChangeKind, EpisodeHeader } from '../model';
import { headerOf, type Entry } from '../store/records';

export interface TimelineEntry extends EpisodeHeader {
  change: ChangeKind;
  /** What it was called then, and where it was. */
  symbol_id: string;
  name: string;
  file_path: string;
  /** Before a rename or a move. */
  previous_id?: string;
  ast_hash: string | null;
  signature: string;
  signature_changed: boolean;
}

/** The versions that somebody wrote, in order. A save that a commit holds is told by the commit. */
export function versionsIn(story: Entry[]): Entry[] {
  const written = story.filter(({ episode }) => episode.kind !== 'checkout');
  const nextIn = new Map<string | null, Entry>();
  const told = written.toReversed().filter((entry) => {
    const { episode, change } = entry;
    const next = nextIn.get(episode.root);
    nextIn.set(episode.root, entry);
    if (episode.kind === 'commit') return !episode.is_rewritten;
    return next?.episode.kind !== 'commit' || next.change.ast_hash !== change.ast_hash;
  });
  return told.reverse();
}

export function timelineEntryOf({ episode, change }: Entry): TimelineEntry {
  return {
    ...headerOf(episode),
    change: change.change,
    symbol_id: change.symbol_id,
    name: change.name,
    file_path: change.path,
    previous_id: change.previous_id ?? undefined,
    ast_hash: change.ast_hash,
    signature: change.signature,
    signature_changed: change.signature_changed === 1,
    reason: change.reason ?? episode.reason ?? undefined,
  };
}

/** Every id that the symbol has had, oldest first. */
export function idsIn(story: Entry[]): string[] {
  const ids = story.flatMap(({ change }) => [change.previous_id ?? [], change.symbol_id].flat());
  return [...new Set(ids)];
}
