import { lastPartOf, pathIn, type Checkout, type CodeSymbol } from '../../code';
import { prepared } from '../../platform/database/connection';
import { isLivedIn, type Point } from '../asking';
import { symbolOf, type ChangeRow, type Entry, type Records } from '../store/records';
import { storyOf } from '../replay/story';

export interface RecordedVersion {
  symbol: CodeSymbol;
  astHash: string;
  /** For `Records.source`. */
  source: number | null;
}

export interface State {
  /** Undefined when it did not exist. */
  version: RecordedVersion | undefined;
  /** Its last change up to then. */
  last: Entry | undefined;
  /** Whether any came after. */
  hasChanged: boolean;
  /** The first removal after it. */
  removal: ChangeRow | undefined;
}

/** What the history says of a symbol at a point. Undefined when it knows no change to it. */
export function stateAt(
  records: Records,
  { repoId, root }: Checkout,
  symbolId: string,
  { position, episode }: Pick<Point, 'position' | 'episode'>,
): State | undefined {
  const whole = storyOf(records, repoId, symbolId);
  const own = whole.find((entry) => entry.episode.id === episode?.id);
  const removal = whole.find(
    (entry) => entry.episode.position > position && entry.change.change === 'removed',
  )?.change;
  if (own) return { version: versionAfter(own.change), last: own, hasChanged: true, removal };

  const place = episode?.root ?? root;
  const story = whole.filter((entry) => isLivedIn(place, entry.episode));
  const last = story.findLast((entry) => entry.episode.position <= position);
  const next = story.find((entry) => entry.episode.position > position);
  if (!last && !next) return undefined;
  // A save starts from what the folder held, but a commit from the commit before it.
  const trustsNext = next && (!last || next.episode.kind !== 'commit');
  const isSame = last?.change.ast_hash === next?.change.previous_ast_hash;
  const version = trustsNext && !isSame ? versionBefore(next.change) : versionAfter(last?.change);
  return { version, last, removal, hasChanged: next !== undefined || place !== root };
}

function versionAfter(row: ChangeRow | undefined): RecordedVersion | undefined {
  if (!row?.ast_hash) return undefined;
  return { symbol: symbolOf(row), astHash: row.ast_hash, source: row.version };
}

export function versionBefore(row: ChangeRow): RecordedVersion | undefined {
  const { previous_id: id, previous_ast_hash: astHash, previous_version: source } = row;
  if (astHash === null) return undefined;
  // The row describes the symbol afterwards.
  const symbol = { ...symbolOf(row), ...(row.signature_changed && { signature: '' }) };
  if (id === null) return { symbol, astHash, source };
  const file_path = pathIn(id) ?? id;
  const qualified_name = id.slice(file_path.length + 1).replace(/\(.*$/, '') || file_path;
  const naming = { id, file_path, qualified_name, name: lastPartOf(qualified_name) };
  return { symbol: { ...symbol, ...naming }, astHash, source };
}

/** The ids of the symbols that have had this name, and perhaps of some others. */
export function recordedNamed(
  { database }: Records,
  repoId: string,
  name: string,
  fuzzy: boolean,
): string[] {
  const sql = `SELECT DISTINCT symbol_id FROM history_changes WHERE repo_id = @repoId
    AND (iif(@fuzzy, instr(lower(name), lower(@name)), name = @name) OR instr(previous_id, @name))`;
  return prepared<string>(database, sql)
    .pluck()
    .all({ repoId, name, fuzzy: Number(fuzzy) });
}
