import { prepared } from '../../platform/database/connection';
import { areTelling, LIKE_UNDER_ANOTHER_NAME, likenessOf, wordsIn } from '../likeness';
import type { ChangeRow, Entry, Records } from '../store/records';

/** Room for a signature, a warning and a call. */
const MOST_STUB_LINES = 15;
/** An episode's rows begin with its changed symbols, and a sweeping one is not searched whole. */
const MOST_ROWS = 100;

/** Where a new symbol is an old one under another name, the change that left a stub forwarding to it. */
export function stubLeftFor(records: Records, { episode, change }: Entry): ChangeRow | undefined {
  const isCallable = change.kind === 'function' || change.kind === 'method';
  if (change.change !== 'added' || !isCallable || episode.parents === '') return undefined;
  const sql = `SELECT * FROM (SELECT * FROM history_changes WHERE episode_id = ? LIMIT ${MOST_ROWS})
    WHERE change = 'changed' AND kind IN ('function', 'method')
      AND end_line - start_line < ${MOST_STUB_LINES}`;
  const candidates = prepared<ChangeRow>(records.database, sql).all(episode.id);
  const [only, rival] = candidates.filter((stub) => forwardsTo(records, stub, change));
  return rival ? undefined : only;
}

function forwardsTo(records: Records, stub: ChangeRow, heir: ChangeRow): boolean {
  const stubWords = wordsIn(records.source(stub.version) ?? '');
  const ownMentions = Number(stub.name === heir.name);
  if (stubWords.of(heir.name) <= ownMentions) return false;

  const [before, after] = [records.source(stub.previous_version), records.source(heir.version)];
  if (before === undefined || after === undefined) return false;
  if (before.replace(stub.name, () => heir.name) === after) return true;
  const words = wordsIn(before);
  const likeness = likenessOf(words, wordsIn(after));
  const isHeirCloser = likeness > likenessOf(words, stubWords);
  return areTelling(words) && likeness >= LIKE_UNDER_ANOTHER_NAME && isHeirCloser;
}
