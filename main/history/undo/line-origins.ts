import { groupBy } from '../../platform/collections';
import { hunksOf, type Hunk } from '../../platform/merge';
import { maskSecrets } from '../../platform/secrets';
import type { Work } from '../../platform/slices';
import { decodeText } from '../../platform/text';
import { unpackContent } from '../store/contents';
import type { Write, Writes } from '../store/writes';
import { stepsByFile } from './steps';
import { isUndoId } from './undo';

const MOST_TURNS = 200;

/**
 * For each of these lines of a file that a session wrote, the last write of that turn. Each turn is
 * compared with the file as it is, so what others saved in between need not be known.
 */
export function* lineOrigins(
  store: Writes,
  { repoId, path, text }: { repoId: string; path: string; text: string },
  wanted: readonly number[],
): Work<Map<number, Write>> {
  const now = linesOf(maskSecrets(text));
  const read = (hash: string | null): string[] | undefined => {
    const stored = hash ? store.content(repoId, hash) : undefined;
    return hash === null ? [] : stored && linesOf(decodeText(unpackContent(stored)));
  };
  const standing = store
    .bySessionsIn(repoId, path)
    .filter((write) => !isUndoId(write.session_id ?? '') && !store.undoOf(write));
  const turns = [...groupBy(standing, ({ session_id, turn }) => `${turn} ${session_id}`).values()];
  const origins = new Map<number, Write>();
  for (const writes of turns.slice(-MOST_TURNS).reverse()) {
    for (const step of stepsByFile(writes).flatMap(({ steps }) => steps)) {
      const [before, after] = [read(step.before), read(step.after)];
      if (!before || !after) continue;
      const [since, own] = [hunksOf(now, after), hunksOf(after, before)];
      for (const line of wanted.filter((each) => !origins.has(each))) {
        const then = placeAfter(since, line - 1);
        if (then !== undefined && placeAfter(own, then) === undefined)
          origins.set(line, writes.at(-1) as Write);
      }
      yield;
    }
    if (origins.size === wanted.length) break;
  }
  return origins;
}

/** Whoever only indents a line has not written it. */
function linesOf(text: string): string[] {
  return text.split('\n').map((line) => line.trim());
}

/** Undefined for a line that one of the hunks replaces. */
function placeAfter(hunks: readonly Hunk[], index: number): number | undefined {
  if (hunks.some(({ start, end }) => start <= index && index < end)) return undefined;
  const above = hunks.filter(({ end }) => end <= index);
  return above.reduce((at, { start, end, lines }) => at + lines.length - (end - start), index);
}
