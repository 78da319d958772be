import type { Query } from '../../code/graph/reading/query';
import { symbolId } from '../../code/model';
import { prepared } from '../../platform/database/connection';
import { nothingIfRefused } from '../../platform/errors';
import type { Point } from '../asking';
import type { Records } from '../store/records';
import { rebuilt, type EarlierSymbol } from './rebuilding';
import { stateAt } from './recorded';

export interface PastFile {
  text: string;
  /** `rebuilt` has the code of that time, but later comments and layout between its symbols. */
  from: 'disk' | 'commit' | 'rebuilt';
}

/**
 * A file at a point at which Cairn followed its folder. `committed` is its text in the last commit
 * up to then. Undefined when it did not exist.
 */
export async function followedFileAt(
  query: Query,
  records: Records,
  point: Point,
  { path, committed }: { path: string; committed: string | undefined },
): Promise<PastFile | undefined> {
  const { checkout, services, signal } = query;
  const isIndexed = query.read((graph) => graph.fileAt(path)) !== undefined;
  const today = isIndexed ? await query.source(path).catch(nothingIfRefused) : undefined;
  const changed = new Set<string>();
  const earlier = new Map<string, EarlierSymbol>();
  for (const id of idsChangedAfter(records, checkout.repoId, path, point)) {
    const { hasChanged, version } = stateAt(records, checkout, id, point) ?? {};
    if (!hasChanged) continue;
    changed.add(id);
    if (version?.symbol.file_path !== path) continue;
    const source = records.source(version.source);
    if (source === undefined) return fromCommit(committed);
    earlier.set(version.symbol.id, {
      id: version.symbol.id,
      startLine: version.symbol.start_line,
      source,
    });
  }
  const isSavedSince = records
    .savesOf(checkout.repoId, path)
    .some(({ position }) => position > point.position);
  if (changed.size === 0 && !isSavedSince && today !== undefined)
    return { text: today, from: 'disk' };

  const symbolsOf = (text: string) => services.checkouts.symbolsOf(path, text, signal);
  const draft = today ?? committed ?? '';
  const symbols = await symbolsOf(draft);
  // All that a deleted file held then has changed since, so nothing is the commit's by default.
  if (today === undefined) for (const { key } of symbols) changed.add(symbolId(path, key));
  const text = rebuilt({ path, text: draft, symbols }, changed, [...earlier.values()]);
  if (text.trim() === '' || (today === undefined && earlier.size === 0)) return undefined;
  // Where the code is the commit's, git has the comments and the layout too.
  const codeOf = async (source: string): Promise<string> =>
    (await symbolsOf(source))
      .map(({ ownHash }) => ownHash)
      .sort()
      .join();
  const isCommitted = committed !== undefined && (await codeOf(committed)) === (await codeOf(text));
  return isCommitted ? fromCommit(committed) : { text, from: 'rebuilt' };
}

export function fromCommit(text: string | undefined): PastFile | undefined {
  return text === undefined ? undefined : { text, from: 'commit' };
}

/** Also the ids that symbols had in the file before they were renamed, or left it. */
function idsChangedAfter(
  { database }: Records,
  repoId: string,
  path: string,
  { position }: Point,
): string[] {
  const after = (column: string): string => `
    SELECT ${column} FROM history_changes AS change
    CROSS JOIN history_episodes AS episode ON episode.id = episode_id
    WHERE change.repo_id = @repoId AND ${column} BETWEEN @path AND @path || ';'
      AND (${column} = @path OR ${column} > @path || ':') AND position > @position`;
  return prepared<string>(database, `${after('symbol_id')} UNION ${after('previous_id')}`)
    .pluck()
    .all({ repoId, path, position });
}
