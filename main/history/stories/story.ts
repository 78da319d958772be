import type { ChangeRow, Entry, Records } from '../store/records';

/** All that happened to one symbol, under any name and in any worktree, in order. */
export function storyOf(records: Records, repoId: string, symbolId: string): Entry[] {
  const story: Entry[] = [];
  for (const entry of records.entries({ repoId, symbolIds: [symbolId], withRewritten: true })) {
    const last = story.at(-1);
    if (last?.episode.id === entry.episode.id) last.change = joined(last.change, entry.change);
    else story.push(entry);
  }
  return story;
}

/** The part of a story that one checkout lived through: its own episodes, and every commit. */
export function seenFrom(story: Entry[], root: string | null): Entry[] {
  return story.filter(({ episode }) => episode.root === root || episode.kind === 'commit');
}

export function rootsIn(story: Entry[]): (string | null)[] {
  const roots = new Set(story.flatMap(({ episode }) => episode.root ?? []));
  return roots.size > 0 ? [...roots] : [null];
}

/** A commit can show as a removal and an addition what its saves showed to be one symbol. */
function joined(first: ChangeRow, second: ChangeRow): ChangeRow {
  const [gone, kept] = first.change === 'removed' ? [first, second] : [second, first];
  if (gone.change !== 'removed' || kept.change !== 'added') return kept;
  return {
    ...kept,
    change: gone.path === kept.path ? 'renamed' : 'moved',
    previous_id: gone.symbol_id,
    previous_ast_hash: gone.previous_ast_hash,
    previous_version: gone.previous_version,
  };
}
