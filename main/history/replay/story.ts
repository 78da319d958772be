import type { ChangeRow, Entry, Records } from '../store/records';
import { stubLeftFor } from './stubs';

/** All that happened to one symbol, under any name and in any worktree, in order. */
export function storyOf(records: Records, repoId: string, symbolId: string): Entry[] {
  return withInheritedPast(records, repoId, ownStoryOf(records, repoId, symbolId));
}

/** The part of a story that one checkout lived through: its own episodes, and every commit. */
export function seenFrom(story: Entry[], root: string | null): Entry[] {
  return story.filter(({ episode }) => episode.root === root || episode.kind === 'commit');
}

export function rootsIn(story: Entry[]): (string | null)[] {
  const roots = new Set(story.flatMap(({ episode }) => episode.root ?? []));
  return roots.size > 0 ? [...roots] : [null];
}

function ownStoryOf(records: Records, repoId: string, symbolId: string): Entry[] {
  const story: Entry[] = [];
  for (const entry of records.entries({ repoId, symbolIds: [symbolId], withRewritten: true })) {
    const last = story.at(-1);
    if (last?.episode.id === entry.episode.id) last.change = joined(last.change, entry.change);
    else if (!completesMove(story, entry)) story.push(entry);
  }
  return story;
}

/** A commit can show as a removal and an addition what its saves showed to be one symbol. */
function joined(first: ChangeRow, second: ChangeRow): ChangeRow {
  const [gone, kept] = first.change === 'removed' ? [first, second] : [second, first];
  if (gone.change !== 'removed' || kept.change !== 'added') return kept;
  return continuing(gone, kept);
}

/** A cut and a paste are two saves, of which the later is stored as the move. The paste tells it. */
function completesMove(story: Entry[], later: Entry): boolean {
  const { episode, change } = later;
  if (episode.kind !== 'working_tree' || change.change !== 'moved') return false;
  const earlier = seenFrom(story, episode.root).findLast(
    (each) => each.change.change !== 'changed' || each.change.symbol_id !== change.symbol_id,
  );
  if (earlier?.episode.kind !== 'working_tree') return false;

  const { change: half, symbol_id } = earlier.change;
  if (half === 'removed' && symbol_id === change.previous_id) {
    story.splice(story.indexOf(earlier), 1);
    story.push(later);
    return true;
  }
  if (half !== 'added' || symbol_id !== change.symbol_id) return false;
  const { previous_id, previous_ast_hash, previous_version } = change;
  const origin = { previous_id, previous_ast_hash, previous_version };
  earlier.change = { ...earlier.change, ...origin, change: 'moved' };
  return true;
}

/** After a rename that leaves a stub, both names have the past: callers still know the old one. */
function withInheritedPast(records: Records, repoId: string, story: Entry[]): Entry[] {
  let origin: ChangeRow | undefined;
  for (const entry of story) {
    const stub = stubLeftFor(records, entry);
    if (stub) entry.change = continuing(stub, entry.change);
    origin ??= stub;
  }
  if (!origin) return story;
  const until = story[0]?.episode.position ?? 0;
  const past = ownStoryOf(records, repoId, origin.symbol_id).filter(
    ({ episode }) => episode.position < until,
  );
  return [...withInheritedPast(records, repoId, past), ...story];
}

/** An addition, as the rename or the move of what `old` was before. */
function continuing(old: ChangeRow, added: ChangeRow): ChangeRow {
  return {
    ...added,
    change: old.path === added.path ? 'renamed' : 'moved',
    previous_id: old.symbol_id,
    previous_ast_hash: old.previous_ast_hash,
    previous_version: old.previous_version,
  };
}
