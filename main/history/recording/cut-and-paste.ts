import { MINUTE_MS } from '../../platform/clock';
import type { DraftChange } from '../store/writer';
import type { ChangeRow, Records } from '../store/records';

const RECENT_MS = 30 * MINUTE_MS;
const MOST_CHANGES = 500;
const MOST_EPISODES_BACK = 20;

/**
 * A move between files is often two saves, in either order. This finds the other half among the
 * checkout's recent saves, and turns the later half into the move.
 */
export function joinMoves(
  records: Records,
  { repoId, root }: { repoId: string; root: string },
  now: number,
  changes: DraftChange[],
): DraftChange[] {
  const isHalf = ({ change }: { change: string }): boolean => /^(added|removed)$/.test(change);
  if (changes.length > MOST_CHANGES || !changes.some(isHalf)) return changes;

  const afterEpisode = records.latestId(repoId) - MOST_EPISODES_BACK;
  const filter = { repoId, root, afterEpisode, since: now - RECENT_MS };
  const latest = new Map<string, ChangeRow>();
  const added = new Set<string>();
  for (const { change } of records.entries({ ...filter, kind: 'working_tree' })) {
    latest.set(change.symbol_id, change);
    if (change.change === 'added') added.add(change.symbol_id);
    if (change.previous_id === null) continue;
    latest.delete(change.previous_id);
    added.delete(change.symbol_id);
  }

  return changes.map((draft) => {
    if (!isHalf(draft) || draft.kind === 'module') return draft;
    const [other, rival] = [...latest.values()].filter(
      (row) =>
        row.path !== draft.path &&
        row.name === draft.name &&
        (draft.change === 'added'
          ? row.change === 'removed'
          : row.ast_hash && added.has(row.symbol_id)) &&
        (row.shape_hash === draft.shape_hash ||
          (row.signature === draft.signature && row.qualified_name === draft.qualified_name)),
    );
    if (!other || rival) return draft;
    latest.delete(other.symbol_id);
    return draft.change === 'added' ? pastedAfter(other, draft) : cutAfter(other, draft);
  });
}

function pastedAfter(cut: ChangeRow, pasted: DraftChange): DraftChange {
  return {
    ...pasted,
    change: 'moved',
    previous_id: cut.symbol_id,
    previous_ast_hash: cut.previous_ast_hash,
    previousSource: cut.previous_version,
  };
}

function cutAfter(pasted: ChangeRow, cut: DraftChange): DraftChange {
  return {
    ...pasted,
    change: 'moved',
    is_own: 1,
    previous_id: cut.symbol_id,
    previous_ast_hash: cut.previous_ast_hash,
    source: pasted.version,
    previousSource: cut.previousSource,
  };
}
