import { prepared, type Database } from '../../platform/database/connection';
import type { ChangeRow } from './records';

type Link = Pick<
  ChangeRow,
  'id' | 'episode_id' | 'change' | 'symbol_id' | 'previous_id' | 'lineage' | 'ast_hash'
>;

/**
 * A symbol's lineage is its id, until a rename or a move ties it to another. Episodes are not
 * recorded in the order of time, so the lineages of tied ids are worked out afresh.
 */
export function relink(database: Database, repoId: string, symbolIds: Iterable<string>): void {
  const done = new Set<string>();
  for (const symbolId of symbolIds) {
    if (done.has(symbolId)) continue;
    const tied = tiedTo(database, repoId, symbolId);
    for (const id of tied) done.add(id);
    if (tied.size === 1) continue;

    const links = prepared<Link>(
      database,
      `SELECT change.id, episode_id, change, symbol_id, previous_id, lineage, ast_hash
       FROM history_changes AS change CROSS JOIN history_episodes AS episode ON episode.id = episode_id
       WHERE change.repo_id = ? AND symbol_id IN (SELECT value FROM json_each(?))
       ORDER BY position, episode_id, previous_id IS NULL`,
    ).all(repoId, JSON.stringify([...tied]));
    const update = prepared(database, 'UPDATE history_changes SET lineage = ? WHERE id = ?');
    for (const [link, lineage] of lineagesOf(links)) {
      if (link.lineage !== lineage) update.run(lineage, link.id);
    }
  }
}

function tiedTo(database: Database, repoId: string, symbolId: string): Set<string> {
  // The plus keeps SQLite from walking every rename in the repository.
  const neighbours = prepared<string>(
    database,
    `SELECT symbol_id FROM history_changes WHERE repo_id = @repoId AND previous_id = @id
     UNION ALL
     SELECT previous_id FROM history_changes
     WHERE repo_id = @repoId AND symbol_id = @id AND +previous_id IS NOT NULL`,
  ).pluck();
  const tied = new Set([symbolId]);
  for (const id of tied) for (const other of neighbours.all({ repoId, id })) tied.add(other);
  return tied;
}

function lineagesOf(links: Link[]): [Link, string][] {
  const holders = new Map<string, string>();
  const vacated = new Set<string>();
  const versions = new Set<string>();
  // One rename is seen twice, as a save and as a commit, and the two may not agree.
  const mergedInto = new Map<string, string>();
  const final = (lineage: string): string => {
    const next = mergedInto.get(lineage);
    return next === undefined ? lineage : final(next);
  };

  const assigned = links.map((link): [Link, string] => {
    const { symbol_id: id, previous_id: from } = link;
    const version = `${id} ${link.ast_hash}`;
    let lineage = holders.get(from ?? id) ?? from ?? id;
    if (from !== null) {
      const held = vacated.has(id) ? undefined : holders.get(id);
      if (held !== undefined && final(held) !== final(lineage)) {
        mergedInto.set(final(held), final(lineage));
      }
      vacated.add(from).delete(id);
    } else if (link.change === 'added' && vacated.delete(id) && !versions.has(version)) {
      // The name was free, and something new has taken it.
      lineage = `${id}#${link.episode_id}`;
    }
    holders.set(id, lineage);
    versions.add(version);
    return [link, lineage];
  });
  return assigned.map(([link, lineage]) => [link, final(lineage)]);
}
