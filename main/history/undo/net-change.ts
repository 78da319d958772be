import type { Work } from '../../platform/slices';
import { savedText } from '../../platform/text';
import { maskedPatch } from '../restore/unmasking';
import { unpackContent } from '../store/contents';
import type { Write, Writes } from '../store/writes';
import { isSame, reverted, type Bytes } from './reverting';
import { stepsByFile, type FileSteps } from './steps';

export interface FileChange {
  file_path: string;
  change: 'added' | 'changed' | 'removed';
  /** Unified, with credentials masked. Empty where history does not have the text. */
  diff: string;
}

export interface NetChange extends FileChange {
  root: string;
  /** `command` where no edit tool named the file, and it only changed while a command ran. */
  written_by: 'edit' | 'command';
  /** The undo that has taken all of it back. */
  undone_by?: string;
  note?: string;
}

export const NOT_READ =
  'Cairn keeps no copy of it: it is ignored, holds credentials, or is no text that it reads.';
export const NOT_KEPT =
  'Its text of that time is not in the history: it has expired, or was erased.';

const TOO_LONG = 'The change is too long to show.';
const MOST_CHARACTERS = 1_000_000;

/** What these writes come to, file by file, without what others wrote between them. */
export function* netChangesOf(store: Writes, writes: readonly Write[]): Work<NetChange[]> {
  const changes: NetChange[] = [];
  let room = MOST_CHARACTERS;
  for (const file of stepsByFile(writes)) {
    const { root, path, steps } = file;
    let shown = room > 0 ? diffOf(store, file) : { diff: '', note: TOO_LONG };
    if (!shown) continue;
    if (shown.diff.length > MOST_CHARACTERS / 5) shown = { diff: '', note: TOO_LONG };
    room -= shown.diff.length;
    const undos = file.writes.map((write) => store.undoOf(write)?.session_id ?? undefined);
    changes.push({
      file_path: path,
      change: changeOf(steps[0]?.before !== null, steps.at(-1)?.after !== null),
      ...shown,
      root,
      written_by: file.writes.some(({ claimed_by }) => claimed_by === 'edit') ? 'edit' : 'command',
      undone_by: undos.every(Boolean) ? undos.at(-1) : undefined,
    });
    yield;
  }
  return changes;
}

export function fileChangeOf(path: string, before: Bytes, after: Bytes): FileChange {
  const [from = '', to = ''] = [before, after].map((each) => each && savedText(each));
  const shown = maskedPatch(path, from, to);
  const heading = `--- ${before ? `a/${path}` : '/dev/null'}\n+++ ${after ? `b/${path}` : '/dev/null'}\n`;
  const change = changeOf(before !== undefined, after !== undefined);
  return { file_path: path, change, diff: heading + shown.slice(shown.indexOf('\n@@ ') + 1) };
}

function changeOf(wasThere: boolean, isThere: boolean): FileChange['change'] {
  return wasThere ? (isThere ? 'changed' : 'removed') : 'added';
}

function diffOf(
  store: Writes,
  { repoId, path, steps }: FileSteps,
): Pick<NetChange, 'diff' | 'note'> | undefined {
  const hashes = steps.flatMap(({ before, after }) => [before, after]);
  if (hashes.includes('')) return { diff: '', note: NOT_READ };
  if (hashes.some((hash) => hash && !store.hasContent(repoId, hash)))
    return { diff: '', note: NOT_KEPT };
  const read = (hash: string | null): Bytes =>
    hash === null ? undefined : unpackContent(store.content(repoId, hash) as Buffer);
  const changes = steps.map(({ before, after }) => ({ before: read(before), after: read(after) }));
  const last = changes.at(-1)?.after;
  const without = changes.length > 1 ? reverted(last, changes) : undefined;
  if (!without || 'conflicts' in without)
    return {
      diff: changes.map(({ before, after }) => fileChangeOf(path, before, after).diff).join(''),
    };
  return isSame(without.bytes, last)
    ? undefined
    : { diff: fileChangeOf(path, without.bytes, last).diff };
}
