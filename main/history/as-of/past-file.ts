import { symbolId, type Checkout, type Query } from '../../code';
import { prepared } from '../../platform/database/connection';
import { nothingIfRefused } from '../../platform/errors';
import type { Point } from '../asking';
import { isTeamMemory } from '../diffing/symbol-differ';
import type { Records } from '../store/records';
import { rebuilt, type EarlierSymbol } from './rebuilding';
import { stateAt } from './recorded';

export interface PastFile {
  text: string;
  /** `rebuilt` has the code of that time, but may have later comments and layout between its symbols. */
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
  const file = query.read((graph) => graph.anyFileAt(path));
  const isFollowed = file && !isTeamMemory(path);
  const today = isFollowed ? await query.source(path).catch(nothingIfRefused) : undefined;
  const since = changesSince(records, checkout, path, point);
  if (!since) return fromCommit(committed);
  const { changed, earlier } = since;
  const lastSave = records.savesOf(checkout.repoId, path).at(-1);
  // Earlier releases read commits without their text files, so no record may mean no reading.
  if (file?.isText && checkout.isGit && !lastSave) return fromCommit(committed);
  const isUntouched = changed.size === 0 && (lastSave?.position ?? 0) <= point.position;
  if (isUntouched && today !== undefined) return { text: today, from: 'disk' };

  const symbolsOf = (text: string) => services.checkouts.symbolsOf(path, text, signal);
  const draft = today ?? committed ?? '';
  const symbols = await symbolsOf(draft);
  // All that a deleted file held then has changed since, so nothing is the commit's by default.
  if (today === undefined) for (const { key } of symbols) changed.add(symbolId(path, key));
  const text = rebuilt({ path, text: draft, symbols }, changed, earlier);
  if (text.trim() === '' || (today === undefined && earlier.length === 0)) return undefined;
  // Where the code is the commit's, git has the comments and the layout too.
  const codeOf = async (source: string): Promise<string> => {
    const hashes = (await symbolsOf(source)).map(({ ownHash }) => ownHash);
    return hashes.sort().join();
  };
  const isCommitted = committed !== undefined && (await codeOf(committed)) === (await codeOf(text));
  return isCommitted ? fromCommit(committed) : { text, from: 'rebuilt' };
}

export function fromCommit(text: string | undefined): PastFile | undefined {
  return text === undefined ? undefined : { text, from: 'commit' };
}

/** Undefined when the source of a symbol has been forgotten. */
function changesSince(
  records: Records,
  checkout: Checkout,
  path: string,
  point: Point,
): { changed: Set<string>; earlier: EarlierSymbol[] } | undefined {
  const changed = new Set<string>();
  const earlier = new Map<string, EarlierSymbol>();
  for (const laterId of idsChangedAfter(records, checkout.repoId, path, point)) {
    const { hasChanged, version, removal } = stateAt(records, checkout, laterId, point) ?? {};
    if (!hasChanged) continue;
    changed.add(laterId);
    if (version?.symbol.file_path !== path) continue;
    const kept = records.documented(version.source);
    if (!kept) return undefined;
    const { id, start_line: startLine } = version.symbol;
    earlier.set(id, {
      id,
      startLine,
      ...kept,
      surroundings: removal && records.surroundingsOf(removal),
    });
  }
  return { changed, earlier: [...earlier.values()] };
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
