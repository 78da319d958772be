import { randomBytes } from 'node:crypto';
import { chmodSync, rmdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { hashOf, type Checkout, type Checkouts } from '../../code';
import { groupBy } from '../../platform/collections';
import { CairnError, nothingIfRefused } from '../../platform/errors';
import { tryGit } from '../../platform/git/run-git';
import { parentOf, ROOT } from '../../platform/paths';
import type { Platform } from '../../platform/platform';
import { TimeSlicer } from '../../platform/slices';
import type { History } from '../history';
import { WorkingFile } from '../restore/working-file';
import { unpackContent } from '../store/contents';
import { digestOf } from '../store/packing';
import { UNREAD, type Write } from '../store/writes';
import { fileChangeOf, NOT_KEPT, NOT_READ, type FileChange } from './net-change';
import { realBytes } from './real-bytes';
import { isSame, reverted, type Bytes, type Conflict } from './reverting';
import { stepsByFile, type FileSteps } from './steps';

export type UndoServices = Platform & { checkouts: Checkouts; history: History };

export interface UndoPlan {
  edits: Edit[];
  conflicts: (Conflict & { file_path: string })[];
  /** Files that were written, of which no copy was ever kept, or whose worktree is gone. */
  notUndone: { file_path: string; reason: string }[];
  /** Differs whenever what would be read or written does. */
  hash: string;
}

interface Edit extends FileSteps {
  checkout: Checkout;
  file: WorkingFile;
  present: Bytes;
  /** What it is to hold. */
  bytes: Bytes;
  shown: FileChange;
}

const UNDO_ID = /^undo-[0-9a-f]{8}$/;
const HELD_CREDENTIAL =
  'It held a credential, which Cairn does not store, and neither the file nor git has it.';

/** An undo's writes are recorded as a session's are, under such an id, so it can be undone alike. */
export function isUndoId(id: string): boolean {
  return UNDO_ID.test(id);
}

/** What taking these writes back would do to the files as they are now. It writes nothing. */
export async function planUndo(services: UndoServices, all: readonly Write[]): Promise<UndoPlan> {
  const { checkouts, history } = services;
  const plan: Omit<UndoPlan, 'hash'> = { edits: [], conflicts: [], notUndone: [] };
  const slicer = new TimeSlicer(new AbortController().signal);
  const standing = all.filter((write) => !history.records.writes.undoOf(write));
  for (const [root, files] of groupBy(stepsByFile(standing), (each) => each.root)) {
    const opening = checkouts.open({ repo_id: root }, { transport: 'internal' });
    const checkout = await opening.catch(nothingIfRefused);
    if (checkout?.root !== root || checkout.repoId !== files[0]?.repoId) {
      const reason = `It was saved in ${root}, which is gone or no longer indexed.`;
      plan.notUndone.push(...files.map(({ path }) => ({ file_path: path, reason })));
      continue;
    }
    for (const steps of files) {
      const { path: file_path } = steps;
      if (steps.steps.some(({ before, after }) => before === UNREAD || after === UNREAD)) {
        plan.notUndone.push({ file_path, reason: NOT_READ });
        continue;
      }
      const outcome = await editFor(services, checkout, steps);
      if (Array.isArray(outcome))
        plan.conflicts.push(...outcome.map((each) => ({ file_path, ...each })));
      else plan.edits.push(outcome);
      if (slicer.isDue) await slicer.pause();
    }
  }
  const sides = plan.edits.map(({ path, file, bytes }) => [
    file.hash,
    bytes && hashOf(path, bytes),
  ]);
  return { ...plan, hash: digestOf(JSON.stringify(sides)) };
}

/** Writes all of a plan, or none of it. Gives the id by which it can be undone. */
export async function applyUndo(services: UndoServices, { edits }: UndoPlan): Promise<string> {
  const { checkouts, history, userDb } = services;
  const modes = new Map<Edit, boolean>();
  for (const edit of edits) if (!edit.file.exists) modes.set(edit, await wasExecutable(edit));

  const turn = { sessionId: `undo-${randomBytes(4).toString('hex')}`, turn: 1 };
  // No other work comes between the record and the files, and a failed write takes both back.
  userDb.transaction(() => {
    for (const { checkout, path, present, bytes, writes } of edits) {
      const side = (each: Bytes) => ({ hash: each ? hashOf(path, each) : null, bytes: each });
      const { id } = history.claims.record(checkout, path, side(present), side(bytes));
      history.records.writes.claim(id, 'edit', turn);
      for (const undone of writes) history.records.writes.markUndone(undone.id, id);
    }
    writeAll(services, edits);
  })();

  for (const edit of edits) {
    if (modes.get(edit)) makeExecutable(join(edit.root, edit.path));
    if (!edit.bytes) removeEmptyFolders(edit);
  }
  for (const [checkout, files] of groupBy(edits, (each) => each.checkout)) {
    const paths = files.map(({ path }) => path);
    await checkouts.refresh(checkout, paths);
    await history.caughtUp(checkout);
  }
  return turn.sessionId;
}

async function editFor(
  services: UndoServices,
  checkout: Checkout,
  steps: FileSteps,
): Promise<Edit | Conflict[]> {
  const { repoId, root, path } = steps;
  let file: WorkingFile;
  try {
    file = new WorkingFile({ checkout, services }, path);
  } catch (error) {
    if (error instanceof CairnError) return [{ reason: error.message }];
    throw error;
  }
  const present = bytesIn(file);
  const versions = new Map<string | null, Bytes>([[file.hash, present]]);
  for (const hash of steps.steps.flatMap(({ before, after }) => [before, after])) {
    if (hash === null || versions.has(hash)) continue;
    const stored = services.history.records.writes.content(repoId, hash);
    const bytes = stored && (await realBytes(unpackContent(stored), { root, path, hash }, present));
    if (!bytes) return [{ reason: stored ? HELD_CREDENTIAL : NOT_KEPT }];
    versions.set(hash, bytes);
  }
  const outcome = reverted(
    present,
    steps.steps.map(({ before, after }) => ({
      before: versions.get(before),
      after: versions.get(after),
    })),
  );
  if ('conflicts' in outcome) return outcome.conflicts;
  const { bytes } = outcome;
  if (isSame(bytes, present)) return [];
  return { ...steps, checkout, file, present, bytes, shown: fileChangeOf(path, present, bytes) };
}

function writeAll(services: UndoServices, edits: readonly Edit[]): void {
  const written: Edit[] = [];
  try {
    for (const edit of edits) {
      edit.file.write(edit.bytes);
      written.push(edit);
    }
  } catch (error) {
    for (const { checkout, path, present, bytes } of written) {
      const now = new WorkingFile({ checkout, services }, path);
      if (isSame(bytesIn(now), bytes)) now.write(present);
    }
    throw error;
  }
}

function bytesIn(file: WorkingFile): Bytes {
  return file.exists ? file.saved.bytes : undefined;
}

/** History keeps no permissions. Git has those of a file that it tracked, and a script shows its own. */
async function wasExecutable({ root, path, bytes }: Edit): Promise<boolean> {
  const flags = ['-1', '--format=', '--raw', '--no-renames'];
  const last = await tryGit(root, ['log', ...flags, '--', path]);
  const [, before, after] = /^:(\d+) (\d+)/m.exec(last ?? '') ?? [];
  if (!after) return bytes?.toString('latin1', 0, 2) === '#!';
  return (Number(after) === 0 ? before : after) === '100755';
}

function makeExecutable(absolute: string): void {
  const { mode } = statSync(absolute);
  chmodSync(absolute, mode | ((mode & 0o444) >> 2));
}

function removeEmptyFolders({ root, path }: Edit): void {
  try {
    for (let folder = parentOf(path); folder !== ROOT; folder = parentOf(folder))
      rmdirSync(join(root, folder));
  } catch {
    // It holds something else.
  }
}
