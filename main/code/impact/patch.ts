import { applyPatch, parsePatch, reversePatch, type StructuredPatch } from 'diff';
import { CairnError, messageOf } from '../../platform/errors';
import { clipped } from '../../platform/wording';
import { repositoryPath } from '../graph/naming/file-names';
import type { Query } from '../graph/reading/query';
import { indexedText, type Comparison, type Revision } from './revisions';

const NO_FILE = '/dev/null';
const MAX_PATH_LENGTH = 4096;

/** What a unified diff changes. It may have been applied to the working folder, or not yet. */
export async function patchRevisions(query: Query, diff: string): Promise<Comparison> {
  const files = patchesIn(diff).map((patch) => ({
    patch,
    from: patch.isCreate || patch.isCopy ? undefined : pathOf(query, patch, patch.oldFileName),
    to: patch.isDelete ? undefined : pathOf(query, patch, patch.newFileName),
  }));
  const paths = files.flatMap(({ from, to }) => [from ?? [], to ?? []].flat());
  await query.refresh([...new Set(paths)]);

  const revisions: Revision[] = [];
  for (const { patch, from, to } of files) {
    const old = from === undefined ? '' : await indexedText(query, from);
    const current = to === undefined ? '' : await indexedText(query, to);
    const sides = sidesOf(patch, { old, current });
    // `diff -u file.orig file` names two files without renaming one.
    if (from !== undefined && to !== undefined && !patch.isRename) {
      const path = current === undefined && old !== undefined ? from : to;
      revisions.push({ path, change: 'modified', ...sides });
      continue;
    }
    if (from !== undefined) revisions.push({ path: from, change: 'deleted', before: sides.before });
    if (to !== undefined) revisions.push({ path: to, change: 'added', after: sides.after });
  }
  return { compared: 'the given diff', revisions };
}

function patchesIn(diff: string): StructuredPatch[] {
  const fix = 'Give "diff" as a unified diff with its --- and +++ lines, as git diff prints it.';
  const invalid = (message: string): CairnError =>
    new CairnError('invalid_params', message, fix, { field: 'diff' });
  let patches: StructuredPatch[];
  try {
    patches = parsePatch(diff.replace(/^\ufeff/, '').replaceAll('\r\n', '\n'));
  } catch (error) {
    throw invalid(`The diff cannot be read: ${clipped(messageOf(error), 200)}`);
  }
  const named = patches.filter((patch) => patch.oldFileName ?? patch.newFileName);
  if (named.length === 0 && diff.trim() !== '') throw invalid('The diff names no file.');
  return named;
}

/** git puts `a/` and `b/` before paths, and other tools do not. */
function pathOf(query: Query, patch: StructuredPatch, name?: string): string | undefined {
  if (name === undefined || name === NO_FILE) return undefined;
  if (name.length > MAX_PATH_LENGTH) {
    const message = `The diff names a file whose path is too long: ${clipped(name, 80)}`;
    throw new CairnError('invalid_params', message, 'Check its --- and +++ lines.');
  }
  const { oldFileName, newFileName } = patch;
  const isPrefixed =
    oldFileName !== newFileName &&
    [oldFileName, newFileName].every((each = '') => each === NO_FILE || /^[abciw]\//.test(each));
  return repositoryPath(query.checkout.root, isPrefixed ? name.slice(2) : name);
}

interface OnDisk {
  /** The file that the patch starts from and the one that it ends in. Empty where it has none. */
  old: string | undefined;
  current: string | undefined;
}

type Sides = Pick<Revision, 'before' | 'after' | 'lines'>;

function sidesOf(patch: StructuredPatch, { old, current }: OnDisk): Sides {
  const undone = current === undefined ? false : applyPatch(current, inverseOf(patch));
  const done = old === undefined ? false : applyPatch(old, patch);
  // A patch that only adds lines can be applied twice, and one that only removes them undone twice.
  const isApplied = undone !== false && (done === false || done.length > (old?.length ?? 0));
  if (isApplied) return { before: undone, after: current };
  if (done !== false) return { before: old, after: done };
  return { lines: touchedLines(patch) };
}

/** Only the hunks matter here, and `reversePatch` refuses some of git's headers. */
function inverseOf({ hunks }: StructuredPatch): StructuredPatch {
  const names = { oldFileName: '', newFileName: '', oldHeader: '', newHeader: '' };
  return reversePatch({ ...names, hunks });
}

function touchedLines({ hunks }: StructuredPatch): number[] {
  return hunks.flatMap(({ oldStart, lines }) => {
    let line = oldStart - 1;
    return lines.flatMap((text) => {
      if (text.startsWith(' ') || text.startsWith('-')) line++;
      return /^[+-]/.test(text) ? Math.max(1, line) : [];
    });
  });
}
