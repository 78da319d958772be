import { prepared, type Database } from '../../platform/database/connection';

interface Forgotten {
  /** Of symbols and of files. */
  ids: string[];
  /** Files of which every symbol is forgotten. */
  wholePaths: string[];
}

const LIST = '(SELECT value FROM json_each(?))';

/**
 * Erases what is kept outside history about forgotten code. Escalations need nothing: they point
 * into history for their diffs.
 */
export function eraseCopies(database: Database, repoId: string, forgotten: Forgotten): void {
  const ids = JSON.stringify(forgotten.ids);
  // A note keeps a copy of the code that it was confirmed against.
  const blank = `UPDATE anchors SET source = ''
    WHERE repo_id = ? AND (symbol_id IN ${LIST} OR path IN ${LIST})`;
  prepared(database, blank).run(repoId, ids, JSON.stringify(forgotten.wholePaths));
  eraseInReviews(database, repoId, forgotten);
  // A warning that still waits quotes the reason given for its dead end.
  const withdraw = `DELETE FROM notices WHERE repo_id = ? AND kind = 'dead_end'
    AND EXISTS (SELECT 1 FROM json_each(?) WHERE instr(text, ' ' || value || ' '))`;
  prepared(database, withdraw).run(repoId, ids);
}

/** A settled review keeps a note's earlier copy, so that it can be undone. */
function eraseInReviews(database: Database, repoId: string, { ids, wholePaths }: Forgotten): void {
  const select = `SELECT item_id, undo FROM inbox_items
    WHERE repo_id = ? AND kind = 'stale_anchor' AND undo IS NOT NULL`;
  const update = prepared(database, 'UPDATE inbox_items SET undo = ? WHERE item_id = ?');
  const items = prepared<{ item_id: number; undo: string }>(database, select).all(repoId);
  for (const item of items) {
    const undo = JSON.parse(item.undo) as {
      baselines: Record<'symbolId' | 'path' | 'source', string>[];
    };
    for (const baseline of undo.baselines) {
      if (ids.includes(baseline.symbolId) || wholePaths.includes(baseline.path))
        baseline.source = '';
    }
    update.run(JSON.stringify(undo), item.item_id);
  }
}
