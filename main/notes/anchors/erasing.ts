import type { ErasedCode } from '../../history';
import { prepared, type Database } from '../../platform/database/connection';
import { rewriteUndos } from '../../platform/inbox/store';
import type { Baseline } from './baselines';
import { KIND } from './reviews';

/** An anchor keeps a copy of the code that it was confirmed against, and so does a settled review. */
export function eraseAnchoredCode(database: Database, erased: ErasedCode): void {
  const { repoId, ids, wholePaths } = erased;
  const list = '(SELECT value FROM json_each(?))';
  const blank = `UPDATE anchors SET source = ''
    WHERE repo_id = ? AND (symbol_id IN ${list} OR path IN ${list})`;
  prepared(database, blank).run(repoId, JSON.stringify(ids), JSON.stringify(wholePaths));
  rewriteUndos<{ baselines: Baseline[] }>(database, { repoId, kind: KIND }, (undo) => ({
    ...undo,
    baselines: undo.baselines.map((each) =>
      ids.includes(each.symbolId) || wholePaths.includes(each.path)
        ? { ...each, source: '' }
        : each,
    ),
  }));
}
